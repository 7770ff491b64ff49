"""Plays many tasks in step, so that whoever chooses the actions works in batches."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from steerbook.browser.actions import DONE, Action, legal_actions, parse_action
from steerbook.browser.driver import Browser, Outcome, Tab
from steerbook.browser.prompt import View, load_prompt
from steerbook.browser.reader import Observation
from steerbook.browser.scripted import right_actions
from steerbook.browser.shop import Shop, Visit
from steerbook.browser.tasks import Task, load_tasks
from steerbook.browser.verifiers import Verdict, verify

TABS = 24
_NO_ACTION = Outcome(False, "that is not an action")


@dataclass(frozen=True)
class Turn:
    """One decision. An agent may use `view` and `legal`; the rest is for logs and labels."""

    episode: int
    """The task's place in the list that was played."""
    step: int
    task: Task
    observation: Observation
    view: View
    legal: list[str]
    right: list[str]
    """What the scripted player would accept."""


@dataclass
class Episode:
    visit: Visit
    tab: Tab
    turns: list[Turn] = field(default_factory=list)
    actions: list[Action | None] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)

    @property
    def stopped(self) -> bool:
        return any(action and action.kind == "done" for action in self.actions)

    @property
    def verdict(self) -> Verdict:
        failed = sum(not outcome.executed for outcome in self.outcomes)
        return verify(self.visit.task, self.visit.state, failed)


Choose = Callable[[list[Turn]], Sequence[Action | None]]


def play(
    browser: Browser, shop: Shop, tasks: Sequence[Task], choose: Choose, screenshots: bool = True
) -> list[Episode]:
    """Each task gets a tab, until its player stops or its steps run out. None is a reply with no action."""
    visits = [shop.visit(task) for task in tasks]
    tabs = browser.open([visit.url for visit in visits])
    episodes = list(map(Episode, visits, tabs))
    try:
        while live := {number: each for number, each in enumerate(episodes) if _goes_on(each)}:
            seen = browser.observe([each.tab for each in live.values()], screenshots)
            _refuse_dead(episodes)
            turns = [_turn(*each, observation) for each, observation in zip(live.items(), seen, strict=True)]
            actions = dict(zip(live, choose(turns), strict=True))
            acting = {number: action for number, action in actions.items() if action}
            outcomes = browser.act([tabs[number] for number in acting], list(acting.values()))
            _refuse_dead(episodes)
            outcome_of = dict(zip(acting, outcomes, strict=True))
            for turn in turns:
                live[turn.episode].turns.append(turn)
                live[turn.episode].actions.append(actions[turn.episode])
                live[turn.episode].outcomes.append(outcome_of.get(turn.episode, _NO_ACTION))
    finally:
        browser.close_tabs(tabs)
    return episodes


def scripted_turns(tasks: Sequence[Task], first_only: bool = False, screenshots: bool = False) -> list[Turn]:
    """The decisions that the scripted player meets on its way to winning each task."""

    def choose(turns: list[Turn]) -> list[Action | None]:
        return [DONE if first_only else parse_action(turn.right[0]) for turn in turns]

    with Shop() as shop, Browser() as browser:
        batches = (tasks[start : start + TABS] for start in range(0, len(tasks), TABS))
        played = [each for batch in batches for each in play(browser, shop, batch, choose, screenshots)]
    return [turn for episode in played for turn in episode.turns]


def transcripts(split: str, per_category: int) -> list[list[dict[str, str]]]:
    """The scripted player's decisions as chats in the agent's format, as text for an SAE."""
    if split == "test":
        raise ValueError("Test episodes must stay unseen. Use the 'calibration' or 'validation' split.")
    prompt = load_prompt()
    return [
        [*prompt.messages(turn.view), {"role": "assistant", "content": turn.right[0]}]
        for turn in scripted_turns(load_tasks(split, per_category))
    ]


def _goes_on(episode: Episode) -> bool:
    return not episode.stopped and len(episode.turns) < episode.visit.task.max_steps


def _turn(number: int, episode: Episode, observation: Observation) -> Turn:
    task = episode.visit.task
    past = zip(episode.actions, episode.outcomes, strict=True)
    history = tuple(f"{action or 'your reply'}: {outcome.message}" for action, outcome in past)
    return Turn(
        number,
        len(history),
        task,
        observation,
        View(observation.text, task.goal, history),
        legal=list(map(str, legal_actions(observation, task.goal))),
        right=list(map(str, right_actions(task, observation, episode.visit.state))),
    )


def _refuse_dead(episodes: Sequence[Episode]) -> None:
    """The shop's pages cannot hang, so a dead tab is the machine's fault, not a lost task."""
    for episode in episodes:
        if episode.tab.error:
            raise RuntimeError(
                f"The browser lost the page of {episode.visit.task.id}: {episode.tab.error} "
                "Free some memory or CPU and run again; finished episodes are stored."
            )
