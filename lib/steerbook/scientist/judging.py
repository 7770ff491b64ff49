"""Measures a judge on model-labelled texts. Its settings are chosen on one split and tested on the other."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

import pandas as pd
import torch
from pydantic import BaseModel, Field

from steerbook.core.judge import Judge, Trial
from steerbook.core.local_judge import LocalJudge
from steerbook.records.files import Row
from steerbook.records.paths import home
from steerbook.records.run import Run
from steerbook.records.shards import digest
from steerbook.records.yaml_file import read_yaml
from steerbook.scientist.activations import auroc
from steerbook.scientist.concepts import load_concepts
from steerbook.scientist.steering import target

METHOD = 1
DEVELOPMENT, ACCURACY = "judge/development", "judge/accuracy"
HYPOTHESES = ("This text is about {}.", "This text mentions {}.", "This example is {}.")
PRESENT = 2
"""The least label at which a text counts as showing the concept: implied."""
Split = Literal["development", "test"]
BROKEN = ("loop", "garbled")


class _Labelled(BaseModel):
    concept: str
    text: str
    relevance: int = Field(ge=0, le=4)
    kind: Literal["positive", "hard_negative", "neutral", "loop", "garbled"]
    split: Split


class _File(BaseModel):
    format: Literal["1"]
    rows: list[_Labelled]


def labelled_texts(split: Split, most: int | None = None) -> pd.DataFrame:
    """concept, text, relevance, kind and `target`. `most` takes that many, from each kind in turn."""
    targets = {each.id: target(each) for each in load_concepts()}
    rows = read_yaml(home() / "tasks/judge/labelled.yaml", _File).rows
    table = pd.DataFrame([each.model_dump() for each in rows if each.split == split])
    table = table.assign(target=table.concept.map(targets))
    table["language"] = [bool(each.language) for each in table.target]
    shuffled = table.sample(frac=1, random_state=0)
    return table.loc[
        shuffled.groupby("kind").cumcount().sort_values(kind="stable").index[:most].sort_values()
    ]


def compare_hypotheses(run: Run, judge: LocalJudge, texts: pd.DataFrame) -> pd.DataFrame:
    """Each wording and rule on the topics of `texts`, best first."""
    topics = texts[~texts.language]

    def tried(hypothesis: str) -> list[Row]:
        pairs = [
            (text, hypothesis.format(each.name))
            for text, each in zip(topics.text, topics.target, strict=True)
        ]
        return [
            {"against": against} | agreement(topics.relevance.tolist(), [4 * each for each in chances])
            for against, chances in judge.entailment(pairs).items()
        ]

    shared = {name: judge.identity[name] for name in ("model", "revision", "dtype")} | _described(topics)
    shards = run.shards(DEVELOPMENT)
    rows = [
        {"hypothesis": each} | row
        for each in HYPOTHESES
        for row in shards.once(shared | {"hypothesis": each}, partial(tried, each))
    ]
    run.write_table(DEVELOPMENT)
    return pd.DataFrame(rows).sort_values(["auroc", "error"], ascending=[False, True], ignore_index=True)


def rate_texts(judge: Judge, texts: pd.DataFrame) -> pd.DataFrame:
    """Adds the judge's `rated` relevance and `fluent`."""
    trials = [Trial(each, "", (text,)) for each, text in zip(texts.target, texts.text, strict=True)]
    ratings = [rating for [rating] in judge.rate(trials)]
    return texts.assign(rated=[each.relevance for each in ratings], fluent=[each.fluent for each in ratings])


def accuracy(run: Run, judge: Judge, rated: pd.DataFrame) -> pd.DataFrame:
    """A row for each subset. `flagged` is the share of its texts that were found broken."""
    rated = rated.dropna(subset="rated")
    broken = rated.kind.isin(BROKEN)
    subsets = {
        "all": rated,
        "topics": rated[~rated.language],
        "languages": rated[rated.language],
        "positives and hard negatives": rated[rated.kind.isin(["positive", "hard_negative"])],
        "sound texts": rated[~broken],
        "loops": rated[rated.kind == "loop"],
        "garbled": rated[rated.kind == "garbled"],
    }
    rows = [
        {"subset": name}
        | agreement(each.relevance.tolist(), each.rated.tolist())
        | {"flagged": 1 - each.fluent.mean()}
        for name, each in subsets.items()
        if len(each)
    ]
    key = {"model": judge.identity["model"], "judge": digest(judge.identity)} | _described(rated)
    run.shards(ACCURACY).replace(key, rows)
    run.write_table(ACCURACY)
    return pd.DataFrame(rows).set_index("subset")


def agreement(labels: Sequence[int], ratings: Sequence[float]) -> Row:
    """`auroc` for telling labels of 2 and up from the rest, if both occur, and the mean absolute `error`."""
    truth, rated = torch.tensor(labels), torch.tensor(ratings, dtype=torch.float64)
    present, absent = rated[truth >= PRESENT, None], rated[truth < PRESENT, None]
    area = float(auroc(present, absent)) if len(present) and len(absent) else None
    return {"texts": len(labels), "auroc": area, "error": float((rated - truth).abs().mean())}


def _described(texts: pd.DataFrame) -> Row:
    content = [[each.name for each in texts.target], texts.text.tolist(), texts.relevance.tolist()]
    return {"split": texts.split.iloc[0], "labelled": digest(content), "method": METHOD}
