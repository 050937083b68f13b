"""Warnings that would otherwise come with every batch."""

from weakref import WeakKeyDictionary

from skgtool.monitor import Monitor

_given: WeakKeyDictionary[Monitor, set[str]] = WeakKeyDictionary()


def warn_once(monitor: Monitor, message: str) -> None:
    given = _given.setdefault(monitor, set())
    if message not in given:
        given.add(message)
        monitor.warn(message)
