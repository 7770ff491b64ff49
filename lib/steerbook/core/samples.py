"""Text that a model writes from many seed prompts, as training data for its own SAEs."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from steerbook.core.lab import Lab
from steerbook.records.files import Row, read_rows, write_rows
from steerbook.records.paths import home

FORMAT = 1
SHARD_SAMPLES = 128
NEW_TOKENS = 112
TEMPERATURE = 0.8


def shipped_folder() -> Path:
    return home() / "tasks/corpus/samples"


def stored_samples(folder: Path, model: str) -> Iterator[Row]:
    """The samples in `folder` that this model wrote: kind, label, prompt and reply."""
    for path in sorted(folder.glob("*.jsonl.gz")):
        header, rows = read_rows(path, FORMAT)
        if header["model"] == model:
            yield from rows


def write_samples(lab: Lab, folder: Path, shard: int, count: int = SHARD_SAMPLES) -> list[Row]:
    """One shard of samples, which depends on its number alone. A shard already in `folder` is read."""
    path = folder / f"{lab.identity['revision'][:8]}-{count}-{shard:04}.jsonl.gz"
    if not path.exists():
        rng = random.Random(shard)
        rows = seed_prompts(count, rng)
        replies = lab.generate(
            [row["prompt"] if row["kind"] == "language" else as_chat(lab, row["prompt"]) for row in rows],
            max_new_tokens=NEW_TOKENS,
            temperature=TEMPERATURE,
            seed=[rng.getrandbits(32) for _ in rows],
            chat=False,
        )
        header = {"format": FORMAT, **lab.identity, "temperature": TEMPERATURE}
        write_rows(
            path, header, [row | {"reply": reply.text} for row, reply in zip(rows, replies, strict=True)]
        )
    return read_rows(path, FORMAT)[1]


def seed_prompts(count: int, rng: random.Random) -> list[Row]:
    seeds = yaml.safe_load((home() / "tasks/corpus/seeds.yaml").read_bytes())
    return [_seed_prompt(seeds, rng) for _ in range(count)]


def as_chat(lab: Lab, request: str, reply: str | None = None) -> str | list[dict[str, str]]:
    """A model with no chat template gets plain text."""
    if not lab.tokenizer.chat_template:
        return f"{request}\n\n{reply or ''}"
    return [
        {"role": "user", "content": request},
        *([{"role": "assistant", "content": reply}] if reply else []),
    ]


def _seed_prompt(seeds: dict[str, Any], rng: random.Random) -> Row:
    [kind] = rng.choices(["topic", "feeling", "language"], weights=[65, 15, 20])
    if kind == "topic":
        label = rng.choice(seeds["topics"])
        prompt = rng.choice(seeds["topic_requests"]).format(topic=label)
    elif kind == "feeling":
        label = rng.choice(seeds["feelings"])
        prompt = rng.choice(seeds["feeling_requests"]).format(
            feeling=label, occasion=rng.choice(seeds["occasions"])
        )
    else:
        label, prompt = rng.choice(
            [(name, each) for name, texts in seeds["openings"].items() for each in texts]
        )
    return {"kind": kind, "label": label, "prompt": prompt}
