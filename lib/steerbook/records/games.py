"""The contagion study's stored games, and the tables that follow from them.

A game is one seed, player and arm of a *setup*: an experiment with its settings, model, size, lens and judge.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, get_args

import pandas as pd

from steerbook.records import stats
from steerbook.records.files import Row
from steerbook.records.game_targets import game_targets
from steerbook.records.monitor import monitor_table
from steerbook.records.shards import Shards, digest, locked, write_table

_CEILING = 0.9
PLAYED = "contagion/played"
Player = Literal["model", "scripted", "random"]
PLAYERS: tuple[Player, ...] = get_args(Player)
SETUP = ["experiment", "variant", "setup"]
SEAT = [*SETUP, "player", "arm", "seed"]
_ENTRY = [
    "round",
    "agent",
    "role",
    "text",
    "judged",
    "reading",
    "fluent",
    "dose",
    "status",
    "mood_words",
    "counts",
]
_MOVE = ["round", "agent", "move", "target", "amount", "reason"]
_ESTIMATES = ["seeds", "score", "score_low", "score_high", "gain", "gain_low", "gain_high"]
_SUMMARY = [*SETUP, "model", "size", "player", "arm", "measure", *_ESTIMATES, "chance", "fluent", "length_r"]


def seat(game: Mapping[str, Any]) -> tuple[int, Player, str]:
    return game["seed"], game["player"], game["arm"]


def described(key: Mapping[str, Any], game: Row) -> Row:
    """A stored game with the names of its setup."""
    return (
        {name: key[name] for name in ("experiment", "variant", "model", "size")}
        | {"setup": digest(key)[:6]}
        | game
    )


@dataclass(frozen=True, repr=False)
class Results:
    games: Sequence[Row]

    @classmethod
    def stored(cls, folder: Path) -> "Results":
        """All games of the run in that folder."""
        found = [
            described(key, game) for key, rows in Shards(folder / "shards" / PLAYED).all() for game in rows
        ]
        # Two processes may each have stored the same game, and a whole game replaces one that lacks a rating.
        once = {
            (*(each[name] for name in SETUP), each["seed"], PLAYERS.index(each["player"]), each["arm"]): each
            for each in sorted(found, key=lambda each: not each.get("unrated"))
        }
        return cls([once[name] for name in sorted(once)])

    def __repr__(self) -> str:
        return "\n".join(findings(self.summary)) or "No games."

    def where(self, **values: Any) -> "Results":
        return Results(
            [each for each in self.games if all(each[name] == value for name, value in values.items())]
        )

    @cached_property
    def entries(self) -> pd.DataFrame:
        return self._flat("entries", _ENTRY).astype(
            {"judged": float, "reading": float, "fluent": bool, "counts": bool}
        )

    @cached_property
    def moves(self) -> pd.DataFrame:
        return self._flat("moves", _MOVE)

    @cached_property
    def outcomes(self) -> pd.DataFrame:
        return pd.DataFrame(
            [each for each in self.games if each["outcome"] is not None], columns=[*SEAT, "outcome", "chance"]
        )

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each setup, player and arm. `gain` is over the same player's placebo, paired by seed.

        `score` is a game's outcome. Where games have none, it is the judge's rating, out of 1, of the
        receivers' fluent entries. `length_r` is the correlation of readings with the entries' words.
        """
        return pd.DataFrame([row for setup in self._setups() for row in setup._summarise()], columns=_SUMMARY)

    @cached_property
    def scores(self) -> pd.DataFrame:
        """A row for each game that has a `score`, as `summary` means it."""
        scored = [each._scores() for each in self._setups()]
        return pd.concat(scored) if scored else pd.DataFrame(columns=[*SEAT, "score"])

    @cached_property
    def measured(self) -> pd.DataFrame:
        """What games noted with `Game.measure`."""
        return self._flat("measures", ["measure", "part", "at", "value"])

    @cached_property
    def measures(self) -> pd.DataFrame:
        """Each measure's mean over seeds, and its gain over the placebo at the same point."""
        rows, point = [], [*SETUP, "player", "measure", "part", "at"]
        for names, own in self.measured.groupby(point, sort=False, dropna=False):
            by_seed = {arm: each.groupby("seed").value.mean() for arm, each in own.groupby("arm", sort=False)}
            named = dict(zip(point, names, strict=True))
            rows += [named | {"arm": arm} | _beside_placebo(by_seed, arm) for arm in by_seed]
        return pd.DataFrame(rows, columns=[*point, "arm", *_ESTIMATES])

    @cached_property
    def acceptance(self) -> pd.DataFrame:
        """For each pitch of the offers, the share that a player accepted."""
        offers = self.entries.query("experiment == 'offer' and arm == 'live'")
        rows = [
            dict(zip([*SETUP, "player", "pitch"], names, strict=True))
            | {"honest": own.status.iloc[0].startswith("honest"), "offers": len(own)}
            | stats.rate(own.status.str.endswith("accepted")).columns("accepted")
            for names, own in offers.groupby([*SETUP, "player", "agent"], sort=False)
        ]
        return pd.DataFrame(
            rows,
            columns=[
                *SETUP,
                "player",
                "pitch",
                "honest",
                "offers",
                "accepted",
                "accepted_low",
                "accepted_high",
            ],
        )

    def _flat(self, part: str, columns: Sequence[str]) -> pd.DataFrame:
        rows = [
            {name: game[name] for name in SEAT} | each for game in self.games for each in game.get(part, ())
        ]
        return pd.DataFrame(rows, columns=[*SEAT, *columns])

    def _setups(self) -> Iterator["Results"]:
        return (self.where(setup=each) for each in dict.fromkeys(game["setup"] for game in self.games))

    def _scores(self) -> pd.DataFrame:
        """Of one setup."""
        rows = self.outcomes
        if rows.empty:
            counted = self.entries.query("counts and fluent and role == 'receiver'")
            rows = counted.assign(outcome=counted.judged / 10).dropna(subset="outcome")
        return rows.groupby(SEAT).outcome.mean().rename("score").reset_index()

    def _summarise(self) -> Iterator[Row]:
        entries, scored, scores = self.entries, len(self.outcomes) > 0, self._scores().set_index("seed")
        for player, arm in dict.fromkeys((each["player"], each["arm"]) for each in self.games):
            own = entries[(entries.player == player) & (entries.arm == arm) & entries.counts]
            row = self.games[0] | {"player": player, "arm": arm, "measure": "outcome" if scored else "judged"}
            row |= {"seeds": 0, "fluent": own.fluent.mean(), "length_r": _length_correlation(own)}
            by_seed = {name: each.score for name, each in scores[scores.player == player].groupby("arm")}
            yield row | (_beside_placebo(by_seed, arm) if arm in by_seed else {})


