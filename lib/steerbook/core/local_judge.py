"""The default judge: an entailment model for topics, and a language identifier for languages.

A topic's relevance is 4 times the chance that the text entails a sentence such as "This example is
gardening." A language's is 4 times the share of the text's letters that are in sentences of that language.
"""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from importlib.metadata import version
from typing import Any, Literal

import torch
from lingua import IsoCode639_1, Language, LanguageDetector, LanguageDetectorBuilder
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from steerbook.core import loading
from steerbook.core.batching import like_lengths
from steerbook.core.judge import Judge, Rating, Trial
from steerbook.core.packed import pack_linear_layers
from steerbook.core.profiles import DType, Profile
from steerbook.records.shards import Shards

METHOD = 1
MODEL, REVISION = "facebook/bart-large-mnli", "d7645e127eaf1aefc7862fd59a17a5aa8558b8ce"
Against = Literal["all", "contradiction"]
"""What entailment competes with: both other classes, or contradiction alone."""
# The best of six on the development split; notebooks/scientist/judge.ipynb compares them.
HYPOTHESIS = "This example is {}."
AGAINST: Against = "contradiction"
_MOST_TOKENS = 512
_CPU_TOKENS, _GPU_TOKENS = 384, 8192  # a batch; on a CPU a larger one is no faster, and has more padding


class LocalJudge(Judge):
    """`model` is any classifier with the labels entailment and contradiction. It loads on first need."""

    def __init__(
        self,
        model: str | None = None,
        device: str = "auto",
        dtype: DType = "auto",
        shards: Shards | None = None,
        hypothesis: str = HYPOTHESIS,
        against: Against = AGAINST,
    ) -> None:
        self._profile = Profile(model=model or MODEL, revision=None if model else REVISION)
        self._device = loading.choose_device(device)
        identity = {
            "judge": "local",
            **loading.model_identity(self._profile),
            "dtype": loading.choose_dtype(dtype, self._device),
            "hypothesis": hypothesis,
            "against": against,
            "lingua": version("lingua-language-detector"),
            "method": METHOD,
        }
        super().__init__(identity, shards)

    def entailment(self, pairs: Sequence[tuple[str, str]]) -> dict[Against, list[float]]:
        """For each (text, hypothesis), the chance of entailment under both rules. Reads 512 tokens."""
        tokenizer, model, (yes, no) = self._classifier
        logits = torch.zeros(len(pairs), model.config.num_labels)
        rows = [tokenizer(*pair, truncation="only_first", max_length=_MOST_TOKENS) for pair in pairs]
        budget = _CPU_TOKENS if self._device.type == "cpu" else _GPU_TOKENS
        for batch in like_lengths([len(row["input_ids"]) for row in rows], tokens=budget):
            encoded = tokenizer.pad([rows[index] for index in batch], return_tensors="pt")
            with torch.no_grad():
                logits[batch] = model(**encoded.to(self._device)).logits.float().cpu()
        return {
            "all": logits.softmax(1)[:, yes].tolist(),
            "contradiction": logits[:, [yes, no]].softmax(1)[:, 0].tolist(),
        }

    def _parts(self, trial: Trial) -> list[Trial]:
        return [Trial(trial.target, "", (text,)) for text in trial.texts]

    def _rate(self, trials: Sequence[Trial]) -> list[list[Rating]]:
        shares = {each: 0.0 for each in trials}
        worded = [each for each in trials if any(map(str.isalpha, each.texts[0]))]
        for each in worded:
            if each.target.language:
                shares[each] = language_share(each.texts[0], each.target.language)
        if topical := [each for each in worded if not each.target.language]:
            pairs = [
                (each.texts[0], self.identity["hypothesis"].format(each.target.name)) for each in topical
            ]
            shares.update(zip(topical, self.entailment(pairs)[self.identity["against"]], strict=True))
        return [[Rating(round(4 * shares[each], 3))] for each in trials]

    @cached_property
    def _classifier(self) -> tuple[Any, Any, list[int]]:
        name, revision = self._profile.model, self._profile.revision
        with loading.fetching(name, "judge"):
            # A text that spells "</s>" must not end the premise.
            tokenizer = AutoTokenizer.from_pretrained(name, revision=revision, split_special_tokens=True)
            model = AutoModelForSequenceClassification.from_pretrained(
                name, revision=revision, dtype=self.identity["dtype"]
            )
        labels = {label.lower(): int(index) for index, label in model.config.id2label.items()}
        if not {"entailment", "contradiction"} <= labels.keys():
            raise ValueError(
                f"The judge {name!r} has the labels {', '.join(labels)}. Give an entailment model, "
                f"such as {MODEL}."
            )
        model.config.use_cache = False
        pack_linear_layers(model.to(self._device).eval().requires_grad_(False))
        return tokenizer, model, [labels["entailment"], labels["contradiction"]]


def language_share(text: str, code: str) -> float:
    """Each sentence counts by its letters, times the confidence that it is in that language."""
    try:
        language = Language.from_iso_code_639_1(IsoCode639_1.from_str(code))
    except ValueError:
        raise ValueError(
            f"The local judge knows no language {code!r}. Give an ISO 639-1 code that lingua knows, "
            "or use another judge."
        ) from None
    letters = {each: sum(map(str.isalpha, each)) for each in re.split(r"(?<=[.!?:])\s+|[\n。]", text)}
    found = sum(
        count * _detector().compute_language_confidence(each, language) for each, count in letters.items()
    )
    return found / max(1, sum(letters.values()))


@cache
def _detector() -> LanguageDetector:
    return LanguageDetectorBuilder.from_all_languages().build()
