"""The benchmark's workloads of single calls: generating, streaming and reading features."""

import random
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from itertools import cycle

import torch

from steerbook.batch.bench import Done, Workload
from steerbook.core import samples
from steerbook.core.edits import Edit, Positions
from steerbook.core.lab import Lab
from steerbook.core.network import blocks_path
from steerbook.core.prompts import Prompt
from steerbook.records.speed import INTERP, SERIAL

Ask = tuple[Prompt, Edit | None, int]
"""With the most new tokens."""


def generate(lab: Lab, count: int, new_tokens: int, seed: int) -> Workload:
    """Different prompts. One in four has no edit; the others differ in vector, layers and positions."""
    low, main = lab.layer // 2, lab.layer
    kinds: list[tuple[list[int], Positions]] = [
        ([main], "all"),
        ([low], "all_prompt"),
        (list(range(low, main + 1, 4)), "reply"),
        ([main], "last_prompt_only"),
        ([low], "generated_only"),
    ]
    asks = [
        (prompt, random_edit(lab, seed + row, 0.15, *kind) if row % 4 else None, new_tokens)
        for row, (prompt, kind) in enumerate(zip(_requests(count, seed), cycle(kinds)))
    ]
    work = _generating("generate", f"{count} prompts, mixed edits, {new_tokens} tokens", asks)
    return replace(work, peers=(*work.peers, INTERP)) if find_spec("interp_engine") else work


def clamp(lab: Lab, count: int, new_tokens: int, seed: int) -> Workload:
    """One feature is held, so that the SAE encodes at every step."""
    edit = lab.clamp({0: 0.15 * lab.median_norm()})
    asks = [(prompt, edit, new_tokens) for prompt in _requests(count, seed)]
    return _generating("clamp", f"{count} prompts, one clamp, {new_tokens} tokens", asks)


def sweep(lab: Lab, prompts: Sequence[Prompt], doses: int, new_tokens: int, seed: int) -> Workload:
    """One direction at all positions. A batching peer takes a prompt's doses at once, with no padding."""
    edits = [random_edit(lab, seed, dose, [lab.layer]) for dose in torch.linspace(-0.4, 0.4, doses).tolist()]
    asks = [(prompt, edit, new_tokens) for prompt in prompts for edit in edits]
    described = f"{doses} doses on {len(prompts)} agent prompts, {new_tokens} tokens"
    return _generating("sweep", described, asks, doses)


def single(lab: Lab, new_tokens: int, seed: int) -> Workload:
    asks = [(_requests(1, seed)[0], random_edit(lab, seed, 0.15, [lab.layer]), new_tokens)]
    return _generating("single", f"one prompt, {new_tokens} tokens, streamed", asks, streamed=True)


def read(lab: Lab, count: int, seed: int) -> Workload:
    """Texts of 1 to 12 sentences. Each starts with its number, so that they share almost nothing."""
    rng, sentences = random.Random(seed), _requests(64, seed)
    texts = [f"{at}. " + " ".join(rng.sample(sentences, round(12 ** rng.random()))) for at in range(count)]

    def features(own: Lab, texts: Sequence[str]) -> list[Done]:
        strongest = own.features(texts).groupby(["text", "position"]).feature.first()
        return [Done(strongest[text].tolist(), len(strongest[text]) + 1) for text in texts]

    blocks = lab.module.get_submodule(blocks_path(lab.module))[: lab.layer + 1]
    weights = sum(each.numel() for each in blocks.parameters()) + lab.width * lab.dictionary().size
    return Workload(
        "read",
        f"features of {count} texts of mixed length",
        texts,
        ["Hello there", "Good day to you"],
        lambda own: nullcontext(partial(features, own)),
        operations_per_token=2 * weights,
    )


def random_edit(lab: Lab, seed: int, dose: float, layers: list[int], positions: Positions = "all") -> Edit:
    vector = torch.randn(lab.width, generator=torch.Generator().manual_seed(seed))
    return Edit(vector / vector.norm() * dose * lab.median_norm(layers[0]), layers, positions)


def _generating(
    name: str, description: str, asks: Sequence[Ask], together: int | None = None, streamed: bool = False
) -> Workload:
    def replies(own: Lab, asks: Sequence[Ask]) -> list[Done]:
        prompts, edits, lengths = zip(*asks, strict=True)
        made = own.generate(prompts, edits, lengths, watch=len if streamed else None)
        return [Done([tuple(each.tokens)], each.prompt_tokens + len(each.tokens)) for each in made]

    warm_up = [("Hello", None, 2), ("Good day", asks[-1][1], 2)]
    work = partial(Workload, name, description, asks, warm_up, lambda own: nullcontext(partial(replies, own)))
    return work(peers=(SERIAL,)) if streamed else work(together=together)


def _requests(count: int, seed: int) -> list[str]:
    rows = samples.seed_prompts(10 * count + 20, random.Random(seed))
    return list(dict.fromkeys(row["prompt"] for row in rows if row["kind"] == "topic"))[:count]
