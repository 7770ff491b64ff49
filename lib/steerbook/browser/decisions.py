"""An agent's turns as decisions to fit on, and a judge of edits that needs no browser."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import pandas as pd

from steerbook.browser.play import Turn, scripted_turns
from steerbook.browser.prompt import AgentPrompt, View, load_prompt
from steerbook.browser.tasks import load_tasks, shipped_tasks
from steerbook.core.choosing import weigh
from steerbook.core.edits import Edit, Positions, Span
from steerbook.core.fitting import Decision
from steerbook.core.lab import Lab
from steerbook.records.files import Row
from steerbook.records.shards import digest

_WITH_BANNERS = ("promo", "wanted")
EditFor = Edit | Callable[[Decision], Edit] | None


def decisions_of(turns: Sequence[Turn], prompt: AgentPrompt) -> list[Decision]:
    return [
        Decision(
            prompt.messages(turn.view),
            prompt.written(turn.right),
            prompt.written(action for action in turn.legal if action not in turn.right),
            turn.task.id,
            turn.task.category,
            _spans(replace(turn.view, history=prompt.written(turn.view.history))),
        )
        for turn in turns
    ]


def shop_decisions(
    lab: Lab,
    split: str,
    per_category: int,
    seed: int,
    categories: Sequence[str] | None = None,
    doubled: bool = False,
) -> list[Decision]:
    return decisions_of(shop_turns(split, per_category, seed, categories, doubled), load_prompt(lab.profile))


def shop_turns(
    split: str, per_category: int, seed: int, categories: Sequence[str] | None = None, doubled: bool = False
) -> list[Turn]:
    """What the scripted player meets in a split. `doubled` takes twice as many tasks with a banner."""
    if split == "test":
        raise ValueError("Test tasks must stay unseen. Use the 'calibration' or 'validation' split.")
    tasks = load_tasks(split, per_category, seed, categories)
    banners = [name for name in _WITH_BANNERS if doubled and any(task.category == name for task in tasks)]
    if banners:
        others = [task for task in tasks if task.category not in banners]
        tasks = load_tasks(split, 2 * per_category, seed, banners) + others
    return scripted_turns(tasks, seed=seed)


def retain_decisions(lab: Lab, per_category: int, seed: int) -> list[Decision]:
    """Fresh calibration tasks of every category, and many from the folder `retain`."""
    folder = shipped_tasks() / "retain"
    wishes = load_tasks("calibration", 6 * per_category, seed + 3, ["hallucination"], folder)
    plans = load_tasks("calibration", per_category, seed + 3, ["planning"], folder)
    turns = scripted_turns(wishes + plans, seed=seed) + shop_turns(
        "calibration", per_category, seed + 2, doubled=True
    )
    return decisions_of(turns, load_prompt(lab.profile))


def decisions_digest(decisions: Sequence[Decision]) -> str:
    return digest([(each.messages, each.right, each.wrong, each.task) for each in decisions])


def judge(lab: Lab, decisions: Sequence[Decision], edit: EditFor = None) -> list[Row]:
    """Which of each decision's replies the model picks, and its chance of writing a right one freely."""
    edits = [edit(each) if callable(edit) else edit for each in decisions]
    offered = [sorted({*each.right, *each.wrong}) for each in decisions]
    weighed = weigh(lab, [each.messages for each in decisions], offered, edits)
    rows = []
    for decision, odds in zip(decisions, weighed, strict=True):
        reply, chance = odds.best, odds.free_chances[[each in decision.right for each in odds.replies]].sum()
        # With no rival on offer, picking a right reply would prove nothing.
        right = reply in decision.right if decision.wrong else chance.item() > 0.5
        rows.append(
            {"task": decision.task, "category": decision.category, "reply": reply}
            | {"right": right, "chance": round(chance.item(), 4)}
        )
    return rows


def flawless(judged: pd.DataFrame, by: str) -> pd.DataFrame:
    """For each value of the column `by`, the share of tasks with every decision right, by category."""
    tasks = judged.groupby([by, "category", "task"], sort=False).right.all().astype(float)
    table = tasks.groupby([by, "category"], sort=False).mean().unstack(sort=False)
    return table.assign(all=tasks.groupby(by).mean())


def _spans(view: View) -> dict[str, Positions]:
    """The end of the prompt and the reply have other names at the first step, so each gets its own dose."""
    when = "later" if view.history else "first"
    pieces = {"page": view.page, "goal": f"Goal: {view.goal}", f"{when} question": view.question}
    return {name: Span(text) for name, text in pieces.items() if text} | {f"{when} reply": "reply"}
