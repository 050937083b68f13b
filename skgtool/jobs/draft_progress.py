"""How far a rewrite is, judged by its drafts: a batch may take minutes to finish."""

from collections.abc import Iterable

from skgtool.monitor import Monitor

_DRAFTING = 0.8  # of a sentence's share; the rest is for checking it


class DraftProgress:
    def __init__(self, texts: Iterable[str], monitor: Monitor) -> None:
        self._sizes = [len(text) for text in texts]
        self._reached = [0] * len(self._sizes)
        self._done, self._total = 0, sum(self._sizes)
        self._monitor = monitor

    def drafted(self, at: int, draft: str) -> None:
        self._reach(at, int(_DRAFTING * min(len(draft), self._sizes[at])))
        self._show()

    def finished(self, count: int) -> None:
        """The first `count` sentences are done."""
        for at in range(count):
            self._reach(at, self._sizes[at])
        self._show()

    def _reach(self, at: int, size: int) -> None:
        gain = max(0, size - self._reached[at])
        self._reached[at] += gain
        self._done += gain

    def _show(self) -> None:
        self._monitor.show("Rewriting", self._done, self._total)
