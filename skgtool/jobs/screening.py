"""Scores a stream of passages, a batch at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from skgtool.corpus.passages import Passage
from skgtool.monitor import Monitor
from skgtool.strategies.results import StyleScore

_BATCH = 500
_TASK = "Scoring"


@dataclass(frozen=True)
class Screened:
    passage: Passage
    strongest: StyleScore  # of its sentences: one insult is not thinned out by a long comment

    def to_json(self) -> dict[str, Any]:
        place = {"file": self.passage.file, "line": self.passage.line}
        return place | self.strongest.to_json() | {"text": self.passage.text}


def screen(
    passages: Iterable[Passage],
    score: Callable[[Sequence[str]], Sequence[StyleScore]],
    monitor: Monitor,
    threshold: float | None = None,
) -> Iterator[Screened]:
    """Each passage with its score or, given a threshold, those that are over it."""
    remaining, done = iter(passages), 0
    while batch := list(islice(remaining, _BATCH)):
        monitor.progress(_TASK, done)
        scores = iter(score([sentence for passage in batch for sentence in passage.sentences]))
        for passage in batch:
            strongest = max(islice(scores, len(passage.sentences)), key=lambda each: each.score)
            if threshold is None or strongest.score > threshold:
                yield Screened(passage, strongest)
        done += len(batch)
    monitor.show(_TASK, done, done)
