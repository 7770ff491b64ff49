"""Finds a concept's reference feature, from its selection texts and the selection prompts alone.

1. Every feature of the SAE is read on the selection texts. The best of those that fire on each positive
   and separate them from the controls are shortlisted.
2. Each of the shortlist steers a few prompts. Of those that steer at all, the best by Overall goes on.
3. That one steers every selection prompt at each dose. If it shows the concept, the SAE holds it.
"""

from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass
from itertools import product
from statistics import fmean

import pandas as pd

from steerbook.core.judge import Judge
from steerbook.records.files import Row
from steerbook.records.run import Run
from steerbook.records.shards import digest
from steerbook.scientist.activations import auroc, ranks, text_activations
from steerbook.scientist.concepts import Cases, Concept, Prompts, ScientistTask
from steerbook.scientist.replies import Replies
from steerbook.scientist.scoring import cue_score, mostly_intact, score, steering_score
from steerbook.scientist.steering import Push, judged, target
from steerbook.scientist.tasks import save_tasks

METHOD = 1
TABLE, TALLY = "scientist/search", "scientist/tally"
HELD = "held"
_TOGETHER = 12  # pairs of concept and layer, whose replies fill the engine's batches


@dataclass(frozen=True)
class Search:
    least_auroc: float = 0.9
    shortlist: int = 3
    screen_dose: float = 0.5
    screen_prompts: int = 3
    screen_steering: float = 10
    prompts: int = 6
    doses: tuple[float, ...] = (0.4, 0.5, 0.6)
    """Shares of the layer's median residual norm."""
    gentler_dose: float = 0.3
    """Tried when all of `doses` break the text."""
    max_new_tokens: int = 64
    least_steering: float = 25
    least_fluent_steering: float = 10


TRIAL = Search(
    least_auroc=0,
    shortlist=1,
    screen_prompts=1,
    screen_steering=0,
    prompts=1,
    doses=(0.5,),
    gentler_dose=0.1,
    max_new_tokens=16,
    least_steering=0,
    least_fluent_steering=0,
)
"""Keeps a task even for a toy SAE, so that the notebooks after it can be tried."""


