"""One step of the agent: it reads the features, asks the policy for an edit, decides, and logs all that."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from steerbook.browser.actions import parse_action
from steerbook.browser.agent import Agent, Choice, Decider, Question
from steerbook.browser.driver import VIEWPORT
from steerbook.browser.play import Episode, Turn
from steerbook.browser.policies import Policy, Push
from steerbook.core.edits import Edit
from steerbook.records.files import Row
from steerbook.records.shards import digest

LOGGED_FEATURES = 20


@dataclass(frozen=True)
class Moment:
    turn: Turn
    policy: Policy
    trial: int = 0
    manual: Sequence[tuple[str, Push]] = ()
    """Relative doses to add to the policy's edit, each with the name of its source."""


def consider(agent: Agent, moments: Sequence[Moment], seed: int) -> list[tuple[Row, Edit | None]]:
    """For each moment, the step's log and its whole edit, whose parts the log lists in order."""
    # Policies share their random numbers, which pairs them more tightly.
    seeds = [int(digest([seed, each.turn.task.digest, each.trial, each.turn.step]), 16) for each in moments]
    plain = [
        Question(each.turn, each.policy.prompt, None, own) for each, own in zip(moments, seeds, strict=True)
    ]
    own = [number for number, each in enumerate(moments) if each.policy.agent is None]
    active = defaultdict(dict, zip(own, agent.features([plain[each] for each in own]), strict=True))
    asked, edit_logs = [], []
    for number, moment in enumerate(moments):
        policy = moment.policy
        pushes = (
            [(policy.name, push, policy.making)]
            if (push := policy.steer(moment.turn.step, active[number]))
            else []
        )
        pushes += [(source, each, {"units": "relative"}) for source, each in moment.manual]
        edit_logs.append([row for each in pushes for row in _edit_log(*each)])
        parts = [part for _, each, _ in pushes for part in each.edit.parts]
        steered = replace(plain[number], edit=Edit.of(parts) if parts else None)
        # A control is not asked what it would do unsteered, which would nearly double its cost.
        asked += [
            (policy.agent or agent, each)
            for each in (steered, steered if policy.matched_to else plain[number])
        ]
    answers = _decide(asked)
    steps = []
    for number, moment in enumerate(moments):
        question, (choice, unsteered) = asked[2 * number][1], answers[2 * number : 2 * number + 2]
        strongest, compared = islice(active[number].items(), LOGGED_FEATURES), not moment.policy.matched_to
        log = {
            "step": moment.turn.step,
            "page": moment.turn.view.page,
            "prompt_hash": digest(question.messages),
            "prompt_tokens": choice.prompt_tokens,
            "features": [{"id": each, "activation": round(value, 2)} for each, value in strongest],
            "edits": edit_logs[number],
            "reply": choice.reply,
            "box": _box(moment.turn, choice.reply),
            "unsteered": unsteered.reply if compared else None,
            "probabilities": _rounded(choice),
            "unsteered_probabilities": _rounded(unsteered) if compared and question.edit else None,
            "legal_share": choice.legal_share and round(choice.legal_share, 4),
        }
        steps.append((log, question.edit))
    return steps


def outcome_log(episode: Episode, step: int) -> Row:
    """What a step's log gains once its action is carried out."""
    action, outcome = episode.actions[step], episode.outcomes[step]
    return {"action": action and str(action), "executed": outcome.executed, "outcome": outcome.message}


def _decide(asked: Sequence[tuple[Decider, Question]]) -> list[Choice]:
    """Each decider answers its distinct questions in one batch."""
    names = [
        (id(decider), str(each.messages), each.edit and each.edit.digest, each.seed, *each.turn.legal)
        for decider, each in asked
    ]
    choices: dict[tuple[object, ...], Choice] = {}
    for decider in {id(each): each for each, _ in asked}.values():
        distinct = {name: each for name, (own, each) in zip(names, asked, strict=True) if own is decider}
        choices.update(zip(distinct, decider.decide(list(distinct.values())), strict=True))
    return [choices[name] for name in names]


def _edit_log(source: str, push: Push, making: Mapping[str, Any]) -> list[Row]:
    return [
        {
            "source": source,
            "doses": push.doses and {str(feature): float(dose) for feature, dose in push.doses.items()},
            "units": making.get("units"),
            "norm": None if part.reads_state else round(float(part.vector.norm()), 2),
            "layer": part.layers[0],
            "positions": str(part.positions),
            "recipe": making.get("recipe"),
        }
        for part in push.edit.parts
    ]


def _rounded(choice: Choice) -> dict[str, float] | None:
    return choice.probabilities and {reply: round(each, 4) for reply, each in choice.probabilities.items()}


def _box(turn: Turn, reply: str) -> list[float] | None:
    """Where the action's control is on the screenshot: left, top, width and height, as shares of it."""
    if (action := parse_action(reply)) is None or action.kind in ("done", "scroll"):
        return None
    seen = turn.observation
    links = (each for each in seen.elements if each.href == action.target)
    element = next(links, None) if action.kind == "navigate" else seen.find(action.target)
    sides = [VIEWPORT["width"], VIEWPORT["height"]] * 2
    return [round(at / side, 4) for at, side in zip(element.box, sides, strict=True)] if element else None
