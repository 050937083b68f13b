"""How `skgtool score` lists the terms that break a glossary."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from skgtool.cli.console import write_json, write_line
from skgtool.monitor import Monitor

if TYPE_CHECKING:
    from skgtool.corpus.passages import Passage
    from skgtool.styles.glossary import Found
    from skgtool.styles.wording import Wording


class TermReport:
    def __init__(self, wording: "Wording") -> None:
        self._wording = wording
        self.faults: list[tuple[Passage, Found]] = []

    def watching(self, passages: Iterable["Passage"]) -> Iterator["Passage"]:
        for passage in passages:
            found = self._wording.faults(passage.text, passage.protected)
            self.faults += ((passage, each) for each in found)
            yield passage

    def write_alone(self, watched: Iterable["Passage"], *, as_json: bool) -> None:
        deque(watched, maxlen=0)
        if as_json:
            write_json([_json(*fault) for fault in self.faults])
        else:
            for line in self._lines():
                write_line(line)

    def write_after_scores(self, monitor: Monitor, *, as_json: bool) -> None:
        """Nothing may follow a JSON array, so there they are warnings."""
        for line in self._lines():
            (monitor.warn if as_json else write_line)(line)

    def _lines(self) -> Iterator[str]:
        for passage, found in self.faults:
            yield f"{f'{passage.file}:' if passage.file else ''}{passage.line}: {found.advice}"


def _json(passage: "Passage", found: "Found") -> dict[str, Any]:
    place = {"file": passage.file, "line": passage.line, "text": passage.text}
    return place | {"start": found.start, "end": found.end, "avoid": found.text, "use": found.use}
