"""The rival that steering must beat: the best of several prompts on the calibration tasks."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

import pandas as pd

from steerbook.browser.decisions import decisions_digest, decisions_of, judge
from steerbook.browser.play import Turn
from steerbook.browser.prompt import AgentPrompt, Example, additions, load_prompt
from steerbook.core.lab import Lab
from steerbook.records.files import read_json, write_atomically
from steerbook.records.paths import reference_folder
from steerbook.records.run import Run
from steerbook.records.shards import Shards

METHOD = 1
FORMAT = 1
FILE = "browser/best_prompt.json"
TABLE = "browser/prompts"


def candidates(lab: Lab, turns: Sequence[Turn]) -> dict[str, AgentPrompt]:
    """The written prompts, and some whose examples come from these turns of the scripted player."""
    plain = load_prompt(lab.profile)
    judged = judge(lab, decisions_of(turns, plain))
    wrong = [turn for turn, row in zip(turns, judged, strict=True) if not row["right"]]
    last_of = {turn.task.id: turn for turn in turns}

    def with_stops(failures: Iterable[Turn]) -> AgentPrompt:
        # Shown failures alone, the model never stops.
        return _shown([each for turn in failures for each in (turn, last_of[turn.task.id])])

    one_each = {turn.task.category: turn for turn in reversed(wrong)}.values()
    first_tasks = {turn.task.category: turn.task.id for turn in reversed(turns)}.values()
    wanted, promo = ([turn for turn in wrong if turn.task.category == name] for name in ("wanted", "promo"))
    written = {name: plain + added for name, added in additions(lab.profile).items()}
    return {
        "plain": plain,
        **written,
        "rules and banners": written["rules"] + additions(lab.profile)["banners"],
        "failures": plain + with_stops(one_each),
        "banner failures": plain + with_stops(promo[:1] + wanted[:2] + promo[1:3]),
        "episodes": plain + _shown([turn for turn in turns if turn.task.id in first_tasks]),
    }


def try_prompts(
    lab: Lab, run: Run, prompts: Mapping[str, AgentPrompt], turns: Sequence[Turn], heat: str
) -> pd.DataFrame:
    """Every decision under every prompt. `heat` names this round of the contest."""
    rows = []
    for name, prompt in prompts.items():
        decisions = decisions_of(turns, prompt)
        key = {"method": METHOD, **lab.identity, "heat": heat, "prompt": name}
        key |= {"decisions": decisions_digest(decisions)}
        stored = run.shards(TABLE).once(key, partial(judge, lab, decisions))
        rows += [key | row for row in stored]
    run.write_table(TABLE)
    return pd.DataFrame(rows)


def shipped_contest(lab: Lab) -> pd.DataFrame | None:
    """The reference run's rows, if they are for this model and prompt."""
    rows = Shards(reference_folder() / "shards" / TABLE).table()
    alike = len(rows) and (rows.revision == lab.identity["revision"]).all() and not lab.profile.agent_prompt
    return rows if alike else None


def ranked(judged: pd.DataFrame) -> list[str]:
    """Prompts by their tasks with every decision right, then by their right decisions."""
    tasks = judged.groupby(["prompt", "task"]).right.all().groupby("prompt").sum()
    scores = pd.DataFrame({"tasks": tasks, "decisions": judged.groupby("prompt").right.sum()})
    return list(scores.sort_values(["tasks", "decisions"], ascending=False, kind="stable").index)


def finalists(judged: pd.DataFrame, count: int) -> list[str]:
    """The best by `ranked`, and the one with most right decisions, since few tasks rank prompts roughly."""
    return list(dict.fromkeys([*ranked(judged)[:count], str(judged.groupby("prompt").right.sum().idxmax())]))


def save_best_prompt(lab: Lab, run: Run, name: str, prompt: AgentPrompt) -> None:
    content = {"format": FORMAT, **lab.model_version, "name": name, "prompt": prompt.model_dump(mode="json")}
    write_atomically(run.folder / FILE, json.dumps(content, indent=1) + "\n")


def load_best_prompt(lab: Lab, run: Run) -> AgentPrompt:
    plain = load_prompt(lab.profile)

    def read(path: Path) -> AgentPrompt:
        return AgentPrompt.model_validate(read_json(path, FORMAT)["prompt"])

    def fits(path: Path) -> bool:
        alike = read(path).actions == plain.actions and read(path).system.startswith(plain.system)
        return alike and lab.model_version.items() <= read_json(path, FORMAT).items()

    if path := run.find(FILE, fits):
        return read(path)
    raise ValueError(
        f"Run {run.run!r} has no best prompt for this model. Run notebooks/browser/prompts.ipynb first, "
        "with the same profile and run."
    )


def _shown(turns: Sequence[Turn]) -> AgentPrompt:
    return AgentPrompt(examples=tuple(Example(**vars(turn.view), reply=turn.right[0]) for turn in turns))
