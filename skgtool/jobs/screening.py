"""Scores a stream of passages, a batch at a time, and finds the words behind each score."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from skgtool.corpus.passages import Passage
from skgtool.corpus.places import Place
from skgtool.jobs.scoring import Scorer
from skgtool.monitor import Monitor
from skgtool.strategies.results import StyleScore
from skgtool.text.protected import without_terms

BATCH = 256
_TASK = "Scoring"


@dataclass(frozen=True)
class Screened:
    passage: Passage
    strongest: StyleScore  # of its sentences
    start: Place  # of that sentence
    places: tuple[Place, ...]  # of its words

    @property
    def words(self) -> list[tuple[str, Place]]:
        return list(zip(self.strongest.words, self.places, strict=True))

    def to_json(self) -> dict[str, Any]:
        passage = self.passage
        place = {"file": passage.file, "line": passage.line, "column": passage.place(0).column}
        places = [{"word": word, **at._asdict()} for word, at in self.words]
        return place | self.strongest.to_json() | {"text": passage.text, "places": places}


def screen(
    passages: Iterable[Passage], scorer: Scorer, monitor: Monitor, threshold: float | None = None
) -> Iterator[Screened]:
    """Each passage with its score or, given a threshold, those that are over it."""
    remaining, done = iter(passages), 0
    while batch := list(islice(remaining, BATCH)):
        monitor.progress(_TASK, done)
        scores = scorer.strongest([passage.sentences for passage in batch], threshold)
        for passage, strongest in zip(batch, scores, strict=True):
            if threshold is None or strongest.score > threshold:
                yield _placed(passage, strongest, scorer.protect)
        done += len(batch)
    monitor.show(_TASK, done, done)


def _placed(passage: Passage, score: StyleScore, protect: Sequence[str]) -> Screened:
    start = passage.text.index(score.text)
    sentence = without_terms(score.text, protect, _blank)
    prose = without_terms(sentence, passage.protected, _blank)
    # The same word may stand in a link's address or in code, where it matters less.
    found = (_search(word, prose) or _search(word, sentence) for word in score.words)
    places = (passage.place(start + (each.start() if each else 0)) for each in found)
    return Screened(passage, score, passage.place(start), tuple(places))


def _search(word: str, text: str) -> re.Match[str] | None:
    """A score's word may have lost its capitals and apostrophes."""
    letters = "['’]?".join(map(re.escape, re.sub("['’]", "", word)))
    return re.search(rf"(?<![^\W_]){letters}(?![^\W_])", text, re.IGNORECASE)


def _blank(text: str) -> str:
    return " " * len(text)