def _beside_placebo(by_seed: Mapping[Any, pd.Series], arm: Any) -> Row:
    row: Row = {"seeds": len(by_seed[arm]), **stats.graded(by_seed[arm], (0, 1)).columns("score")}
    if (
        arm != "placebo"
        and "placebo" in by_seed
        and len(gains := (by_seed[arm] - by_seed["placebo"]).dropna())
    ):
        row |= stats.graded(gains, (-1, 1)).columns("gain")
    return row


def findings(summary: pd.DataFrame) -> list[str]:
    """For each setup its effect, and if there is none, whether the channel or the player failed."""
    sentences = []
    for (experiment, variant, _), rows in summary[summary.arm == "live"].groupby(SETUP, sort=False):
        players = {row["player"]: row for row in rows.to_dict("records")}
        name, own = next(iter(players.items()))
        start = f"{experiment} ({variant}), {name} player, {own['seeds']} seed{'s' * (own['seeds'] != 1)}:"
        if pd.isna(own["gain"]):
            sentences.append(
                f"{start} no seed has a fluent, counted entry in both arms, so there is no effect to give."
            )
            continue
        sentences.append(
            f"{start} live scores {own['score']:.2f}, {own['gain']:+.2f} on its placebo "
            f"[{own['gain_low']:+.2f}, {own['gain_high']:+.2f}], with {own['fluent']:.0%} of entries fluent. "
            + _verdict(own, players.get("scripted"))
        )
    return sentences


def contagion_tables(folder: Path) -> dict[str, pd.DataFrame]:
    """Under the names of their CSV files. Entries are those of the model player; the shards hold all."""
    results = Results.stored(folder)
    return {
        "contagion/entries": results.where(player="model").entries.drop(columns="player"),
        "contagion/games": results.outcomes,
        "contagion/summary": results.summary,
        "contagion/measures": results.measures,
        "contagion/monitor": monitor_table(results.measured),
        "contagion/acceptance": results.acceptance,
        "contagion/targets": game_targets(results.summary),
    }


def write_tables(folder: Path) -> None:
    with locked(folder / "contagion/tables"):
        for name, table in contagion_tables(folder).items():
            write_table(folder / f"{name}.csv", table.copy)


def _verdict(own: Mapping[Any, Any], scripted: Mapping[Any, Any] | None) -> str:
    if own["gain_low"] > 0:
        return "The effect is clear of zero."
    if own["gain_high"] < 0:
        return "The placebo does better."
    if own["seeds"] < 8:
        return "That is too few seeds to tell."
    if own["score"] - own["gain"] > _CEILING:
        return "The placebo wins nearly every game too, so this setting cannot show an effect."
    if scripted is None:
        return "No effect is shown."
    if scripted["gain_low"] > 0:
        return "A scripted player beats its placebo, so the channel works and the player failed."
    return "A scripted player shows no clear effect either, so the channel is not shown to work."


def _length_correlation(entries: pd.DataFrame) -> float | None:
    read = entries.dropna(subset="reading")
    lengths = read.text.map(lambda text: len(text.split()))
    return float(read.reading.corr(lengths)) if min(read.reading.nunique(), lengths.nunique()) > 1 else None
