"""Results to stdout; progress, notes and warnings to stderr."""

import json
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from skgtool.errors import SkgError
from skgtool.monitor import Monitor
from skgtool.text.printable import printable

if TYPE_CHECKING:
    from skgtool.workspace import Workspace

_QUIET_SECONDS = 0.5  # quicker tasks show no progress
_LOG_SECONDS = 10


class ConsoleMonitor(Monitor):
    """One line that redraws on a terminal; a line now and then in a log."""

    def __init__(self) -> None:
        super().__init__()
        self._live = sys.stderr.isatty()
        self._started: dict[str, tuple[float, float]] = {}
        self._drawn_at = time.monotonic()
        self._drawn = False
        self._logged = ""

    def show(self, task: str, done: float, total: float | None) -> None:
        now = time.monotonic()
        since, done_before = self._started.setdefault(task, (now, done))
        if total is not None and done >= total:
            del self._started[task]
            self.clear()
            return
        wait = 0.1 if self._live else _LOG_SECONDS
        if now - self._drawn_at < wait or (total and now - since < _QUIET_SECONDS):
            return
        line = printable(task)
        if total:
            filled = int(20 * done / total)
            line += f" [{'#' * filled:.<20}] {done / total:.0%}"
            if done > done_before:
                left = (now - since) * (total - done) / (done - done_before)
                line += f", {left // 60:.0f}:{int(left % 60):02d} left"
        self._drawn_at, self._drawn = now, self._live
        if self._live:  # wrapping is off while it is drawn, so that it stays one line
            click.echo(f"\r\x1b[K\x1b[?7l{line}\x1b[?7h", err=True, nl=False)
        elif line != self._logged:
            self._logged = line
            click.echo(line, err=True)

    def clear(self) -> None:
        if self._drawn:
            click.echo("\r\x1b[K", err=True, nl=False)
            self._drawn = False

    def note(self, message: str) -> None:
        self.clear()
        click.echo(printable(message), err=True)

    def warn(self, message: str) -> None:
        self.note(f"warning: {message}")


class Failures:
    """Among several files, one that cannot be used is reported, and the others go on."""

    def __init__(self, monitor: Monitor, *, goes_on: bool) -> None:
        self._monitor, self._goes_on = monitor, goes_on
        self._count = 0

    @contextmanager
    def reported(self) -> Iterator[None]:
        try:
            yield
        except (SkgError, PermissionError) as error:
            if not self._goes_on:
                raise
            self._count += 1
            if isinstance(error, OSError):
                self._monitor.warn(f"{error.filename}: {error.strerror}.")
            else:
                self._monitor.warn(str(error))

    def raise_any(self) -> None:
        if self._count:
            raise SkgError(f"{self._count:,} of the files could not be used: see the warnings.")


@contextmanager
def open_workspace(db: Path | None) -> Iterator["Workspace"]:
    from skgtool.resident.workspace import ResidentWorkspace

    monitor = ConsoleMonitor()
    try:
        with ResidentWorkspace(db, monitor=monitor) as workspace:
            yield workspace
    finally:
        monitor.clear()


def write(text: str) -> None:
    """Exact UTF-8 bytes into a pipe or a file; no control codes to a terminal."""
    if sys.stdout.isatty():
        if sys.stderr.isatty():
            click.echo("\r\x1b[K", err=True, nl=False)  # a progress line may be standing
        text = printable(text)
    click.echo(text.encode("utf-8", "surrogateescape"), nl=False)


def write_line(text: str = "") -> None:
    write(f"{text}\n")


def write_json(value: Any, *, compact: bool = False) -> None:
    write_line(json.dumps(value, ensure_ascii=False, indent=None if compact else 2))


def write_table(rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns. The first row is the header; columns of numbers are set right."""
    table = list(rows)
    cells = [[f"{c:,}" if isinstance(c, int) else printable(str(c)) for c in row] for row in table]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    numeric = [any(isinstance(c, int | float) for c in col) for col in zip(*table, strict=True)]
    for row in cells:
        padded = (
            cell.rjust(width) if right else cell.ljust(width)
            for cell, width, right in zip(row, widths, numeric, strict=True)
        )
        write_line("  ".join(padded).rstrip())
