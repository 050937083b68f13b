"""Waiting for another process's lock, in a way that shows and can be cancelled."""

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import BaseFileLock, Timeout

from skgtool.monitor import Monitor


@contextmanager
def waiting_for(lock: BaseFileLock, task: str, monitor: Monitor) -> Iterator[None]:
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.2)
        except Timeout:
            monitor.progress(task)
    try:
        monitor.show(task, 1, 1)
        yield
    finally:
        lock.release()
