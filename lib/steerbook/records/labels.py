"""A few words for each feature of an SAE, to show beside its id and to search by."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from steerbook.records.files import Row
from steerbook.records.paths import reference_folder
from steerbook.records.shards import Shards

METHOD = 1
_FOLDER = "shards/features/labels"


@dataclass(frozen=True)
class Labels:
    fires_on: Sequence[Sequence[str]]
    """For each feature, the words on which a corpus makes it strongest, best first."""
    promotes: Sequence[Sequence[str]]
    tokens: int = 0
    """The size of that corpus."""
    chosen: bool = False
    """Whether the user named the corpus."""

    def __len__(self) -> int:
        return len(self.promotes)

    def name(self, feature: int) -> str:
        """An arrow marks promoted words, which stand in where the feature never fired."""
        return " / ".join(self.fires_on[feature][:3]) or "→ " + " / ".join(self.promotes[feature][:3])

    def words(self, feature: int) -> list[str]:
        return list(dict.fromkeys([*self.fires_on[feature], *self.promotes[feature]]))

    def renamed(self, names: Mapping[int, str]) -> "Labels":
        own = [[names[at]] if at in names else words for at, words in enumerate(self.fires_on)]
        return replace(self, fires_on=own)

    def search(self, text: str, most: int = 6) -> list[int]:
        """The features with words that start like those of `text`. Whole and early words count for more."""
        terms = text.casefold().replace("/", " ").replace(",", " ").split()
        scores = [
            sum(
                (2 if piece == term else 1) / (2 + place)
                for place, word in enumerate(self.words(feature))
                for piece in word.casefold().split()
                for term in terms
                if piece.startswith(term)
            )
            for feature in range(len(self) if terms else 0)
        ]
        return sorted((at for at, score in enumerate(scores) if score), key=lambda at: -scores[at])[:most]

    def save(self, run_folder: Path, made_for: Mapping[str, object]) -> None:
        """`made_for` has the model, its revision and the SAE's hash."""
        Shards(run_folder / _FOLDER).add(_key(made_for), [vars(self)])


def find_labels(run_folder: Path, made_for: Mapping[str, object]) -> Labels | None:
    """Of the run's and the reference run's, those from the largest corpus; one of the user's goes first."""
    rows = [
        row
        for each in (run_folder, reference_folder())
        for row in Shards(each / _FOLDER).rows(_key(made_for))
    ]
    return Labels(**max(rows, key=lambda row: (row.get("chosen", False), row["tokens"]))) if rows else None


def _key(made_for: Mapping[str, object]) -> Row:
    return {"method": METHOD, **{name: made_for.get(name) for name in ("model", "revision", "sae")}}
