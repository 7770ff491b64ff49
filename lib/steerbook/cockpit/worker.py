"""One thread that does a panel's work in order, so that the kernel stays free and stale work is dropped."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field

Job = Callable[[], bool | None]
"""Returns True to be run again, after the jobs that are waiting."""


class Dropped(Exception):
    """Ends a job that was cancelled or replaced while it ran."""


@dataclass(eq=False)
class _Ticket:
    key: str
    job: Job
    dropped: threading.Event = field(default_factory=threading.Event)


class Worker:
    """`report` is given each job's error. `busy` is told when work starts and when none is left."""

    def __init__(self, report: Callable[[BaseException], None], busy: Callable[[bool], None]) -> None:
        self._report, self._busy = report, busy
        self._waiting: list[_Ticket] = []
        self._current: _Ticket | None = None
        self._closed = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._work, name="steerbook-panel", daemon=True)
        self._thread.start()

    def submit(self, key: str, job: Job, replace: bool = True) -> None:
        """`replace` drops the earlier jobs with this key."""
        with self._changed:
            if replace:
                self.cancel(key)
            self._waiting.append(_Ticket(key, job))
            self._changed.notify_all()

    def cancel(self, *keys: str) -> None:
        """Waiting jobs never start, and a running one ends at its next `check`."""
        with self._changed:
            self._waiting = [each for each in self._waiting if each.key not in keys]
            if self._current and self._current.key in keys:
                self._current.dropped.set()

    def check(self, wait: float = 0.0) -> None:
        """For a job to call: ends it if it is dropped now, or within `wait` seconds."""
        if self._current and self._current.dropped.wait(wait):
            raise Dropped

    def wait_until_idle(self, timeout: float = 120) -> None:
        with self._changed:
            if not self._changed.wait_for(lambda: not (self._waiting or self._current), timeout):
                raise TimeoutError(f"The panel is still at work after {timeout:g} seconds.")

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self.cancel(*(each.key for each in [*self._waiting, self._current] if each))
            self._changed.notify_all()
        self._thread.join()

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._closed)
                if self._closed:
                    return
                ticket = self._current = self._waiting.pop(0)
            self._busy(True)
            again = self._attempt(ticket.job)
            with self._changed:
                if again and not ticket.dropped.is_set():
                    self._waiting.append(ticket)
                if not self._waiting:
                    self._busy(False)
                self._current = None
                self._changed.notify_all()

    def _attempt(self, job: Job) -> bool:
        try:
            return bool(job())
        except Dropped:
            pass
        except (Exception, SystemExit) as error:  # a user's policy file may call sys.exit
            self._report(error)
        return False
