"""Lists every stored run of the browser agent: those saved as folders, then the benchmark's episodes."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from steerbook.records import episodes, recordings
from steerbook.records.files import Row
from steerbook.records.paths import run_folders
from steerbook.records.recordings import Recording, from_episode, outcome_of, read_recording
from steerbook.records.shards import Shards

FILTERS = ("run", "policy", "category", "outcome")
_COLUMNS = [
    *FILTERS,
    "suite",
    "task",
    "arm",
    "name",
    "folder",
    "setting",
    "conditions",
    "task_hash",
    "draw",
    "trial",
]


class SavedRuns:
    """`folders` are runs' results, by default all of them. Only the list is read until a run is opened."""

    def __init__(self, folders: Sequence[Path] | None = None) -> None:
        self.faults: list[str] = []
        """Why some files are left out."""
        folders = run_folders() if folders is None else folders
        places = (recordings.SAVED, recordings.REPLAYS)
        alone = [row for place in places for folder in folders for row in self._folders(folder, place)]
        tables = [pd.DataFrame(alone, columns=_COLUMNS, dtype=str), *map(self._benchmark, folders)]
        self.table = pd.concat(tables, ignore_index=True).fillna("")

    def matching(self, **wanted: str | None) -> pd.DataFrame:
        """The rows with these values of `FILTERS`. None stands for any."""
        rows = self.table
        for name, value in wanted.items():
            if value is not None and value not in (known := sorted(self.table[name].unique())):
                raise ValueError(f"No saved run has {name}={value!r}. Give one of: {', '.join(known)}.")
            rows = rows if value is None else rows[rows[name] == value]
        return rows

    def same_task(self, index: int) -> pd.DataFrame:
        """The other runs of this row's task, with random draws last."""
        others, row = self.table.drop(index), self.table.iloc[index]
        rows: pd.DataFrame = others[(others.task == row.task) & (others.suite == row.suite)]
        return rows.sort_values("draw", key=lambda draws: draws != "", kind="stable")

    def open(self, index: int) -> Recording:
        row = self.table.iloc[index]
        if not row.setting:
            return read_recording(Path(row.folder))
        recording, shared = self._episode(row), ["folder", "conditions", "task_hash", "trial"]
        alike = self.table[(self.table[shared] == row[shared]).all(axis=1)]
        baselines = [self._episode(each) for _, each in alike[alike.policy == "baseline"][:1].iterrows()]
        return recording.model_copy(update={"trails": [each.as_trail("baseline") for each in baselines]})

    def _episode(self, row: pd.Series) -> Recording:
        folder, unit = Path(row.folder), (row.task_hash, int(row.draw) if row.draw else None, int(row.trial))
        for episode in episodes.stored_episodes(Shards(folder / "shards" / episodes.TABLE), row.setting):
            if episodes.unit(episode) == unit:
                return from_episode(episode | {"arm": row.arm}, folder)
        raise ValueError(
            f"The shard of {row.arm} on {row.task} is gone from {folder}. Run the benchmark again."
        )

    def _folders(self, run_folder: Path, place: str) -> list[Row]:
        rows = []
        for path in sorted((run_folder / place).glob(f"*/{recordings.FILE}")):
            try:
                each = read_recording(path.parent, pictures=False)
            except ValueError as error:
                self.faults.append(str(error))
                continue
            name = path.parent.name if place == recordings.SAVED else ""
            own = {"run": run_folder.name, "outcome": each.outcome, "name": name, "folder": str(path.parent)}
            if any(
                edit.source in (recordings.SLIDERS, recordings.QUEUE)
                for step in each.steps
                for edit in step.edits
            ):
                own["policy"] = each.arm
            rows.append(each.model_dump(include=set(_COLUMNS) - {"draw"}) | own)
        return rows

    def _benchmark(self, run_folder: Path) -> pd.DataFrame:
        path = run_folder / f"{episodes.TABLE}.csv"
        try:
            table = episodes.in_order(pd.read_csv(path, dtype=str, keep_default_na=False))
            outcomes = (
                table["strict"].str.lower().map({"true": True, "false": False, "": None}.get).map(outcome_of)
            )
            return table.assign(run=run_folder.name, outcome=outcomes, name="", folder=str(run_folder))[
                _COLUMNS
            ]
        except FileNotFoundError:
            pass
        except (ValueError, KeyError) as error:
            self.faults.append(f"{path} is damaged ({error}). Run the report to write it again.")
        return pd.DataFrame(columns=_COLUMNS, dtype=str)


def title(row: pd.Series) -> str:
    """One line that tells a row of the table from the others."""
    parts = [row["name"] or row.task, row.arm, row.draw and f"draw {row.draw}", row.outcome]
    parts += [row.trial not in ("", "0") and f"trial {row.trial}", row.suite != "shop" and row.suite]
    return " · ".join(filter(None, [*parts, row.run, "" if row.setting else "with screenshots"]))
