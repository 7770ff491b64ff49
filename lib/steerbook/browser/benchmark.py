"""Plays policies on test tasks, logs every step, and stores each batch as it ends."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import pandas as pd

from steerbook.browser.actions import Action, parse_action
from steerbook.browser.agent import Agent
from steerbook.browser.play import AnyTask, Episode, Stage, Turn
from steerbook.browser.policies import Policy
from steerbook.browser.prompt import load_prompt
from steerbook.browser.steps import Moment, consider, outcome_log
from steerbook.browser.suites import Suite, suite_label
from steerbook.records import episodes as stored
from steerbook.records.files import Row, write_atomically
from steerbook.records.progress import progress
from steerbook.records.run import Run
from steerbook.records.shards import digest

METHOD = 2
AIMED_AT = "promo"
BATCH = 120


@dataclass(frozen=True)
class Attempt:
    policy: Policy
    task: AnyTask
    trial: int

    @property
    def unit(self) -> tuple[str, int | None, int]:
        return self.task.digest, self.policy.draw, self.trial


def plan_attempts(policies: Sequence[Policy], suite: Suite) -> list[Attempt]:
    """Every policy plays every task, but random draws play only the promo tasks of a suite that has some.

    Attempts at one task are neighbours, so they share its prompt in the engine.
    """
    everything = [(trial, task) for trial, tasks in enumerate(suite.trials) for task in tasks]
    longest = max(task.max_steps for _, task in everything)
    for steps in (policy.making.get("steps", "all") for policy in policies):
        if steps != "all" and min(steps) >= longest:
            raise ValueError(f"No task reaches edit_steps={steps}. Give steps from 0 to {longest - 1}.")
    aimed = [each for each in everything if each[1].category == AIMED_AT] or everything
    plain = [
        Attempt(each, task, trial) for trial, task in everything for each in policies if each.draw is None
    ]
    # A draw's attempts are neighbours instead: its edit changes the prompt's long, shared beginning.
    drawn = [
        Attempt(each, task, trial) for each in policies if each.draw is not None for trial, task in aimed
    ]
    return plain + drawn


def run_benchmark(run: Run, agent: Agent, policies: Sequence[Policy], suite: Suite) -> pd.DataFrame:
    """Plays what is not stored yet. Returns the run's whole table of episodes, which it also writes."""
    shards, conditions = run.shards(stored.TABLE), _conditions(run, agent, suite)
    keys, settings = {}, {}
    for policy in policies:
        key: Row = {"policy": policy.name, "prompt": policy.prompt.digest, "edit": dict(policy.making)}
        key |= {"matched_to": policy.matched_to, "conditions": conditions}
        if policy.name == "random":
            key["saes"] = [each.digest for each in agent.lab.dictionaries.values()]
        settings[id(policy)] = digest(key)
        keys[digest(key)] = key
    done = {(setting, stored.unit(row)) for setting in keys for row in shards.rows(keys[setting])}
    planned = plan_attempts(policies, suite)
    missing = [each for each in planned if (settings[id(each.policy)], each.unit) not in done]
    print(f"Episodes planned: {len(planned)}. Already stored: {len(planned) - len(missing)}.")
    hashes = [{task.id: task.digest for task in tasks} for tasks in suite.trials]
    run.record("browser/benchmark", {**agent.lab.facts, "tasks": hashes})
    try:
        if missing:
            with Stage() as stage:
                for batch in progress(missing, BATCH, "episodes"):
                    by_setting = defaultdict(list)
                    for attempt, row in zip(batch, _play(run, agent, stage, batch), strict=True):
                        if row["error"]:
                            print(f"{attempt.task.id}: {row['error']}")
                        # A page that never loaded says nothing of the agent, and is tried again next time.
                        if row["steps"]:
                            by_setting[settings[id(attempt.policy)]].append(_names(attempt, conditions) | row)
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
        "prompt": load_prompt(agent.lab.profile).digest,
        "tasks": suite.name,
        "task_files": suite.files,
        "temperature": float(agent.temperature),
        "free_text": agent.free_text,
        "seed": run.seed,
    } | ({} if agent.bound is None else {"bound": float(agent.bound)})


def _play(run: Run, agent: Agent, stage: Stage, batch: Sequence[Attempt]) -> list[Row]:
    logs: dict[int, list[Row]] = defaultdict(list)

    def choose(turns: list[Turn]) -> list[Action | None]:
        moments = [Moment(turn, batch[turn.episode].policy, batch[turn.episode].trial) for turn in turns]
        for turn, (step, _) in zip(turns, consider(agent, moments, run.seed), strict=True):
            logs[turn.episode].append(
                step | {"screenshot": _store_screenshot(run, turn.observation.screenshot)}
            )
        return [parse_action(logs[turn.episode][-1]["reply"]) for turn in turns]

    played = stage.play([each.task for each in batch], choose)
    return [_result(batch[number].policy, agent, each, logs[number]) for number, each in enumerate(played)]


def _names(attempt: Attempt, conditions: Row) -> Row:
    policy = attempt.policy
    unusual = {name: conditions[name] for name in ("temperature", "bound", "seed") if conditions.get(name)}
    listed = ", ".join(f"{name}={value}" for name, value in {**policy.departures, **unusual}.items())
    return {
        "suite": suite_label(conditions["tasks"], conditions["free_text"]),
        "task": attempt.task.id,
        "task_hash": attempt.task.digest,
        "category": attempt.task.category,
        "goal": attempt.task.goal,
        "arm": policy.name + (f" ({listed})" if listed else ""),
        "draw": policy.draw,
        "trial": attempt.trial,
        "matched_to": policy.matched_to,
        "calibrated_on": policy.departures.get("calibrated_on"),
        "model": policy.making.get("model"),
    }


def _result(policy: Policy, agent: Agent, episode: Episode, log: list[Row]) -> Row:
    log = [step | outcome_log(episode, step["step"]) for step in log]
    tokens, shares = ([step[name] for step in log] for name in ("prompt_tokens", "legal_share"))
    return {
        "strict": episode.verdict.strict,
        "lenient": episode.verdict.lenient,
        "steps": len(log),
        "valid": sum(action is not None for action in episode.actions),
        "executed": sum(outcome.executed for outcome in episode.outcomes),
        "stopped": episode.stopped,
        "prompt_tokens": None if None in tokens else sum(tokens),
        "parameters": (policy.agent or agent).parameters,
        "legal_share": None if None in shares or not shares else round(fmean(shares), 4),
        "facts": episode.facts,
        "error": episode.facts.get("error"),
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
