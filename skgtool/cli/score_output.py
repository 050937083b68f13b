"""How `skgtool score` lists scores, and the terms that break a glossary."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from skgtool.cli.console import write, write_json, write_line
from skgtool.corpus.passages import Passage
from skgtool.corpus.places import Place
from skgtool.jobs.screening import Screened
from skgtool.monitor import Monitor
from skgtool.styles.glossary import Found
from skgtool.styles.wording import Wording


class Listing:
    """Scores are written as they come, and terms after them."""

    def __init__(self, *, as_json: bool, locations: bool) -> None:
        self._as_json, self._locations = as_json, locations
        self.scores = 0
        self.faults: list[tuple[Passage, Found]] = []

    def watching(self, passages: Iterable[Passage], wording: Wording) -> Iterator[Passage]:
        for passage in passages:
            found = wording.faults(passage.text, passage.protected)
            self.faults += ((passage, each) for each in found)
            yield passage

    def write_scores(self, results: Iterable[Screened]) -> None:
        for result in results:
            if self._as_json:
                opening = ",\n  " if self.scores else "[\n  "
                write(opening + json.dumps(result.to_json(), ensure_ascii=False))
            else:
                write_line(self._score_line(result))
            self.scores += 1

    def finish(self, monitor: Monitor, *, has_scores: bool) -> None:
        """Nothing may follow a JSON array of scores, so there the terms are warnings."""
        if self._as_json and not has_scores:
            write_json([_json(*fault) for fault in self.faults])
            return
        if self._as_json:
            write_line("\n]" if self.scores else "[]")
        for passage, found in self.faults:
            line = f"{self._place(passage, passage.place(found.start))}: {found.advice}"
            (monitor.warn if self._as_json else write_line)(line)

    def _score_line(self, result: Screened) -> str:
        passage, score = result.passage, result.strongest
        words = ", ".join(f"{word} {at.line}:{at.column}" for word, at in result.words)
        if self._locations:
            place = self._place(passage, result.places[0] if result.places else result.start)
            return f"{place}: {score.style} {score.score:.2f} [{words}] {_one_line(score.text)}"
        place = self._place(passage, Place(passage.line, 1))
        return f"{place}: {score.score:.2f} [{words}] {_one_line(passage.text)}"

    def _place(self, passage: Passage, at: Place) -> str:
        if self._locations:
            return f"{passage.file or '<stdin>'}:{at.line}:{at.column}"
        return f"{passage.file}:{at.line}" if passage.file else str(at.line)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _json(passage: Passage, found: Found) -> dict[str, Any]:
    place = {"file": passage.file, **passage.place(found.start)._asdict(), "text": passage.text}
    return place | {"start": found.start, "end": found.end, "avoid": found.text, "use": found.use}
