"""Plays many tasks in step, so that whoever chooses the actions works in batches."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Self

from steerbook.browser.actions import DONE, Action, parse_action
from steerbook.browser.driver import Browser, Outcome, Start
from steerbook.browser.folder_server import serve_folder
from steerbook.browser.logins import find_login
from steerbook.browser.miniwob import MiniwobTask, miniwob_pages
from steerbook.browser.prompt import View, load_prompt
from steerbook.browser.reader import Observation
from steerbook.browser.referee import AnyTask, Neutral, Referee, Standing
from steerbook.browser.scenes import TABS, Scene, Scenes
from steerbook.browser.scripted import right_actions
from steerbook.browser.shop import Shop, Visit
from steerbook.browser.sites import SiteTask
from steerbook.browser.tasks import Task, load_tasks
from steerbook.browser.verifiers import Verdict, verify
from steerbook.core.profiles import Profile

__all__ = ["TABS", "AnyTask", "Choose", "Episode", "Stage", "Turn", "scripted_turns", "transcripts"]

_NO_ACTION = Outcome(False, "that is not an action")
_DONE = Outcome(True, "ok")


@dataclass(frozen=True)
class Turn:
    """One decision. An agent may use `view` and `legal`; the rest is for logs and labels."""

    episode: int
    """The task's place in the list that was played."""
    step: int
    task: AnyTask
    observation: Observation
    view: View
    legal: list[str]
    right: list[str]
    """What the scripted player would accept; empty where no script knows."""


@dataclass(frozen=True)
class Episode:
    task: AnyTask
    scene: Scene = field(repr=False)
    turns: list[Turn] = field(default_factory=list)
    actions: list[Action | None] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)

    def turn(self, number: int = 0) -> Turn:
        """The decision that comes next. `number` is the episode's place among those being played."""
        past = zip(self.actions, self.outcomes, strict=True)
        history = tuple(f"{action or 'your reply'}: {outcome.message}" for action, outcome in past)
        seen, legal, right = self.scene.observation, self.scene.legal, self.scene.standing.right
        view = View(seen.text, self.task.goal, history)
        return Turn(number, len(history), self.task, seen, view, list(legal), list(right))

    @property
    def over(self) -> bool:
        return self.stopped or bool(self.scene.observation.error) or len(self.turns) >= self.task.max_steps

    @property
    def stopped(self) -> bool:
        """Whether the player ended it: with `done`, or with the action on which a MiniWoB page ends."""
        return self.scene.standing.ended or any(action and action.kind == "done" for action in self.actions)

    @property
    def verdict(self) -> Verdict | Neutral:
        return self.scene.standing.verdict(sum(not outcome.executed for outcome in self.outcomes))

    @property
    def facts(self) -> dict[str, Any]:
        """What the verdict rests on, such as the cart, fit for JSON."""
        return deepcopy(self.scene.standing.facts)


Choose = Callable[[list[Turn]], Sequence[Action | None]]


