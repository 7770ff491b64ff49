"""What a benchmark's `tasks` parameter can name: the shop, some of its categories, MiniWoB++, or files."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from steerbook.browser.miniwob import KINDS, load_miniwob
from steerbook.browser.play import AnyTask
from steerbook.browser.published import import_tasks
from steerbook.browser.sites import is_site_tasks, load_site_tasks
from steerbook.browser.task_files import read_task_folder
from steerbook.browser.tasks import load_tasks, shipped_tasks
from steerbook.records.paths import own_or_shipped
from steerbook.records.shards import digest

_UNTESTED_SEEDS = 10**6  # MiniWoB++ has no splits, so pages to practise on are drawn from far away


@dataclass(frozen=True)
class Suite:
    trials: Sequence[Sequence[AnyTask]]
    """Drawn pages differ by trial, since a greedy agent would only repeat itself on the same ones."""
    name: str | None
    """None for the shipped shop."""
    files: str
    """A hash of what the task files say, so that results on other tasks are never pooled with these."""


def suite_label(name: str | None, free_text: bool) -> str:
    """What results call a suite of this name."""
    return (name or "shop") + ("-free-text" if free_text else "")


def load_suite(
    chosen: str | Sequence[str] | None, per_category: int, seed: int, trials: int = 1, split: str = "test"
) -> Suite:
    """`chosen` is "miniwob", a file or folder of tasks, shop categories, or None for the shop."""
    if trials < 1:
        raise ValueError(f"trials must be 1 or more, not {trials}.")
    names = [chosen] if isinstance(chosen, str) else list(chosen or [])
    if names == ["miniwob"]:
        first = seed if split == "test" else seed + _UNTESTED_SEEDS
        drawn = [load_miniwob(per_category, first + trial) for trial in range(trials)]
        return Suite(drawn, "miniwob", digest(list(KINDS)))
    own = len(names) == 1 and (Path(names[0]).expanduser().exists() or Path(names[0]).name != names[0])
    path = own_or_shipped(names[0]) if own else shipped_tasks()
    if own and path.suffix.lower() == ".json":
        imported = import_tasks(path)
        return Suite(
            [imported] * trials, f"published-{path.stem}", digest([each.digest for each in imported])
        )
    if own and is_site_tasks(path):
        tasks = load_site_tasks(path)
        # Each site task stands alone under its own hash, so adding one must not replay the rest.
        return Suite([tasks] * trials, _name(path), "")
    categories = names if names and not own else None
    return Suite(
        [load_tasks(split, per_category, seed + trial, categories, path) for trial in range(trials)],
        _name(path) if own else None,
        digest([file.model_dump(mode="json") for file in read_task_folder(path) if file.split == split]),
    )


def _name(path: Path) -> str:
    name = path.resolve().stem if path.is_file() else path.resolve().name
    return f"my-{name}" if name.removesuffix("-free-text") in ("shop", "miniwob") else name
