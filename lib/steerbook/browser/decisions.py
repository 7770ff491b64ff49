"""An agent's turns as decisions to fit on, and a judge of edits that needs no browser."""

from collections.abc import Callable, Sequence

import pandas as pd
import torch

from steerbook.browser.agent import choice_log_probabilities
from steerbook.browser.play import Turn
from steerbook.browser.prompt import AgentPrompt
from steerbook.core.edits import Edit, Positions, Span
from steerbook.core.fitting import Decision
from steerbook.core.lab import Lab
from steerbook.records.files import Row
from steerbook.records.shards import digest

EditFor = Edit | Callable[[Decision], Edit] | None


def decisions_of(turns: Sequence[Turn], prompt: AgentPrompt) -> list[Decision]:
    return [
        Decision(
            prompt.messages(turn.view),
            tuple(turn.right),
            tuple(action for action in turn.legal if action not in turn.right),
            turn.task.id,
            turn.task.category,
            _spans(turn),
        )
        for turn in turns
    ]


def decisions_digest(decisions: Sequence[Decision]) -> str:
    return digest([(each.messages, each.right, each.wrong, each.task) for each in decisions])


def judge(lab: Lab, decisions: Sequence[Decision], edit: EditFor = None) -> list[Row]:
    """Which of each decision's replies the model picks, and its chance of writing a right one freely."""
    edits = [edit(each) if callable(edit) else edit for each in decisions]
    offered = [sorted({*each.right, *each.wrong}) for each in decisions]
    scored = lab.score([each.messages for each in decisions], offered, edits, end=True)
    rows = []
    for decision, scores in zip(decisions, scored, strict=True):
        reply = scores[int(choice_log_probabilities(scores).argmax())].text
        chance = torch.tensor([each.total for each in scores if each.text in decision.right]).exp().sum()
        rows.append(
            {"task": decision.task, "category": decision.category, "reply": reply}
            | {"right": reply in decision.right, "chance": round(chance.item(), 4)}
        )
    return rows


def flawless(judged: pd.DataFrame, by: str) -> pd.DataFrame:
    """For each value of the column `by`, the share of tasks with every decision right, by category."""
    tasks = judged.groupby([by, "category", "task"], sort=False).right.all().astype(float)
    table = tasks.groupby([by, "category"], sort=False).mean().unstack(sort=False)
    return table.assign(all=tasks.groupby(by).mean())


def _spans(turn: Turn) -> dict[str, Positions]:
    """The end of the prompt and the reply have other names at the first step, so each gets its own dose."""
    when = "later" if turn.step else "first"
    pieces = {
        "page": turn.view.page,
        "goal": f"Goal: {turn.view.goal}",
        f"{when} question": turn.view.question,
    }
    return {name: Span(text) for name, text in pieces.items() if text} | {f"{when} reply": "reply"}
