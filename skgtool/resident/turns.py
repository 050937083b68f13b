"""Orders wait in one line. A long one gives way to a short one, and then goes on in short turns."""

import threading
from collections import deque
from collections.abc import Iterator, Sequence
from queue import SimpleQueue

from skgtool.errors import Cancelled
from skgtool.monitor import Monitor
from skgtool.resident.messages import Event, Kind, Order
from skgtool.strategies.base import Item
from skgtool.strategies.results import SentenceRewrite

SHORT = 8  # sentences
_WAITING = "Waiting for another rewrite"


class GaveWay(Cancelled):
    """The turn's drafts are dropped, and written again later."""


class Job(Monitor):
    """Its events queue up, so that a suspended caller holds up nobody."""

    def __init__(self, order: Order | None, line: "Line") -> None:
        super().__init__()
        self.order = order  # None from a caller that needs another process
        self.items = (order and order.items) or ()
        self.results: list[SentenceRewrite] = []
        self.events: SimpleQueue[Event] = SimpleQueue()
        self.has_given_way = False
        self.may_give_way = False
        self._line = line

    def send(self, kind: Kind, *values: object) -> None:
        self.events.put((kind, values))

    def show(self, task: str, done: float, total: float | None) -> None:
        self.send("show", task, done, total)

    def note(self, message: str) -> None:
        self.send("note", message)

    def warn(self, message: str) -> None:
        self.send("warn", message)

    def check(self) -> None:
        super().check()
        if self.may_give_way and self._line.has_short_job():
            raise GaveWay


class Line:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: deque[Job] = deque()
        self._is_busy = False
        self._is_closed = False

    def join(self, job: Job) -> None:
        with self._changed:
            if self._is_closed:
                job.send("again")
                return
            job.send("accepted")
            if self._waiting or (self._is_busy and not job.results and not job.has_given_way):
                job.show(_WAITING, 0, None)
            self._waiting.append(job)
            self._changed.notify()

    def turns(self, idle_seconds: float) -> Iterator[Job]:
        """Ends when nobody has come for this long."""
        while True:
            with self._changed:
                self._is_busy = False
                if not self._changed.wait_for(lambda: self._waiting, idle_seconds):
                    return
                self._is_busy, job = True, self._waiting.popleft()
            job.show(_WAITING, 1, 1)
            yield job

    def has_short_job(self) -> bool:
        with self._changed:
            return any(job.order and len(job.items) <= SHORT for job in self._waiting)

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            for job in self._waiting:
                job.send("again")


def short_part(items: Sequence[Item]) -> Sequence[Item]:
    """Whole paragraphs from the start: as many as make a short turn, and at least one."""
    ends = [
        end
        for end in range(1, len(items) + 1)
        if {each.paragraph for each in items[:end] if each.paragraph is not None}.isdisjoint(
            each.paragraph for each in items[end:]
        )
    ]
    return items[: max((end for end in ends if end <= SHORT), default=min(ends, default=0))]
