"""Plays policies on test tasks, logs every step, and stores each batch as it ends."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

import pandas as pd

from steerbook.browser.actions import Action, parse_action
from steerbook.browser.agent import Agent, Question
from steerbook.browser.driver import Browser
from steerbook.browser.play import TABS, Episode, Turn, play
from steerbook.browser.policies import Policy
from steerbook.browser.prompt import load_prompt
from steerbook.browser.shop import Shop
from steerbook.browser.task_files import read_task_folder
from steerbook.browser.tasks import Task, load_tasks, shipped_tasks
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


@dataclass(frozen=True)
class Suite:
    trials: list[list[Task]]
    """Each trial has pages of its own, since a greedy agent would only repeat itself on the same ones."""
    name: str | None
    """The name of the user's folder of tasks; None for the shipped ones."""
    files: str
    """A hash of what the task files say, so that results on other tasks are never pooled with these."""


def load_suite(chosen: str | Sequence[str] | None, per_category: int, seed: int, trials: int = 1) -> Suite:
    """Test tasks. `chosen` is a folder of task files, or categories, or None for all."""
    if trials < 1:
        raise ValueError(f"trials must be 1 or more, not {trials}.")
    names = [chosen] if isinstance(chosen, str) else list(chosen or [])
    own = len(names) == 1 and (Path(names[0]).expanduser().is_dir() or Path(names[0]).name != names[0])
    folder = Path(names[0]).expanduser() if own else shipped_tasks()
    categories = names if names and not own else None
    return Suite(
        [load_tasks("test", per_category, seed + trial, categories, folder) for trial in range(trials)],
        folder.resolve().name if own else None,
        digest([file.model_dump(mode="json") for file in read_task_folder(folder) if file.split == "test"]),
    )


def plan_attempts(policies: Sequence[Policy], suite: Suite) -> list[Attempt]:
    """Every policy plays every task, but random draws take turns on tasks that the edit is not aimed at.

    Attempts at one task are neighbours, so they share its prompt in the engine.
    """
    longest = max(task.max_steps for tasks in suite.trials for task in tasks)
    for policy in policies:
        if policy.edit and not any(map(policy.edit_at, range(longest))):
            raise ValueError(
                f"No task reaches edit_steps={policy.steps}. Give steps from 0 to {longest - 1}."
            )
    draws = 1 + max(policy.draw or 0 for policy in policies)
    return [
        Attempt(policy, task, trial)
        for trial, tasks in enumerate(suite.trials)
        for number, task in enumerate(tasks)
        for policy in policies
        if policy.draw in (None, number % draws) or task.category == AIMED_AT
    ]


def run_benchmark(run: Run, agent: Agent, policies: Sequence[Policy], suite: Suite) -> pd.DataFrame:
    """Plays what is not stored yet. Returns the run's whole table of episodes, which it also writes."""
    shards, conditions = run.shards(stored.TABLE), _conditions(run, agent, suite)

    def key(policy: Policy) -> Row:
        described = {"policy": policy.name, "prompt": policy.prompt.digest, "edit": dict(policy.recipe)}
        return described | {"conditions": conditions}

    keys = {digest(key(policy)): key(policy) for policy in policies}
    done = {(setting, stored.unit(row)) for setting in keys for row in shards.rows(keys[setting])}
    planned = plan_attempts(policies, suite)
    missing = [each for each in planned if (digest(key(each.policy)), each.unit) not in done]
    print(f"Episodes planned: {len(planned)}. Already stored: {len(planned) - len(missing)}.")
    hashes = [{task.id: task.digest for task in tasks} for tasks in suite.trials]
    run.record("browser/benchmark", {**agent.lab.facts, "tasks": hashes})
    try:
        if missing:
            with Shop() as shop, Browser() as browser:
                for batch in progress(missing, TABS, "episodes"):
                    by_setting = defaultdict(list)
                    for attempt, row in zip(batch, _play(run, agent, browser, shop, batch), strict=True):
                        by_setting[digest(key(attempt.policy))].append(_names(attempt, conditions) | row)
                    for setting, rows in by_setting.items():
                        shards.add(keys[setting], rows)
    finally:
        table = run.write_table(stored.TABLE, lambda: stored.episode_table(shards))
        stored.write_trajectories(run.folder, shards, keys)
    return table


def _conditions(run: Run, agent: Agent, suite: Suite) -> Row:
    """What an arm must share with the baseline that it is compared with."""
    return {
        "method": METHOD,
        **agent.lab.identity,
        "sae": agent.lab.dictionary().digest if agent.lab.dictionaries else None,
        "prompt": load_prompt().digest,
        "tasks": suite.name,
        "task_files": suite.files,
        "temperature": float(agent.temperature),
        "free_text": agent.free_text,
        "seed": run.seed,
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
    return [_result(agent, episode, logs[number]) for number, episode in enumerate(played)]


def _described(policy: Policy) -> list[Row]:
    assert policy.edit is not None
    [part] = policy.edit.parts
    sign = -1 if policy.name == "wrong-sign" else 1
    doses = (
        None if policy.name == "noise" else {key: sign * dose for key, dose in policy.recipe["doses"].items()}
    )
    shared = {name: policy.recipe[name] for name in ("layer", "units", "positions")}
    return [{"source": policy.name, "doses": doses, "norm": round(float(part.vector.norm()), 2), **shared}]


def _names(attempt: Attempt, conditions: Row) -> Row:
    unusual = {
        name: conditions[name] for name in ("tasks", "temperature", "free_text", "seed") if conditions[name]
    }
    listed = ", ".join(f"{name}={value}" for name, value in {**attempt.policy.departures, **unusual}.items())
    return {
        "suite": (conditions["tasks"] or "shop") + ("-free-text" if conditions["free_text"] else ""),
        "task": attempt.task.id,
        "task_hash": attempt.task.digest,
        "category": attempt.task.category,
        "goal": attempt.task.goal,
        "arm": attempt.policy.name + (f" ({listed})" if listed else ""),
        "draw": attempt.policy.draw,
        "trial": attempt.trial,
    }


def _result(agent: Agent, episode: Episode, log: list[Row]) -> Row:
    for step, action, outcome in zip(log, episode.actions, episode.outcomes, strict=True):
        step |= {"action": action and str(action), "executed": outcome.executed, "outcome": outcome.message}
    return {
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
