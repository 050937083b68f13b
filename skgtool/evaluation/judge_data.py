"""The examples that a judge is tuned on, and those that it is tested on."""

import hashlib
import heapq
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from skgtool.corpus.examples import Example
from skgtool.errors import SkgError
from skgtool.evaluation.judge import bare_text

_TRAINING = 2000
_HELD_OUT = 200
_FEWEST = 5

TextPair = tuple[str, str]  # bare text in each style: a real pair, or two unpaired sentences


@dataclass(frozen=True)
class JudgeData:
    training: list[TextPair]
    held_out: list[TextPair]


def split_examples(examples: Collection[Example]) -> JudgeData:
    """Split into training and held-out pairs that share no text, whatever the corpus's order."""
    seen = {""}
    pairs: list[TextPair] = []
    for first, second in _candidates(examples):
        pair = bare_text(first), bare_text(second)
        if pair[0] != pair[1] and seen.isdisjoint(pair):
            seen.update(pair)
            pairs.append(pair)
    if len(pairs) < _FEWEST:
        raise SkgError(
            f"A judge needs {_FEWEST} distinct sentences in each style; "
            f"the graph has {len(pairs)}.",
            "Name a classifier with --judge, or leave acc out with --metrics.",
        )
    held = min(_HELD_OUT, max(1, len(pairs) // 10))
    return JudgeData(pairs[held : held + _TRAINING], pairs[:held])


def _candidates(examples: Collection[Example]) -> Iterator[TextPair]:
    def drawn(has_first: bool, has_second: bool) -> list[Example]:
        kind = (e for e in examples if (bool(e.first), bool(e.second)) == (has_first, has_second))
        # Twice what is needed, because repeats are dropped.
        return heapq.nsmallest(2 * (_TRAINING + _HELD_OUT), kind, key=_lot)

    pairs, firsts, seconds = drawn(True, True), drawn(True, False), drawn(False, True)
    for one, other in zip(pairs + firsts, pairs + seconds, strict=False):
        yield one.first or "", other.second or ""


def _lot(example: Example) -> bytes:
    return hashlib.sha256(f"{example.first}\t{example.second}".encode()).digest()
