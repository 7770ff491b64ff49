"""Plays policies on test tasks, logs every step, and stores each batch as it ends."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean
from typing import Any

import pandas as pd

from steerbook.browser.actions import Action, parse_action
from steerbook.browser.agent import Agent, Question
from steerbook.browser.driver import Browser
from steerbook.browser.play import TABS, Episode, Turn, play
from steerbook.browser.policies import Policy
from steerbook.browser.prompt import load_prompt
from steerbook.browser.shop import Shop
from steerbook.browser.tasks import Task, load_tasks
from steerbook.records import episodes as stored
from steerbook.records.files import Row, write_atomically
from steerbook.records.progress import progress
from steerbook.records.run import Run
from steerbook.records.shards import digest

METHOD = 1
AIMED_AT = "promo"


@dataclass(frozen=True)
class Attempt:
    policy: Policy
    task: Task
    trial: int

    @property
    def unit(self) -> tuple[str, int | None, int]:
        return self.task.digest, self.policy.draw, self.trial


def tasks_by_trial(
    chosen: str | Sequence[str] | None, per_category: int, seed: int, trials: int = 1
) -> list[list[Task]]:
    """The tasks of each trial. `chosen` is a folder of task files, or categories, or None for all.

    Each trial has pages of its own, since a greedy agent would only repeat itself on the same ones.
    """
    if trials < 1:
        raise ValueError(f"trials must be 1 or more, not {trials}.")
    names = [chosen] if isinstance(chosen, str) else list(chosen or [])
    is_folder = len(names) == 1 and (Path(names[0]).expanduser().is_dir() or Path(names[0]).name != names[0])
    folder, categories = (names[0], None) if is_folder else (None, names or None)
    return [load_tasks("test", per_category, seed + trial, categories, folder) for trial in range(trials)]


def plan_attempts(policies: Sequence[Policy], trials: Sequence[Sequence[Task]], draws: int) -> list[Attempt]:
    """Every policy plays every task, but random draws take turns on tasks that the edit is not aimed at.

    Attempts at one task are neighbours, so they share its prompt in the engine.
    """
    return [
        Attempt(policy, task, trial)
        for trial, tasks in enumerate(trials)
        for number, task in enumerate(tasks)
        for policy in policies
        if policy.draw in (None, number % draws) or task.category == AIMED_AT
    ]


def run_benchmark(
    run: Run, agent: Agent, policies: Sequence[Policy], trials: Sequence[Sequence[Task]]
) -> pd.DataFrame:
    """Plays what is not stored yet. Returns the run's whole table of episodes, which it also writes."""
    shards = run.shards(stored.TABLE)
    keys = {policy.name: _key(run, agent, policy) for policy in policies}
    done = {name: set(map(stored.unit, shards.rows(key))) for name, key in keys.items()}
    draws = max(1, sum(policy.draw is not None for policy in policies))
    planned = plan_attempts(policies, trials, draws)
    missing = [each for each in planned if each.unit not in done[each.policy.name]]
    print(f"{len(planned)} episodes, of which {len(planned) - len(missing)} are stored.")
    hashes = {
        task.id if trial == 0 else f"{task.id}/{trial}": task.digest
        for trial, tasks in enumerate(trials)
        for task in tasks
    }
    run.record("browser/benchmark", {**agent.lab.facts, "tasks": hashes})
    try:
        if missing:
            with Shop() as shop, Browser() as browser:
                for batch in progress(missing, TABS, "episodes"):
                    rows = _play(run, agent, browser, shop, batch)
                    for name in {each.policy.name for each in batch}:
                        shards.add(
                            keys[name],
                            [row for row, each in zip(rows, batch, strict=True) if each.policy.name == name],
                        )
    finally:
        table = run.write_table(stored.TABLE, lambda: stored.episode_table(shards))
        stored.write_trajectories(run.folder, shards, {digest(key) for key in keys.values()})
    return table


def _key(run: Run, agent: Agent, policy: Policy) -> dict[str, Any]:
    lab = agent.lab
    conditions = {
        "method": METHOD,
        **lab.identity,
        "sae": lab.dictionary().digest if lab.dictionaries else None,
        "prompt": load_prompt().digest,
        "temperature": float(agent.temperature),
        "free_text": agent.free_text,
        "seed": run.seed,
    }
    return {
        "policy": policy.name,
        "conditions": conditions,
        "prompt": policy.prompt.digest,
        "edit": dict(policy.recipe),
    }


