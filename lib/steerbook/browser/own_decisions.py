"""A user's own decisions: from runs that they marked, or from any other agent's log."""

import itertools
import json
import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import pandas as pd
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from steerbook.browser.actions import Action, parse_action
from steerbook.browser.agent import Agent, Question
from steerbook.browser.decisions import decisions_of
from steerbook.browser.play import AnyTask, Stage, Turn
from steerbook.browser.prompt import load_prompt
from steerbook.core.fitting import Decision
from steerbook.records.parameters import faults
from steerbook.records.run import Run
from steerbook.records.shards import digest
from steerbook.records.yaml_file import read_yaml

Marks = Mapping[str, Mapping[int, str]]
"""For a task's id and a step's number, the right action."""
_Reply = Annotated[str, Field(min_length=1)]


class _MarksFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal["1"]
    marks: dict[str, dict[int, str]]


class _Message(BaseModel):
    role: Literal["system", "user", "assistant", "tool"]
    content: str


class _Line(BaseModel):
    """Other fields are ignored, so that an agent's own log can serve."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    format: Literal[1] = 1
    messages: list[_Message] = Field(min_length=1)
    right: _Reply | Annotated[list[_Reply], Field(min_length=1)]
    wrong: str | list[str] | None = None
    task: str | None = None
    category: str | None = None


def read_decisions(path: str | Path) -> list[Decision]:
    """JSON lines with `messages`, `right`, and optionally `wrong`, `task` and `category`."""
    try:
        # Not splitlines, which would also split at the line separators that JSON text may hold.
        lines = Path(path).expanduser().read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeError) as error:
        raise ValueError(f"Cannot read {path} ({error}). Give a .jsonl file saved as UTF-8.") from None
    decisions = [_decision(line, f"{path}, line {at}") for at, line in enumerate(lines, 1) if line.strip()]
    if not decisions:
        raise ValueError(f"{path} is empty. Write one decision a line; docs/fixing.md has the format.")
    return decisions


def read_marks(marks: str | Path | Marks | None) -> Marks:
    return (
        read_yaml(Path(marks).expanduser(), _MarksFile).marks
        if isinstance(marks, str | Path)
        else marks or {}
    )


def record(agent: Agent, tasks: Sequence[AnyTask], marks: Marks) -> tuple[pd.DataFrame, list[Decision]]:
    """Plays the tasks. A marked action replaces the agent's, so that the run goes on from the right place.

    Returns every step, and the decisions to fit on: marked steps, and the agent's own steps that had an
    effect and come before a mark or belong to a run that passed its check and stopped.
    """
    known = {task.id for task in tasks}
    if stray := next((name for name in marks if name not in known), None):
        raise ValueError(f"There is a mark for {stray!r}, but no such task. Correct its id, or remove it.")
    prompt, replies = load_prompt(agent.lab.profile), {}

    def choose(turns: list[Turn]) -> list[Action | None]:
        for turn, choice in zip(turns, agent.decide([Question(each, prompt) for each in turns]), strict=True):
            replies[turn.task.id, turn.step] = choice.reply
        return [_mark(turn, marks) or parse_action(replies[turn.task.id, turn.step]) for turn in turns]

    with Stage(screenshots=False) as stage:
        episodes = stage.play(tasks, choose)
    steps, trusted = [], []
    for episode in episodes:
        task, passed = episode.task, episode.verdict.strict
        if not episode.turns:
            raise ValueError(f"Task {task.id!r} did not load: {episode.facts.get('error')} Check its url.")
        last_mark = max(marks.get(task.id) or [-1])
        if last_mark >= len(episode.turns):
            raise ValueError(
                f"Task {task.id!r} ended after {len(episode.turns)} steps, before its mark for step "
                f"{last_mark}. Steps count from 0; mark the step at which it stopped too early."
            )
        for turn, action, outcome in zip(episode.turns, episode.actions, episode.outcomes, strict=True):
            mark = _mark(turn, marks)
            step = {"task": task.id, "step": turn.step, "goal": task.goal, "page": turn.view.page}
            steps.append(
                step | {"agent": replies[task.id, turn.step], "mark": mark and str(mark), "passed": passed}
            )
            vouched = (passed and episode.stopped) or turn.step < last_mark
            if mark or (vouched and outcome.message == "ok"):
                trusted.append(replace(turn, right=[str(action)]))
    return pd.DataFrame(steps), decisions_of(trusted, prompt)


def save_steps(run: Run, name: str, steps: pd.DataFrame) -> None:
    """The recorded steps with their pages, to read while marking."""
    run.shards(f"browser/steps/{name}").replace({}, json.loads(steps.to_json(orient="records")))
    run.write_table(f"browser/steps/{name}")
    print(f"Every step, with its page, is in results/{run.run}/browser/steps/{name}.csv")


def with_examples(
    decisions: Sequence[Decision], shown: Sequence[Decision], count: int = 12
) -> list[Decision]:
    """The rival of an edit: the decisions with some of `shown` as worked examples, the categories in turn."""
    turns: dict[str, Iterator[int]] = defaultdict(itertools.count)
    chosen = sorted(shown, key=lambda each: next(turns[each.category]))[:count]
    examples = [
        message
        for each in chosen
        for message in (each.messages[-1], {"role": "assistant", "content": each.right[0]})
    ]
    return [replace(each, messages=[*each.messages[:-1], *examples, each.messages[-1]]) for each in decisions]


def split(decisions: Sequence[Decision], held_out: float, seed: int) -> tuple[list[Decision], list[Decision]]:
    """Those to fit on and those to judge on. A task stays whole, and each category gives its share."""
    by_category: dict[str, list[str]] = defaultdict(list)
    for task, category in sorted({each.task: each.category for each in decisions}.items()):
        by_category[category].append(task)
    rng = random.Random(seed)
    # Each task gets an even place in (0, 1) within its category, so that small ones count too.
    places = {
        task: (place + rng.random()) / len(tasks)
        for tasks in by_category.values()
        for place, task in enumerate(rng.sample(tasks, len(tasks)))
    }
    aside = set(sorted(places, key=places.__getitem__)[: max(0, round(held_out * len(places)))])
    if not 0 < len(aside) < len(places):
        raise ValueError(
            f"held_out={held_out} of {len(places)} tasks leaves none to fit on or none to judge on. "
            "Give a share between 0 and 1, and mark more tasks."
        )
    return [each for each in decisions if each.task not in aside], [
        each for each in decisions if each.task in aside
    ]


def _decision(text: str, place: str) -> Decision:
    try:
        line = _Line.model_validate_json(text)
    except ValidationError as error:
        raise ValueError(f"{place}: {faults(error)}. docs/fixing.md has the format.") from None
    right, wrong = (
        (each,) if isinstance(each, str) else tuple(each or ()) for each in (line.right, line.wrong)
    )
    if set(right) & set(wrong):
        raise ValueError(f"{place}: {min(set(right) & set(wrong))!r} is both right and wrong. Remove one.")
    if line.messages[-1].role == "assistant":
        raise ValueError(f"{place}: `messages` ends with the agent's reply. Move that to `right` or `wrong`.")
    messages = [each.model_dump() for each in line.messages]
    # Equal prompts are one task, so that none is both fitted on and held out.
    task = line.task or digest(messages)
    return Decision(
        messages, tuple(dict.fromkeys(right)), tuple(filter(None, wrong)), task, line.category or "any"
    )


def _mark(turn: Turn, marks: Marks) -> Action | None:
    if (text := marks.get(turn.task.id, {}).get(turn.step)) is None:
        return None
    action = parse_action(text)
    if action is None or not (
        str(action) in turn.legal or (action.kind == "type" and turn.observation.find(action.target))
    ):
        raise ValueError(
            f"The mark {text!r} for step {turn.step} of {turn.task.id!r} is not an action on that page. "
            f"Give one of: {', '.join(turn.legal)}."
        )
    return action
