"""A model with its dictionaries: what users and studies call."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Integral, Real
from pathlib import Path
from typing import Any, Literal

import pandas as pd
import torch
from torch import Tensor

from steerbook.core import loading
from steerbook.core.decode import Feedback, Generation
from steerbook.core.dictionary import Dictionary
from steerbook.core.edits import Clamp, Edit, Positions, Request
from steerbook.core.engine import Engine
from steerbook.core.profiles import DType, Profile, Study, profile_of, read_profile
from steerbook.core.prompts import Encoder, Prompt, as_prompts, per_prompt
from steerbook.records.parameters import check_value
from steerbook.records.run import Run

Units = Literal["relative", "absolute"]
SAE = str | Path | Mapping[str, Any]
"""A path, or the fields of a `SAESource`."""
Edits = Edit | Sequence[Edit | None] | None
LARGEST_DOSE = 3.0  # text already loops at about 0.5, and published absolute deltas start at about 4

_YARDSTICK = (
    "The ferry left at dawn, and by noon the islands were a grey line behind us.",
    "To reset the password, open Settings, choose Account and follow the link in the email.",
    "Prices rose 3% in March, although wages stayed where they had been for a year.",
    "Could you tell me why bread rises? I tried twice and got a brick both times.",
)


@dataclass(frozen=True)
class Reply:
    text: str
    tokens: list[int]
    """The new token ids, with the stop token if one came."""
    stopped: bool
    """False when the reply was cut at `max_new_tokens`."""
    prompt_tokens: int
    states: dict[int, Tensor] = field(default_factory=dict, compare=False, repr=False)
    """For each layer that was read, the outputs [tokens, width] that led to the tokens, edits included."""


@dataclass(frozen=True)
class Score:
    text: str
    tokens: tuple[int, ...]
    log_probabilities: Tensor
    """One for each token."""

    @property
    def total(self) -> float:
        return float(self.log_probabilities.sum())


def load(
    profile: str | Path | Run | None = None,
    *,
    model: str | Path | None = None,
    sae: SAE | Sequence[SAE] | None = None,
    device: str | None = None,
    dtype: DType | None = None,
    agent_prompt: str | Path | None = None,
    study: Study = "browser",
) -> "Lab":
    """A profile ("small" by default, or a TOML file), a notebook's run, or any `model`.

    `sae`, `dtype` and `agent_prompt` replace the profile's. `study` says which model "paper" means.
    """
    if profile is not None and model is not None:
        raise ValueError(f"Give profile={profile!r} or model={model!r}, not both.")
    if isinstance(profile, Run):
        chosen, device = profile_of(profile, study), device or profile.device
    else:
        chosen = read_profile(profile or "small", study) if model is None else Profile(model=str(model))
    saes = [sae] if isinstance(sae, str | Path | Mapping) else sae
    dtype = check_value("dtype", dtype, DType | None)
    return Lab(chosen.changed(saes=saes, dtype=dtype, agent_prompt=agent_prompt), device or "auto")


class Lab:
    """The weights load when first needed, so a notebook that finds its results stored loads none."""

    def __init__(self, profile: Profile, device: str = "auto") -> None:
        self.profile = profile
        self.device = loading.choose_device(device, profile.needs_gpu)
        self.dtype = loading.choose_dtype(profile.dtype, self.device)
        self.config, self.tokenizer = loading.config_and_tokenizer(profile)
        self.encoder = Encoder(self.tokenizer, self.config)
        self.depth: int = self.config.get_text_config().num_hidden_layers
        self.width: int = self.config.get_text_config().hidden_size
        self.dictionaries = loading.dictionaries(profile, self.depth, self.width)
        for each in self.dictionaries.values():
            each.device = self.device
        usual = next(iter(self.dictionaries), round(self.depth * 0.6) - (self.depth < 3))
        [self.layer] = self.encoder.checked_layers(usual if profile.layer is None else profile.layer)
        self._median_norms: dict[int, float] = {}

    def __repr__(self) -> str:
        saes = ", ".join(f"layer {layer}: {each.size} features" for layer, each in self.dictionaries.items())
        return f"Lab({Path(self.profile.model).name}, {self.device}, {self.dtype}, {saes or 'no SAE'})"

    @cached_property
    def module(self) -> Any:
        """The plain transformers model."""
        return loading.weights(self.profile, self.device, self.dtype)

    @cached_property
    def model(self) -> Any:
        """The nnsight model, for your own traces."""
        from nnsight import TransformersModel

        return TransformersModel(self.module, tokenizer=self.tokenizer, task="text-generation")

    @cached_property
    def engine(self) -> Engine:
        return Engine(self.module, checkpoints=[self.layer])

    @cached_property
    def identity(self) -> dict[str, str]:
        """What a stored result must share with this lab to count as its own."""
        return {**loading.model_identity(self.profile), "dtype": self.dtype}

    @property
    def model_version(self) -> dict[str, str]:
        """The identity without the dtype, for what carries over between dtypes."""
        return {name: self.identity[name] for name in ("model", "revision")}

    @property
    def facts(self) -> dict[str, Any]:
        """What a manifest says about this lab."""
        saes = {layer: each.digest for layer, each in self.dictionaries.items()}
        return {**self.identity, "device": str(self.device), "saes": saes}

    @cached_property
    def stop_tokens(self) -> list[int]:
        """Token ids that end a reply. The first ends a chat turn."""
        return loading.stop_tokens(self.module, self.tokenizer)

    def generate(
        self,
        prompts: Sequence[Prompt],
        edits: Edits = None,
        max_new_tokens: int | Sequence[int] = 64,
        temperature: float | Sequence[float] = 0.0,
        seed: int | Sequence[int] = 0,
        chat: bool = True,
        watch: Callable[[list[Reply]], object] | None = None,
        read: int | Iterable[int] | None = None,
        avoid: Sequence[Collection[str]] | None = None,
        feedback: Feedback | None = None,
    ) -> list[Reply]:
        """One reply a prompt. With one `seed` for all, the k-th repeat of a request samples with seed + k.

        `watch` is given the replies so far after each token. An exception from it ends the generation.
        `read` names layers for `Reply.states`. `avoid` lists, for each prompt, words that it may not write
        as one token. `feedback` turns the states that are read into a push at each token; see `Feedback`.
        """
        layers = () if read is None else self.encoder.checked_layers(read)
        count = len(prompts := as_prompts(prompts))
        lengths = [
            _whole("max_new_tokens", each, 1) for each in per_prompt("max_new_tokens", max_new_tokens, count)
        ]
        heats = [_finite("temperature", each, 0) for each in per_prompt("temperature", temperature, count)]
        seeds = [_whole("seed", each, 0) for each in per_prompt("seed", seed, count)]
        requests = [_acting(each) for each in self._requests(prompts, edits, chat, lengths)]
        banned = map(self.encoder.spellings, per_prompt("avoid", avoid, count))
        rows = list(map(Generation, requests, lengths, heats, seeds, banned))
        if isinstance(seed, Integral):
            repeats: Counter[tuple[Prompt, Edit | None]] = Counter()
            for index, edit in enumerate(per_prompt("edits", edits, count)):
                same = (repr(prompts[index]), edit and edit.digest)
                rows[index] = replace(rows[index], seed=rows[index].seed + repeats[same])
                repeats[same] += 1

        def so_far(tokens: list[list[int]]) -> object:
            return watch and watch(list(map(self._reply, requests, tokens)))

        made = self.engine.generate(rows, self.stop_tokens, so_far if watch else None, layers, feedback)
        done = zip(requests, made, strict=True)
        return [replace(self._reply(request, tokens), states=states) for request, (tokens, states) in done]

    def read(
        self,
        texts: Sequence[Prompt],
        layers: int | Iterable[int] | None = None,
        edits: Edits = None,
        last: int | None = None,
    ) -> list[dict[int, Tensor]]:
        """For each text, {layer: its output after any edit, [tokens, width]}. A string is read raw.

        `last` keeps only that many tokens from the end, which saves memory on long prompts.
        """
        wanted = self.encoder.checked_layers(self.layer if layers is None else layers)
        kept = slice(None if last is None else -_whole("last", last, 1), None)
        requests = self._requests(as_prompts(texts), edits, chat=False)
        return self.engine.read([_acting(each) for each in requests], wanted, kept)

    def score(
        self,
        prompts: Sequence[Prompt],
        candidates: Sequence[str] | Sequence[Sequence[str]],
        edits: Edits = None,
        chat: bool = True,
        end: bool = False,
    ) -> list[list[Score]]:
        """How likely each candidate reply is. `end` also scores the token that ends the turn."""
        requests, texts, tokens = self.scoring(prompts, candidates, edits, chat, end)
        scores = self.engine.score([_acting(each) for each in requests], tokens)
        return [list(map(Score, *row)) for row in zip(texts, tokens, scores, strict=True)]

    def gradient(
        self,
        prompts: Sequence[Prompt],
        candidates: Sequence[str] | Sequence[Sequence[str]],
        edits: Edit | Sequence[Edit],
        objective: Callable[[int, list[Score]], Tensor] = lambda _, scores: scores[0].log_probabilities.sum(),
        chat: bool = True,
        end: bool = False,
    ) -> list[tuple[float, Tensor]]:
        """For prompt i, the value of `objective(i, scores)` and its gradient by the edit: [parts, width].

        The default objective is the first candidate's log-probability. A zero edit gives the unsteered slope.
        """
        requests, texts, tokens = self.scoring(prompts, candidates, edits, chat, end)
        if not all(request.placed for request in requests):
            raise ValueError("Each prompt needs an edit to differentiate by. Its vector may be zero.")
        return self.engine.gradient(
            requests,
            tokens,
            lambda row, scores: objective(row, list(map(Score, texts[row], tokens[row], scores))),
        )

    def features(
        self, texts: Sequence[Prompt], top: int = 10, layer: int | None = None, edits: Edits = None
    ) -> pd.DataFrame:
        """The `top` active features of every token but the first, whose huge norm no dictionary explains."""
        dictionary = self.dictionary(layer)
        top = _whole("top", top, 1)
        requests = self._requests(texts := as_prompts(texts), edits, chat=False)
        for text, request in zip(texts, requests, strict=True):
            if len(request.tokens) == 1:
                raise ValueError(
                    f"{text!r} is one token, and a first token has no features. Put a word before it."
                )
        readings = self.engine.read([_acting(each) for each in requests], [dictionary.layer], slice(1, None))
        hidden = torch.cat([torch.empty(0, self.width), *(each[dictionary.layer] for each in readings)])
        active, rows = iter(dictionary.active(hidden, top) if texts else ()), []
        for text, request in zip(texts, requests, strict=True):
            shown = text if isinstance(text, str) else self.encoder.render(text)
            for position, token in enumerate(map(self.tokenizer.decode, request.tokens[1:]), 1):
                rows += [(shown, position, token, *each) for each in next(active).items()]
        return pd.DataFrame(rows, columns=["text", "position", "token", "feature", "activation"])

    def edit(
        self,
        doses: Mapping[int, float],
        layer: int | None = None,
        units: Units = "relative",
        positions: Positions = "all",
    ) -> Edit:
        """Adds features. A relative dose is a share of the median norm, along the feature's direction.

        An absolute dose multiplies the feature's decoder row.
        """
        dictionary = self.dictionary(layer)
        relative = check_value("units", units, Units) == "relative"
        vector = torch.zeros(self.width)
        for feature, dose in _numbers_by_feature(dictionary, doses).items():
            if relative and abs(dose) > LARGEST_DOSE:
                raise ValueError(
                    f"Feature {feature} has a dose of {dose:g} times the median residual norm, far past "
                    "coherent text. Try 0.1 to 0.5, or pass units='absolute' to scale the decoder row."
                )
            vector += dose * (dictionary.directions if relative else dictionary.rows)[feature]
        scale = self.median_norm(dictionary.layer) if relative else 1
        return Edit(vector * scale, dictionary.layer, positions)

    def clamp(
        self, activations: Mapping[int, float], layer: int | None = None, positions: Positions = "all"
    ) -> Edit:
        """Moves each feature from the activation it has to the one given, and keeps the SAE's error."""
        dictionary = self.dictionary(layer)

        def held(feature: int, value: float) -> Edit:
            [part] = Edit(dictionary.rows[feature], dictionary.layer, positions).parts
            name = f"{dictionary.digest}/{feature}"
            clamp = Clamp(name, value, lambda hidden: dictionary.encode(hidden)[:, feature])
            return Edit.of([replace(part, clamp=clamp)])

        return sum(
            (held(*each) for each in _numbers_by_feature(dictionary, activations).items()), Edit.of([])
        )

    def ablate(
        self, features: int | Iterable[int], layer: int | None = None, positions: Positions = "all"
    ) -> Edit:
        """Clamps features to zero."""
        listed = features if isinstance(features, Iterable) else [features]
        return self.clamp(dict.fromkeys(listed, 0.0), layer, positions)

    def dictionary(self, layer: int | None = None) -> Dictionary:
        layer = self.layer if layer is None else layer
        if layer not in self.dictionaries:
            choice = f"Choose from {sorted(self.dictionaries)}, or train" if self.dictionaries else "Train"
            raise ValueError(
                f"There is no SAE for layer {layer!r}. {choice} one with notebooks/features/train_sae.ipynb "
                "and pass it as sb.load(..., sae=folder)."
            )
        return self.dictionaries[layer]

    def with_sae(self, folder: str | Path) -> "Lab":
        """A lab with only this SAE, which shares the model's weights."""
        other = Lab(self.profile.model_copy(update={"layer": None}).changed(saes=[folder]), str(self.device))
        vars(other)["module"] = self.module
        return other

    def median_norm(self, layer: int | None = None) -> float:
        """The unit of relative doses: the median norm of the block's output over four fixed sentences."""
        layer = self.layer if layer is None else layer
        if layer not in self._median_norms:
            norms = torch.cat([reading[layer][1:].norm(dim=1) for reading in self.read(_YARDSTICK, layer)])
            self._median_norms[layer] = float(f"{norms.median():.3g}")  # the same on every machine
        return self._median_norms[layer]

    def _reply(self, request: Request, tokens: list[int]) -> Reply:
        stopped = bool(tokens) and tokens[-1] in self.stop_tokens
        text = self.tokenizer.decode(tokens[:-1] if stopped else tokens, skip_special_tokens=True)
        return Reply(text, list(tokens), stopped, len(request.tokens))

    def _requests(
        self, prompts: list[Prompt], edits: Edits, chat: bool, new_tokens: Sequence[int] | None = None
    ) -> list[Request]:
        rows = zip(
            prompts, per_prompt("edits", edits, len(prompts)), new_tokens or [0] * len(prompts), strict=True
        )
        return [self.encoder.request(prompt, edit, chat, room) for prompt, edit, room in rows]

    def scoring(
        self, prompts: Sequence[Prompt], candidates: Sequence[Any], edits: Edits, chat: bool, end: bool
    ) -> tuple[list[Request], list[list[str]], list[list[tuple[int, ...]]]]:
        """What the engine needs to score candidates: requests, and each one's texts and their tokens."""
        prompts = as_prompts(prompts)
        shared = all(isinstance(each, str) for each in candidates)
        texts = per_prompt("candidates", [candidates] * len(prompts) if shared else candidates, len(prompts))
        if not all(isinstance(row, list | tuple) and row for row in texts):
            raise ValueError(
                f"candidates must be a list of texts, or one list a prompt, not {candidates!r:.200}."
            )
        ending = (self.stop_tokens[0],) if end else ()
        tokens = [[self.encoder.continuation(text) + ending for text in row] for row in texts]
        return self._requests(prompts, edits, chat, [max(map(len, row)) for row in tokens]), texts, tokens


def _acting(request: Request) -> Request:
    """Without zero vectors, so that a zero edit is the same request as no edit."""
    return Request(request.tokens, tuple(each for each in request.placed if each[0].vector.any()))


def _numbers_by_feature(dictionary: Dictionary, numbers: Mapping[int, float]) -> dict[int, float]:
    if not isinstance(numbers, Mapping):
        raise ValueError(f"Give a number for each feature, such as {{412: 0.3}}, not {numbers!r:.80}.")
    return {
        dictionary.checked(key): _finite(f"The value for feature {key}", each)
        for key, each in numbers.items()
    }


def _whole(name: str, value: Any, least: int) -> int:
    if not isinstance(value, Integral) or not least <= int(value) < 2**62:
        raise ValueError(f"{name} must be a whole number from {least} up, not {value!r}.")
    return int(value)


def _finite(name: str, value: Any, least: float = -math.inf) -> float:
    if not isinstance(value, Real) or not math.isfinite(value) or value < least:
        bound = f" from {least} up" if math.isfinite(least) else ""
        raise ValueError(f"{name} must be a finite number{bound}, not {value!r}.")
    return float(value)
