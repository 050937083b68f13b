"""Sends an order to the resident process, and starts one if there is none."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Connection, answer_challenge, deliver_challenge
from pathlib import Path
from typing import Any

from skgtool.backends.base import OnText
from skgtool.backends.notices import warn_once
from skgtool.errors import SkgError
from skgtool.monitor import Monitor
from skgtool.resident.identity import CODE, code_on_disk, identity
from skgtool.resident.messages import Event, Order
from skgtool.resident.record import MODULE, has_ended, read_record, running

_POLL_SECONDS = 0.05
_START_SECONDS = 90
_WITHOUT = "SKGTOOL_RESIDENT=0 does without it."


def ask(folder: Path, order: Order, monitor: Monitor, on_text: OnText | None = None) -> Any:
    """An order only reads, so it can be sent again if the process dies."""
    deaths = 0
    while True:
        last = None
        with _connection(folder, monitor) as connection:
            for last, values in _events(connection, (identity(), pickle.dumps(order)), monitor):
                match last:
                    case "show":
                        monitor.show(*values)
                    case "note":
                        monitor.note(*values)
                    case "warn":
                        warn_once(monitor, *values)
                    case "text" if on_text:
                        on_text(*values)
                    case "done":
                        return values[0]
                    case "failed":
                        raise values[0]
        if last in (None, "again"):
            continue
        if read_record(folder) is None:
            raise SkgError("The resident process was stopped.", "Try again.")
        deaths += 1
        if deaths > 1:
            raise SkgError(
                "The resident process died twice, perhaps for lack of memory.",
                f"Close other programs, or pick a smaller --model. Its log is {folder / 'log'}.",
            )
        monitor.note("The resident process died. Starting another.")


def dismiss(folder: Path, monitor: Monitor) -> None:
    """Have the process leave, once it has finished what it is doing, and wait until it has."""
    if (found := running()) and (connection := _connect(folder, monitor)):
        with connection:
            agreed = list(_events(connection, ("nobody", b""), monitor))
        # It answers before it leaves, and holds its memory until then.
        while agreed and not has_ended(found[1]):
            monitor.check()
            time.sleep(_POLL_SECONDS)


def _events(connection: Connection, message: object, monitor: Monitor) -> Iterator[Event]:
    with suppress(EOFError, OSError):
        connection.send(message)
        while True:
            monitor.check()
            if connection.poll(_POLL_SECONDS):
                yield connection.recv()


def _connection(folder: Path, monitor: Monitor) -> Connection:
    return _connect(folder, monitor) or _connect_to_new(folder, monitor)


def _connect_to_new(folder: Path, monitor: Monitor) -> Connection:
    from filelock import FileLock, Timeout

    # One caller starts it. A spare process would take over if the first were stopped at once.
    # Not `waiting_for`: the others must connect, or give up, even if that caller is suspended.
    starting = FileLock(folder / "starting", timeout=0)
    child, deadline = None, time.monotonic() + _START_SECONDS
    with ExitStack() as held:
        while (connection := _connect(folder, monitor)) is None:
            if not starting.is_locked:
                with suppress(Timeout):
                    held.enter_context(starting)
            # One that finds another starting or leaving exits with 0.
            elif child is None or child.returncode == 0:
                child = _start(folder)
            elif child.returncode:
                log = (folder / "log").read_text("utf-8", "replace").strip().rpartition("\n")[2]
                raise SkgError(f"The resident process did not start. {log}", _WITHOUT)
            if time.monotonic() > deadline:
                raise _silent()
            monitor.check()
            time.sleep(_POLL_SECONDS)
    return connection


def _connect(folder: Path, monitor: Monitor) -> Connection | None:
    if (record := read_record(folder)) is None:
        return None
    with suppress(OSError, EOFError, AuthenticationError):
        connection, deadline = Client(record.address), time.monotonic() + _START_SECONDS
        while not connection.poll(_POLL_SECONDS):
            monitor.check()
            if time.monotonic() > deadline:
                raise _silent()
        answer_challenge(connection, record.key.encode())
        deliver_challenge(connection, record.key.encode())
        return connection
    return None


def _start(folder: Path) -> subprocess.Popen[bytes]:
    if code_on_disk() != CODE:
        raise SkgError("skgtool has been updated.", "Restart it, or the editor that runs it.")
    path = os.pathsep.join(map(os.path.abspath, sys.path))  # so that it imports the same skgtool
    with (folder / "log").open("ab") as log:
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", MODULE, str(folder), identity()],
            env={**os.environ, "PYTHONPATH": path},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            # Neither Ctrl+C nor the terminal's closing reaches it.
            start_new_session=True,
            creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
        )
    threading.Thread(target=child.wait, daemon=True).start()  # or it would stay as a zombie
    return child


def _silent() -> SkgError:
    return SkgError("The resident process does not answer.", f"Run `skgtool stop`. {_WITHOUT}")