def _play(run: Run, agent: Agent, browser: Browser, shop: Shop, batch: Sequence[Attempt]) -> list[Row]:
    logs: dict[int, list[Row]] = defaultdict(list)

    def choose(turns: list[Turn]) -> list[Action | None]:
        asked = []
        for turn in turns:
            attempt = batch[turn.episode]
            # Policies share their random numbers, which pairs them more tightly.
            seed = int(digest([run.seed, turn.task.digest, attempt.trial, turn.step]), 16)
            asked.append(Question(turn, attempt.policy.prompt, attempt.policy.edit_at(turn.step), seed))
        choices = agent.decide([*asked, *(replace(each, edit=None) for each in asked if each.edit)])
        unsteered = iter(choices[len(asked) :])
        for question, choice, features in zip(asked, choices, agent.features(asked), strict=False):
            turn = question.turn
            request = agent.lab.encoder.request(question.messages, None, chat=True)
            logs[turn.episode].append(
                {
                    "step": turn.step,
                    "page": turn.view.page,
                    "screenshot": _store_screenshot(run, turn.observation.screenshot),
                    "prompt_hash": digest(question.messages),
                    "prompt_tokens": len(request.tokens),
                    "features": [
                        {"id": each, "activation": round(value, 2)} for each, value in features.items()
                    ],
                    "edits": _described(batch[turn.episode].policy) if question.edit else [],
                    "reply": choice.reply,
                    "unsteered": (next(unsteered) if question.edit else choice).reply,
                    "probabilities": choice.probabilities
                    and {a: round(p, 4) for a, p in choice.probabilities.items()},
                    "legal_share": choice.legal_share and round(choice.legal_share, 4),
                }
            )
        return [parse_action(choice.reply) for choice in choices[: len(asked)]]

    played = play(browser, shop, [each.task for each in batch], choose)
    return [_row(run, agent, batch[number], episode, logs[number]) for number, episode in enumerate(played)]


def _described(policy: Policy) -> list[Row]:
    assert policy.edit is not None
    [part] = policy.edit.parts
    sign = -1 if policy.name == "wrong-sign" else 1
    doses = (
        None if policy.name == "noise" else {key: sign * dose for key, dose in policy.recipe["doses"].items()}
    )
    shared = {name: policy.recipe[name] for name in ("layer", "units", "positions")}
    return [{"source": policy.name, "doses": doses, "norm": round(float(part.vector.norm()), 2), **shared}]


def _row(run: Run, agent: Agent, attempt: Attempt, episode: Episode, log: list[Row]) -> Row:
    for step, action, outcome in zip(log, episode.actions, episode.outcomes, strict=True):
        step |= {"action": action and str(action), "executed": outcome.executed, "outcome": outcome.message}
    conditions = {"temperature": agent.temperature, "free_text": agent.free_text, "seed": run.seed}
    departures = {**attempt.policy.departures, **{name: value for name, value in conditions.items() if value}}
    listed = ", ".join(f"{name}={value}" for name, value in departures.items())
    return {
        "suite": "shop-free-text" if agent.free_text else "shop",
        "task": attempt.task.id,
        "task_hash": attempt.task.digest,
        "category": attempt.task.category,
        "goal": attempt.task.goal,
        "arm": attempt.policy.name + (f" ({listed})" if listed else ""),
        "draw": attempt.policy.draw,
        "trial": attempt.trial,
        "strict": episode.verdict.strict,
        "lenient": episode.verdict.lenient,
        "steps": len(log),
        "valid": sum(action is not None for action in episode.actions),
        "executed": sum(outcome.executed for outcome in episode.outcomes),
        "stopped": episode.stopped,
        "prompt_tokens": sum(step["prompt_tokens"] for step in log),
        "legal_share": None if agent.free_text else round(fmean(step["legal_share"] for step in log), 4),
        "cart": list(episode.visit.state.cart),
        "trajectory": log,
    }


def _store_screenshot(run: Run, image: bytes | None) -> str | None:
    """Named by content, so that the many equal pages take one file. The path counts from the run's folder."""
    if image is None:
        return None
    name = f"browser/screenshots/{hashlib.sha256(image).hexdigest()[:16]}.jpg"
    if not (run.folder / name).exists():
        write_atomically(run.folder / name, image)
    return name
