"""Times the live panels from a control's change to the new HTML. A browser's own drawing is not counted."""

import time

from steerbook.batch.starts import in_new_python
from steerbook.browser.agent import Agent
from steerbook.browser.pilot import Pilot
from steerbook.browser.suites import load_suite
from steerbook.cockpit.agent import Cockpit
from steerbook.core.lab import Lab
from steerbook.records.files import Row
from steerbook.records.run import Run

TABLE = "cockpit/response"
_OPEN_REPLAY = """
from pathlib import Path
from steerbook.cockpit.replay import Replay
from steerbook.records.saved_runs import SavedRuns
replay = Replay(SavedRuns(), Path())
replay.worker.wait_until_idle()
assert replay.board.value, replay.message.value
print(len(replay.saved.table))
"""


def time_sliders(lab: Lab, run: Run, categories: list[str] | None, per_category: int) -> list[Row]:
    """One new dose at every position, on the first step of each validation task."""
    suite = load_suite(categories, per_category, run.seed, split="validation")
    cockpit, rows = Cockpit(Pilot(Agent(lab), run, suite, sliders={0: 0.0})), []
    try:
        for number, task in enumerate(suite.trials[0], 1):
            cockpit.task.value = task.id
            cockpit.worker.wait_until_idle()
            started = time.perf_counter()
            cockpit.sliders.of[0].value = 0.1 + number / 1000  # a dose used before would be partly cached
            cockpit.worker.wait_until_idle()
            seconds, step = time.perf_counter() - started, cockpit.pilot.view.steps[0]
            if cockpit.message.value:
                raise RuntimeError(f"The cockpit failed on {task.id}: {cockpit.message.value}")
            rows.append(
                {"control": "slider", "case": task.id, "size": step.prompt_tokens, "seconds": seconds}
            )
    finally:
        cockpit.close()
    return rows


def time_replay() -> Row:
    """From the start of Python, imports included, to the first run on screen."""
    seconds, listed = in_new_python(_OPEN_REPLAY)
    return {"control": "replay", "case": "open", "size": int(listed), "seconds": seconds}
