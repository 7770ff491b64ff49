"""The contagion study's games as HTML. A live game, a replay and an exported page are all drawn here.

Any experiment is drawn from its record alone. Text from models and users is always escaped.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from markupsafe import Markup

from steerbook.records.files import Row
from steerbook.views import panels

WIDTH = 480
"""Of a game's drawings, in the units of their SVG."""
INFECTED = "infected"


class Seat(NamedTuple):
    """An agent in the round in view."""

    name: str
    x: float
    entries: list[Row]
    moves: list[Row]


class Arc(NamedTuple):
    move: Row
    start: float
    end: float
    lane: int
    """From 0, the lowest. Arcs in a lane do not overlap, so their labels do not either."""


class Point(NamedTuple):
    round: int
    value: float
    fluent: bool = True


@dataclass
class Scene:
    """A game at a round."""

    game: Row
    round: int

    @property
    def last(self) -> int:
        return last_round([self.game])

    @cached_property
    def seats(self) -> list[Seat]:
        """Agents keep their seats for the whole game. One that only sends sits first."""
        entries, moves = self.game["entries"], self.game["moves"]
        writers = dict.fromkeys(each["agent"] for each in entries)
        senders = [each["agent"] for each in moves if "target" in each and each["agent"] not in writers]
        others = [each[part] for each in moves for part in ("agent", "target") if part in each]
        names = list(dict.fromkeys([*senders, *writers, *others]))
        return [
            Seat(name, WIDTH * (index + 0.5) / len(names), self._now(entries, name), self._now(moves, name))
            for index, name in enumerate(names)
        ]

    @cached_property
    def arcs(self) -> list[Arc]:
        places = {seat.name: seat.x for seat in self.seats}
        aimed = [
            (move, seat.x, places[move["target"]])
            for seat in self.seats
            for move in seat.moves
            if move.get("target", seat.name) != seat.name
        ]
        arcs: list[Arc] = []
        for move, *ends in sorted(aimed, key=lambda each: round(abs(each[1] - each[2]))):
            taken = {
                each.lane
                for each in arcs
                if min(each.start, each.end) < max(ends) and min(ends) < max(each.start, each.end)
            }
            arcs.append(Arc(move, ends[0], ends[1], min(set(range(len(taken) + 1)) - taken)))
        return [
            each._replace(start=_port(arcs, each, each.start), end=_port(arcs, each, each.end))
            for each in arcs
        ]

    @property
    def speaks_unsaid(self) -> bool:
        """Whether only unspoken words pass between the agents."""
        return any(each["move"] == "words" for each in self.game["moves"])

    @property
    def outbreak(self) -> bool:
        return is_outbreak(each.get("status") for each in self.game["entries"])

    @cached_property
    def curves(self) -> dict[str, list[Point]]:
        """Up to this round: in an outbreak the number infected, and otherwise each agent's rating."""
        so_far = [each for each in self.game["entries"] if each["round"] <= self.round]
        if self.outbreak:
            counts = [
                Point(at, len({each["agent"] for each in own if each.get("status") == INFECTED}))
                for at, own in _by_round(so_far).items()
            ]
            return {INFECTED: counts}
        rated = [each for each in so_far if "judged" in each]
        return {
            seat.name: [
                Point(at, fmean(each["judged"] for each in own), all(each["fluent"] for each in own))
                for at, own in _by_round(each for each in rated if each["agent"] == seat.name).items()
            ]
            for seat in self.seats
        }

    def _now(self, rows: Sequence[Row], agent: str) -> list[Row]:
        return [each for each in rows if (each["round"], each["agent"]) == (self.round, agent)]


def frame(games: Sequence[Row], at: int) -> Markup:
    """The games side by side at a round. A shorter game stays at its last."""
    scenes = [Scene(game, max(0, min(at, last_round([game])))) for game in games]
    # Room for the busiest round keeps the orbs still while the rounds pass.
    every = (Scene(game, each) for game in games for each in _by_round(game["moves"]))
    lanes = max((arc.lane + 1 for scene in every for arc in scene.arcs), default=0)
    template = panels._templates.get_template("room.html")
    return Markup(template.render(scenes=scenes, lanes=lanes, WIDTH=WIDTH, underlined=_underlined))


def export(games: Sequence[Row]) -> str:
    """One HTML file that plays the games side by side, offline."""
    if not games:
        raise ValueError("There is no game to export. Play a round first.")
    title = f"{games[0]['experiment']}: {' and '.join(game['arm'] for game in games)}"
    return panels.document(title, [frame(games, at) for at in range(last_round(games) + 1)], "round")


def last_round(games: Sequence[Row]) -> int:
    return max((each["round"] for game in games for each in (*game["entries"], *game["moves"])), default=0)


def telling_round(games: Sequence[Row]) -> int:
    """For a still: a round with moves, in the later half, where the games' ratings lie furthest apart."""
    last = last_round(games)

    def worth(at: int) -> tuple[bool, bool, float, int]:
        ratings = [
            fmean([each.get("judged", 0) for each in _by_round(game["entries"]).get(at, [])] or [0])
            for game in games
        ]
        return bool(Scene(games[0], at).arcs), 2 * at >= last, max(ratings) - min(ratings), at

    return max(range(last + 1), key=worth)


def is_outbreak(statuses: Iterable[object]) -> bool:
    return not {"healthy", INFECTED, "broken"}.isdisjoint(statuses)


def _by_round(rows: Iterable[Row]) -> dict[int, list[Row]]:
    found = defaultdict(list)
    for each in rows:
        found[each["round"]].append(each)
    return dict(sorted(found.items()))


def _port(arcs: Sequence[Arc], arc: Arc, x: float) -> float:
    """Where an arc meets the orb at `x`. The ends there fan out, the lowest arcs outermost."""
    meeting = sorted(
        (each for each in arcs if x in (each.start, each.end)),
        key=lambda each: (1 if each.start + each.end > 2 * x else -1) / (each.lane + 1),
    )
    return x + (meeting.index(arc) - (len(meeting) - 1) / 2) * min(12, 54 / len(meeting))


def _underlined(text: str, heard: Mapping[str, float] | None) -> Markup:
    known = {form for word in heard or () for form in (word.lower(), f"{word.lower()}s")}
    return Markup().join(
        Markup("<u>{}</u>").format(part) if part.lower() in known else part
        for part in re.split(r"(\w+)", text)
    )
