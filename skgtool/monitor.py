"""How long work reports to a front end, and how the front end stops it."""

import threading

from skgtool.errors import Cancelled


class Monitor:
    """Silent by default. A front end overrides `show`, `note` and `warn`."""

    def __init__(self) -> None:
        self._cancelled = threading.Event()

    def show(self, task: str, done: float, total: float | None) -> None:
        """A task advanced. It has ended when `done` reaches `total`."""

    def note(self, message: str) -> None:
        """Something worth knowing, such as the size of a download."""

    def warn(self, message: str) -> None:
        """Something that may make the result worse."""

    def progress(self, task: str, done: float = 0, total: float | None = None) -> None:
        self.check()
        self.show(task, done, total)

    def cancel(self) -> None:
        """Stop the work at its next step. Safe from any thread."""
        self._cancelled.set()

    def check(self) -> None:
        if self._cancelled.is_set():
            raise Cancelled
