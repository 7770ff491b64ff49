"""MiniWoB++, a suite that others wrote, played through the same reader and actions as the shop."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from playwright.async_api import Page

from steerbook.browser.driver import Browser, Start
from steerbook.browser.folder_server import serve_folder
from steerbook.browser.reader import Observation
from steerbook.browser.referee import Referee, Standing
from steerbook.browser.verifiers import Verdict
from steerbook.records.shards import digest

# Kinds that the legal actions can win: no dragging, colours, shapes or overlapping buttons, and only
# quoted text to type. Each has the most steps that a win can take.
KINDS = {
    "choose-list": 2,
    "click-button": 1,
    "click-checkboxes": 7,
    "click-collapsible": 2,
    "click-dialog": 1,
    "click-link": 1,
    "click-option": 2,
    "click-tab": 1,
    "enter-password": 3,
    "enter-text": 2,
    "login-user": 3,
}
SPARE_STEPS = 2

# The clock would judge the machine, and an animation would make a page depend on when it is read.
# The goal is hidden from the reader, since the prompt states it already.
_BEGIN = """seed => {
  core.EPISODE_MAX_TIME = 2 ** 31 - 1;
  if (window.jQuery) jQuery.fx.off = true;
  Math.seedrandom(seed);
  core.startEpisodeReal();
  core.clearTimer();
  for (const id of ["reward-display", "click-canvas"]) document.getElementById(id).style.display = "none";
  document.getElementById("query").ariaHidden = "true";
  return (window.steerbookGoal = core.getUtterance());
}"""
_STATE = "window.steerbookGoal && {goal: steerbookGoal, done: WOB_DONE_GLOBAL, reward: WOB_RAW_REWARD_GLOBAL}"


@dataclass(frozen=True)
class MiniwobTask:
    id: str
    """It also seeds the page."""
    category: str
    goal: str
    max_steps: int
    release: str

    @property
    def digest(self) -> str:
        return digest(asdict(self))

    def referee(self, served: str) -> Referee:
        start = Start(
            _url(served, self.category),
            trusted=True,
            forbid=(),
            setup=lambda page: page.evaluate(_BEGIN, self.id),
            probe=lambda page: page.evaluate(_STATE),
        )
        return Referee(start, self._judge)

    def _judge(self, seen: Observation) -> Standing:
        # An agent that loads another page has left its task, and no reward there counts.
        state = seen.probed or {"goal": self.goal, "done": False, "reward": 0, "left": True}
        if state["goal"] != self.goal:
            raise RuntimeError(f"{self.id} now asks {state['goal']!r}. Call load_miniwob again.")
        reward = state["reward"] if state["done"] else None
        verdict = Verdict(strict=reward == 1, lenient=(reward or 0) > 0)
        return Standing(lambda _: verdict, {"reward": reward}, ended=state["done"] or "left" in state)


def miniwob_pages() -> Path:
    # Importing the package would load Gymnasium and Selenium, which its pages do not need.
    spec = find_spec("miniwob")
    if spec is None or spec.origin is None:
        raise ValueError("MiniWoB++ is not installed. Run: pip install 'miniwob~=1.1' (the extra `miniwob`).")
    return Path(spec.origin).with_name("html")


def load_miniwob(per_kind: int, seed: int = 0, kinds: Sequence[str] | None = None) -> list[MiniwobTask]:
    """`per_kind` tasks of each kind. A smaller count gives the first tasks of a larger.

    A page makes up its own goal, so this opens each kind once in a browser.
    """
    if not isinstance(per_kind, int) or per_kind < 1:
        raise ValueError(f"per_kind={per_kind!r} is not a count. Give a whole number of 1 or more.")
    chosen = list(dict.fromkeys([kinds] if isinstance(kinds, str) else kinds or KINDS))
    for kind in chosen:
        if kind not in KINDS:
            raise ValueError(f"Unknown MiniWoB kind {kind!r}. Use one of: {', '.join(KINDS)}.")

    async def draw(kind: str, page: Page) -> list[MiniwobTask]:
        names = [f"{kind}-{seed}-{number}" for number in range(per_kind)]
        steps, release = KINDS[kind] + SPARE_STEPS, version("miniwob")
        return [MiniwobTask(name, kind, await page.evaluate(_BEGIN, name), steps, release) for name in names]

    with serve_folder(miniwob_pages()) as served, Browser() as browser:
        starts = [Start(_url(served, kind), trusted=True, probe=partial(draw, kind)) for kind in chosen]
        drawn = browser.observe(browser.open(starts), screenshot=False)
    for seen in drawn:
        if seen.error:
            raise RuntimeError(f"Cannot read {seen.url}: {seen.error} Free some memory or CPU and run again.")
    return [task for seen in drawn for task in seen.probed]


def _url(served: str, kind: str) -> str:
    return f"{served}miniwob/{kind}.html"