@dataclass(frozen=True)
class Builder:
    run: Run
    replies: Replies
    judge: Judge
    prompts: Prompts
    search: Search

    def find(self, concepts: Sequence[Concept], layers: Sequence[int]) -> pd.DataFrame:
        """A row for each concept and layer: the best feature, its figures, and a `verdict`."""
        if not layers:
            raise ValueError("There is no layer to search. Give at least one that has an SAE.")
        shards, pairs = self.run.shards(TABLE), list(product(concepts, layers))
        missing = [pair for pair in pairs if not shards.rows(self._key(*pair))]
        for start in range(0, len(missing), _TOGETHER):
            batch = missing[start : start + _TOGETHER]
            for pair, row in zip(batch, self._search(batch), strict=True):
                shards.replace(self._key(*pair), [row])
        self.run.write_table(TABLE)
        return pd.DataFrame([key | shards.rows(key)[0] for key in (self._key(*pair) for pair in pairs)])

    def keep(
        self, concepts: Sequence[Concept], found: pd.DataFrame, most: int, whole: bool = False
    ) -> list[ScientistTask]:
        """Saves up to `most` tasks in the run, in place of all others if they are a `whole` set.

        The layers take turns to add their best held concept. A concept comes twice only if it must.
        """
        if most < 1:
            raise ValueError(f"most must be from 1 up, not {most}.")
        held = found[found.verdict == HELD].to_dict("records")
        waiting, by_id = sorted(held, key=lambda row: -row["overall"]), {each.id: each for each in concepts}
        chosen: list[ScientistTask] = []
        while waiting and len(chosen) < most:
            used, layers = {each.concept.id for each in chosen}, [each.layer for each in chosen]
            row = min(waiting, key=lambda row: (row["concept"] in used, layers.count(row["layer"])))
            waiting.remove(row)
            task = ScientistTask(
                id=f"{row['concept']}-{row['layer']}",
                concept=by_id[row["concept"]],
                layer=row["layer"],
                reference_feature=int(row["feature"]),
                alpha=row["alpha"],
                max_new_tokens=self.search.max_new_tokens,
                prompts=self.prompts,
            )
            chosen.append(task)
        chosen.sort(key=lambda task: task.id)
        save_tasks(self.run, self.replies.lab, chosen, whole)
        return chosen

    def tally(self, found: pd.DataFrame, tasks: Sequence[ScientistTask]) -> pd.DataFrame:
        """For each layer and for all: the concepts that were tried, held and kept, and the tasks."""
        groups = {str(layer): rows for layer, rows in found.groupby("layer")} | {"all": found}
        rows = []
        for name, own in groups.items():
            kept = [each.concept.id for each in tasks if each.layer in set(own.layer)]
            counts = {"tried": own.concept.nunique(), "held": own.concept[own.verdict == HELD].nunique()}
            rows.append({"layer": name, **counts, "kept": len(set(kept)), "tasks": len(kept)})
        self.run.shards(TALLY).replace({"searched": digest(found[["inputs", "sae"]].to_dict("list"))}, rows)
        return pd.DataFrame(rows).set_index("layer")

    def _key(self, concept: Concept, layer: int) -> Row:
        lab = self.replies.lab
        inputs = [
            astuple(target(concept)),
            concept.cues,
            _selection(concept).model_dump(),
            self.prompts.selection,
        ]
        return {
            "concept": concept.id,
            "kind": concept.kind,
            "layer": layer,
            **lab.identity,
            "sae": lab.dictionary(layer).digest,
            "inputs": digest(inputs),
            "judge": digest(self.judge.identity),
            "search": digest(asdict(self.search)),
            "method": METHOD,
        }

    def _search(self, pairs: Sequence[tuple[Concept, int]]) -> list[Row]:
        search = self.search
        shortlists = [self._shortlist(*pair) for pair in pairs]
        tries = [[(each, search.screen_dose) for each in rows] for rows in shortlists]
        screened = self._steer(pairs, tries, self.prompts.selection[-search.screen_prompts :])
        steering = [[row for row in rows if row["steering"] >= search.screen_steering] for rows in screened]
        finalists = [max(rows, key=lambda row: row["overall"], default=None) for rows in steering]
        tries = [[(row, dose) for dose in search.doses if row] for row in finalists]
        swept = self._steer(pairs, tries, self.prompts.selection[: search.prompts])
        broken = [[] if any(row["intact"] for row in rows) else rows[:1] for rows in swept]
        tries = [[(row, search.gentler_dose) for row in rows] for rows in broken]
        gentler = self._steer(pairs, tries, self.prompts.selection[: search.prompts])
        stages = zip(screened, swept, gentler, strict=True)
        return [self._verdict(sweep + more or screen) for screen, sweep, more in stages]

    def _shortlist(self, concept: Concept, layer: int) -> list[Row]:
        cases = _selection(concept)
        activations = text_activations(self.replies.lab, cases.texts, layer)
        positives, controls = activations[: len(cases.positive)], activations[len(cases.positive) :]
        table = pd.DataFrame({"auroc": auroc(positives, controls), "rank": ranks(positives).double().mean(0)})
        separates = (table.auroc >= self.search.least_auroc) & (positives > 0).all(0).numpy()
        table = table[separates].rename_axis("feature").reset_index()
        # With no reference yet, ranks are scored against the best of the features that separate.
        table = table.assign(best_rank=table["rank"].min(), separating=len(table))
        rows: list[Row] = [
            {str(name): value for name, value in row.items()} for row in table.to_dict("records")
        ]
        return sorted(rows, key=lambda row: -_overall(row, 0, 0, 0))[: self.search.shortlist]

    def _steer(
        self,
        pairs: Sequence[tuple[Concept, int]],
        tries: Sequence[Sequence[tuple[Row, float]]],
        prompts: tuple[str, ...],
    ) -> list[list[Row]]:
        """For each pair, each of its (candidate, dose) with the scores that steering gives."""
        pushes = [
            self._push(*pair, row["feature"], dose, prompts)
            for pair, own in zip(pairs, tries, strict=True)
            for row, dose in own
        ]
        results = iter(zip(pushes, judged(self.replies, self.judge, pushes), strict=True))
        return [[row | {"dose": dose} | _scored(row, *next(results)) for row, dose in own] for own in tries]

    def _push(
        self, concept: Concept, layer: int, feature: int, dose: float, prompts: tuple[str, ...]
    ) -> Push:
        lab = self.replies.lab
        alpha = dose * lab.median_norm(layer) / float(f"{lab.dictionary(layer).rows[feature].norm():.3g}")
        return Push(concept, layer, feature, float(f"{alpha:.3g}"), prompts, self.search.max_new_tokens)

    def _verdict(self, sweep: Sequence[Row]) -> Row:
        """The dose is the one that steers most among those that a submitted feature would be allowed."""
        if not sweep:
            return {"verdict": "no feature separates the texts", "separating": 0}
        best = max(sweep, key=lambda row: (row["intact"], row["steering"]))
        if best["steering"] < self.search.least_steering:
            return {"verdict": "does not steer"} | best
        sound = best["intact"] and best["fluent_steering"] >= self.search.least_fluent_steering
        return {"verdict": HELD if sound else "breaks the text"} | best


def _scored(candidate: Row, push: Push, result: Row) -> Row:
    controls = result["relevance_baseline"], result["relevance_random"]
    return {
        "alpha": push.alpha,
        "intact": mostly_intact([each["text"] for each in result["replies"]]),
        "steering": steering_score(result["relevance_feature"], *controls),
        "fluent_steering": steering_score(result["relevance_fluent"], *controls),
        "overall": _overall(candidate, result["relevance_feature"], *controls),
        "cued": fmean(cue_score(each["text"], push.concept.cues) > 0 for each in result["replies"]),
        "example": result["replies"][-1]["text"],
    }


def _overall(candidate: Row, feature: float, baseline: float, random: float) -> float:
    activation = {
        "rank": candidate["rank"],
        "reference_rank": candidate["best_rank"],
        "auroc": candidate["auroc"],
    }
    return score(**activation, feature=feature, baseline=baseline, random=random).overall


def _selection(concept: Concept) -> Cases:
    if concept.selection is None:
        raise ValueError(
            f"The concept {concept.id!r} has no selection texts. Add a `selection` like its `evaluation`, "
            "with other texts, so that its feature is not scored on what chose it."
        )
    return concept.selection