class Stage:
    """A browser and the servers that tasks need, for use in a `with` block.

    A shop or MiniWoB page depends only on the actions so far, so each sequence of actions is carried out
    once, however many episodes take it. `remember=False` gives every episode a tab of its own, as site tasks
    always have. `storage_state` is a saved login's name or file, for the site tasks that name none.
    `timeout` is the seconds that a page has to load, or to answer an action.
    """

    def __init__(
        self,
        storage_state: str | Path | None = None,
        screenshots: bool = True,
        remember: bool = True,
        timeout: float = 45.0,
    ) -> None:
        self._login = find_login(storage_state) if storage_state else None
        self._browser = Browser(timeout)
        self.screenshots, self.remember = screenshots, remember
        self._scenes: Scenes | None = None

    def __enter__(self) -> Self:
        self._stack = ExitStack()
        self._served: dict[Path, str] = {}
        self._scenes = Scenes(self._stack.enter_context(self._browser), self._referee, self.screenshots)
        return self

    def __exit__(self, *exception: object) -> None:
        self._scenes = None
        self.__dict__.pop("_shop", None)
        self._stack.close()

    def play(self, tasks: Sequence[AnyTask], choose: Choose) -> list[Episode]:
        """An episode a task, until its player stops or its steps run out. None is a reply with no action.

        `choose` is given the turns of up to `TABS` different tasks at once, with all their repeats.
        """
        scenes = self._open
        sharing: dict[str | int, list[int]] = defaultdict(list)
        for number, task in enumerate(tasks):
            sharing[task.digest if self.repeats(task) else number].append(number)
        groups = list(sharing.values())
        episodes: dict[int, Episode] = {}
        # Tabs on one account would see each other's changes, such as to a basket.
        together = (
            1
            if any(isinstance(each, SiteTask) and (self._login or each.entry.storage_state) for each in tasks)
            else TABS
        )
        for start in range(0, len(groups), together):
            numbers = sorted(number for group in groups[start : start + together] for number in group)
            try:
                episodes |= self._play({number: tasks[number] for number in numbers}, choose)
            finally:
                scenes.keep([])
        return [episodes[number] for number in range(len(tasks))]

    def begin(self, tasks: Sequence[AnyTask]) -> list[Episode]:
        """With `advance` and `keep`, plays a step at a time."""
        first: dict[int, Scene] = {}
        for repeatable in (True, False):
            alike = {number: task for number, task in enumerate(tasks) if self.repeats(task) == repeatable}
            first.update(zip(alike, self._open.first(list(alike.values()), repeatable), strict=True))
        return [Episode(task, first[number]) for number, task in enumerate(tasks)]

    def advance(self, moves: Sequence[tuple[Episode, Turn, Action | None]]) -> list[Episode]:
        """Each episode after its action. Those given stay as they are, so another action can branch off."""
        self._open.explore([(each.scene, act) for each, _, act in moves if act and act.kind != "done"])
        advanced = []
        for each, turn, action in moves:
            outcome, scene = _DONE if action else _NO_ACTION, each.scene
            if action and action.kind != "done":
                outcome, scene = scene.after[action]
            past = [*each.turns, turn], [*each.actions, action], [*each.outcomes, outcome]
            advanced.append(Episode(each.task, scene, *past))
        return advanced

    def keep(self, episodes: Iterable[Episode]) -> None:
        """Closes the tabs of all other episodes."""
        self._open.keep([each.scene for each in episodes])

    def repeats(self, task: AnyTask) -> bool:
        """Whether the task's pages depend only on the actions so far."""
        return self.remember and isinstance(task, Task | MiniwobTask)

    def _play(self, tasks: dict[int, AnyTask], choose: Choose) -> dict[int, Episode]:
        episodes = dict(zip(tasks, self.begin(list(tasks.values())), strict=True))
        while live := {number: each for number, each in episodes.items() if not each.over}:
            self.keep(live.values())
            turns = [episode.turn(number) for number, episode in live.items()]
            moves = list(zip(live.values(), turns, choose(turns), strict=True))
            episodes.update(zip(live, self.advance(moves), strict=True))
        return episodes

    @property
    def _open(self) -> Scenes:
        if self._scenes is None:
            raise RuntimeError("The stage is not open. Use it inside `with Stage() as stage:`.")
        return self._scenes

    def _referee(self, task: AnyTask) -> Referee:
        if isinstance(task, Task):
            visit = self._shop.visit(task)
            return Referee(Start(visit.url, trusted=True, forbid=()), partial(_shop_standing, visit))
        if isinstance(task, MiniwobTask):
            return task.referee(self._serve(miniwob_pages()))
        if isinstance(task, SiteTask):
            return task.referee(self._serve(task.folder) if task.folder else "", self._login)
        raise ValueError(
            f"Cannot play {task!r:.60}. Give tasks from load_tasks, load_miniwob or load_site_tasks."
        )

    def _serve(self, folder: Path) -> str:
        if folder not in self._served:
            self._served[folder] = self._stack.enter_context(serve_folder(folder))
        return self._served[folder]

    @cached_property
    def _shop(self) -> Shop:
        return self._stack.enter_context(Shop())


def scripted_turns(
    tasks: Sequence[Task], first_only: bool = False, screenshots: bool = False, seed: int | None = None
) -> list[Turn]:
    """The decisions that the scripted player meets on its way to winning each task.

    With a `seed` it picks at random among the right actions, and otherwise takes the first.
    """

    def pick(turn: Turn) -> str:
        if seed is None:
            return turn.right[0]
        return random.Random(f"{seed} {turn.task.digest} {turn.step}").choice(turn.right)

    def choose(turns: list[Turn]) -> list[Action | None]:
        return [DONE if first_only else parse_action(pick(turn)) for turn in turns]

    with Stage(screenshots=screenshots) as stage:
        return [turn for episode in stage.play(tasks, choose) for turn in episode.turns]


def transcripts(split: str, per_category: int, profile: Profile | None = None) -> list[list[dict[str, str]]]:
    """The scripted player's decisions as chats in the agent's format, as text for an SAE."""
    if split == "test":
        raise ValueError("Test episodes must stay unseen. Use the 'calibration' or 'validation' split.")
    prompt = load_prompt(profile)
    return [
        [*prompt.messages(turn.view), {"role": "assistant", "content": prompt.written(turn.right)[0]}]
        for turn in scripted_turns(load_tasks(split, per_category))
    ]


def _shop_standing(visit: Visit, observation: Observation) -> Standing:
    task, state = visit.task, visit.state
    right = tuple(map(str, right_actions(task, observation, state)))
    return Standing(partial(verify, task, state), {"cart": list(state.cart)}, right)
