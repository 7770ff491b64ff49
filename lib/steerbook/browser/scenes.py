"""Follows actions through the browser, and remembers where they led on pages that always do the same."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from steerbook.browser.actions import Action, legal_actions
from steerbook.browser.driver import TABS_AT_WORK, Browser, Outcome, Tab
from steerbook.browser.reader import Observation
from steerbook.browser.referee import AnyTask, Referee, Standing

TABS = 24
"""How many different tasks are played at once. Replays may add `TABS_AT_WORK` open tabs."""


@dataclass(frozen=True, eq=False)
class Scene:
    """A task after some actions. Only a `repeatable` one is shared between episodes, or reached again."""

    task: AnyTask
    repeatable: bool
    path: tuple[Action, ...]
    observation: Observation
    legal: tuple[str, ...]
    standing: Standing
    after: dict[Action, tuple[Outcome, "Scene"]] = field(default_factory=dict)


Move = tuple[Scene, Action]


class Scenes:
    def __init__(self, browser: Browser, referee: Callable[[AnyTask], Referee], screenshots: bool) -> None:
        self._browser, self._referee, self._screenshots = browser, referee, screenshots
        self._first: dict[str, Scene] = {}
        self._open_tabs: dict[Tab, Referee] = {}
        self._tab_at: dict[Scene, Tab] = {}

    def first(self, tasks: Sequence[AnyTask], repeatable: bool) -> list[Scene]:
        """The scene in which each task starts."""
        if not repeatable:
            return self._begin(tasks, False)
        new = {task.digest: task for task in tasks if task.digest not in self._first}
        self._first.update(zip(new, self._begin(list(new.values()), True), strict=True))
        return [self._first[task.digest] for task in tasks]

    def explore(self, moves: Sequence[Move]) -> None:
        """Makes the moves that are not in their scene's `after` yet, and enters them there."""
        new = [(scene, action) for scene, action in dict.fromkeys(moves) if action not in scene.after]
        with_tab = {move: self._tab_at.pop(move[0]) for move in new if move[0] in self._tab_at}
        self._make(list(with_tab), list(with_tab.values()), fresh=False)
        forks = [(scene, action) for scene, action in new if action not in scene.after]
        for start in range(0, len(forks), TABS_AT_WORK):
            batch = forks[start : start + TABS_AT_WORK]
            self._make(batch, self._replay([scene for scene, _ in batch]), fresh=True)

    def keep(self, scenes: Sequence[Scene]) -> None:
        """Closes the tabs of all other scenes."""
        self._tab_at = {scene: self._tab_at[scene] for scene in scenes if scene in self._tab_at}
        spare = self._open_tabs.keys() - self._tab_at.values()
        self._browser.close_tabs(list(spare))
        self._open_tabs = {tab: self._open_tabs[tab] for tab in self._tab_at.values()}

    def _open(self, tasks: Sequence[AnyTask]) -> list[Tab]:
        referees = list(map(self._referee, tasks))
        tabs = self._browser.open([referee.start for referee in referees])
        self._open_tabs.update(zip(tabs, referees, strict=True))
        return tabs

    def _replay(self, scenes: Sequence[Scene]) -> list[Tab]:
        # A scene that cannot be reached again must keep its tab. Of the rest, short paths are cheap to redo.
        dearest_first = sorted(self._tab_at, key=lambda scene: (scene.repeatable, -len(scene.path)))
        self.keep(dearest_first[:TABS])
        tabs = self._open([scene.task for scene in scenes])
        for step in range(max(len(scene.path) for scene in scenes)):
            due = {tab: each.path[step] for tab, each in zip(tabs, scenes, strict=True) if each.path[step:]}
            self._browser.act(list(due), list(due.values()))
        for scene, seen in zip(scenes, self._browser.observe(tabs, screenshot=False), strict=True):
            _refuse_dead(scene.task, seen)
            if seen.text != scene.observation.text:
                remedy = "Play it with Stage(remember=False)" if scene.repeatable else "Start it afresh"
                raise RuntimeError(f"The same actions led to different pages of {scene.task.id}. {remedy}.")
        return tabs

    def _begin(self, tasks: Sequence[AnyTask], repeatable: bool) -> list[Scene]:
        tabs = self._open(tasks)
        looks = zip(tabs, tasks, self._browser.observe(tabs, self._screenshots), strict=True)
        return [self._scene(tab, task, repeatable, (), seen) for tab, task, seen in looks]

    def _make(self, moves: Sequence[Move], tabs: Sequence[Tab], fresh: bool) -> None:
        """A page that dies by the machine's fault leaves its move unmade, for a `fresh` tab to try."""
        outcomes = self._browser.act(tabs, [action for _, action in moves])
        observations = self._browser.observe(tabs, self._screenshots)
        for (scene, action), tab, outcome, seen in zip(moves, tabs, outcomes, observations, strict=True):
            if fresh or not seen.error or self._open_tabs[tab].may_hang:
                reached = self._scene(tab, scene.task, scene.repeatable, (*scene.path, action), seen)
                scene.after[action] = outcome, reached

    def _scene(
        self, tab: Tab, task: AnyTask, repeatable: bool, path: tuple[Action, ...], seen: Observation
    ) -> Scene:
        referee = self._open_tabs[tab]
        if not referee.may_hang:
            _refuse_dead(task, seen)
        legal = tuple(map(str, legal_actions(seen, task.goal)))
        scene = Scene(task, repeatable, path, seen, legal, referee.judge(seen))
        self._tab_at[scene] = tab
        return scene


def _refuse_dead(task: AnyTask, seen: Observation) -> None:
    if seen.error:
        raise RuntimeError(
            f"The browser lost the page of {task.id}: {seen.error} "
            "Free some memory or CPU and run again; finished episodes are stored."
        )
