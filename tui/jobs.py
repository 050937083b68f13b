"""Slow work on threads. A worker posts messages and never touches a widget."""

import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from textual.app import App
from textual.message import Message
from textual.signal import Signal

from skgtool.errors import Cancelled, SkgError, first_line
from skgtool.monitor import Monitor
from skgtool.workspace import Workspace

T = TypeVar("T")


@dataclass
class JobReport(Message):
    """Something that a worker wants done on the UI's thread."""

    deliver: Callable[[], object]


@dataclass(frozen=True)
class Progress:
    task: str
    done: float = 0
    total: float | None = None


class Job(Monitor):
    """One piece of work. With a title it shows in the status bar, and Esc stops it."""

    def __init__(self, jobs: "Jobs", title: str | None) -> None:
        super().__init__()
        self._jobs = jobs
        self.title = title
        self._tasks: dict[str, Progress] = {}  # those begun and not ended, outermost first

    @property
    def latest(self) -> Progress:
        return next(reversed(self._tasks.values()), Progress(self.title or ""))

    @property
    def stopped(self) -> bool:
        return self._cancelled.is_set()

    def send(self, receiver: Callable[..., object], *values: object) -> None:
        """Call `receiver` on the UI's thread, unless the job has been stopped by then."""
        self._jobs.app.post_message(JobReport(lambda: self.stopped or receiver(*values)))

    def show(self, task: str, done: float, total: float | None) -> None:
        self.send(self._advance, Progress(task, done, total))

    def note(self, message: str) -> None:
        self.send(partial(self._jobs.app.notify, message))

    def warn(self, message: str) -> None:
        self.send(partial(self._jobs.app.notify, message, severity="warning"))

    def _advance(self, progress: Progress) -> None:
        self._tasks.pop(progress.task, None)
        if progress.total is None or progress.done < progress.total:
            self._tasks[progress.task] = progress
        self._jobs.changed.publish(None)


@dataclass(frozen=True)
class _Ticket:
    job: Job
    work: Callable[[Workspace, Job], Any]
    done: Callable[[Any], object] | None
    failed: Callable[[SkgError], object]
    ended: Callable[[], object] | None


class Jobs:
    """Runs jobs in named lanes, one at a time in each."""

    def __init__(self, app: App[None], open_workspace: Callable[[Monitor], Workspace]) -> None:
        self.app = app
        self.changed: Signal[None] = Signal(app, "jobs")
        self._open_workspace = open_workspace
        self._lanes: defaultdict[str, deque[_Ticket]] = defaultdict(deque)
        self._threads: dict[str, threading.Thread] = {}

    def start(
        self,
        lane: str,
        work: Callable[[Workspace, Job], T],
        done: Callable[[T], object] | None = None,
        *,
        title: str | None = None,
        queue: bool = False,
        failed: Callable[[SkgError], object] | None = None,
        ended: Callable[[], object] | None = None,
    ) -> Job:
        """The job replaces those in its lane, or with `queue` waits for them.

        `ended` is called last, whether the job succeeded, failed or was stopped.
        """
        if not queue:
            self.stop(lane)
        ticket = _Ticket(Job(self, title), work, done, failed or self.report, ended)
        self._lanes[lane].append(ticket)
        if len(self._lanes[lane]) == 1:
            self._launch(lane)
        self.changed.publish(None)
        return ticket.job

    @property
    def all(self) -> list[Job]:
        return [ticket.job for lane in self._lanes.values() for ticket in lane]

    @property
    def visible(self) -> list[Job]:
        """Those with a title, and those that turned out to have progress to show."""
        return [job for job in self.all if job.title or (job.latest.task and not job.stopped)]

    def is_busy(self, lane: str) -> bool:
        return bool(self._lanes[lane])

    def stop(self, lane: str) -> None:
        for ticket in self._lanes[lane]:
            ticket.job.cancel()

    def stop_visible(self) -> bool:
        running = [job for job in self.visible if not job.stopped]
        for job in running:
            job.cancel()
        self.changed.publish(None)
        return bool(running)

    def wait(self, seconds: float) -> bool:
        """False if a job is still running after this time."""
        deadline = time.monotonic() + seconds
        for thread in self._threads.values():
            thread.join(max(0, deadline - time.monotonic()))
        return not any(thread.is_alive() for thread in self._threads.values())

    def report(self, error: SkgError) -> None:
        message = "\n".join(filter(None, (error.cause, error.remedy)))
        self.app.notify(message, title="That did not work", severity="error", timeout=15)

    def _launch(self, lane: str) -> None:
        # Not Textual's workers: they share a small pool, which long jobs could fill.
        self._threads[lane] = threading.Thread(
            target=self._run, args=(lane, self._lanes[lane][0]), name=lane
        )
        self._threads[lane].start()

    def _run(self, lane: str, ticket: _Ticket) -> None:
        job = ticket.job
        try:
            job.check()
            with self._open_workspace(job) as workspace:
                result = ticket.work(workspace, job)
            if ticket.done:
                job.send(ticket.done, result)
        except Cancelled:
            pass
        except Exception as error:  # whatever a library raises, the user's text must survive
            job.send(ticket.failed, readable(error))
        finally:
            self.app.post_message(JobReport(partial(self._finish, lane)))

    def _finish(self, lane: str) -> None:
        ticket = self._lanes[lane].popleft()
        if self._lanes[lane]:
            self._launch(lane)
        if ticket.ended:
            ticket.ended()
        self.changed.publish(None)


def readable(error: Exception) -> SkgError:
    if isinstance(error, SkgError):
        return error
    if isinstance(error, MemoryError):
        return SkgError("There is not enough memory.", "Pick a smaller model.")
    if isinstance(error, OSError) and error.strerror:
        return SkgError(
            f"{error.filename}: {error.strerror}." if error.filename else error.strerror
        )
    return SkgError(f"{type(error).__name__}: {first_line(error)}")
