"""The words that a rewrite changed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from math import ceil
from typing import Literal

from patiencediff import PatienceSequenceMatcher
from rapidfuzz.distance import Indel

Kind = Literal["same", "removed", "added"]

_PIECE = re.compile(r"(\w++(?:['’]\w++)*+|\S)")
_LONGEST = 10_000  # words given to the quadratic matcher at a time


@dataclass(frozen=True, slots=True)
class Change:
    kind: Kind
    text: str


def word_diff(old: str, new: str) -> list[Change]:
    """Without its `added` parts the result spells `old`; without its `removed` parts, `new`."""
    (old_words, old_gaps), (new_words, new_gaps) = _words(old), _words(new)
    pairs: list[tuple[str, str]] = []
    old_at = new_at = 0
    for i, j in [*_matches(old_words, new_words), (len(old_words), len(new_words))]:
        removed = "".join(old_gaps[k] + old_words[k] for k in range(old_at, i)) + old_gaps[i]
        added = "".join(new_gaps[k] + new_words[k] for k in range(new_at, j)) + new_gaps[j]
        word = "".join(old_words[i : i + 1])
        pairs += [(removed, added), (word, word)]
        old_at, new_at = i + 1, j + 1
    changes = [change for pair in pairs for change in _changes(*pair) if change.text]
    return [
        Change(kind, "".join(change.text for change in run))
        for kind, run in groupby(changes, lambda change: change.kind)
    ]


def _words(text: str) -> tuple[list[str], list[str]]:
    """Words and marks, and the white space before each and at the end."""
    parts = _PIECE.split(text)
    return parts[1::2], parts[::2]


def _changes(removed: str, added: str) -> list[Change]:
    if removed == added:
        return [Change("same", removed)]
    lead = removed[: len(removed) - len(removed.lstrip())]
    lead = lead if added.startswith(lead) else ""
    removed, added = removed.removeprefix(lead), added.removeprefix(lead)
    tail = removed[len(removed.rstrip()) :]
    tail = tail if added.endswith(tail) else ""
    return [
        Change("same", lead),
        Change("removed", removed.removesuffix(tail)),
        Change("added", added.removesuffix(tail)),
        Change("same", tail),
    ]


def _matches(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    """Yield the positions in `old` and `new` of each word that is kept, in order.

    A patience diff is fast, but matches little where words repeat, so its gaps are searched again.
    """
    old_at = new_at = 0
    for i, j, size in PatienceSequenceMatcher(None, old, new).get_matching_blocks():
        for a, b in _common_subsequence(old[old_at:i], new[new_at:j]):
            yield old_at + a, new_at + b
        old_at, new_at = i + size, j + size
        yield from zip(range(i, old_at), range(j, new_at), strict=True)


def _common_subsequence(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    """Yield a longest common subsequence. Very long lists are matched part by part."""
    parts = ceil(max(len(old), len(new)) / _LONGEST)
    for part in range(parts):
        i, old_end = len(old) * part // parts, len(old) * (part + 1) // parts
        j, new_end = len(new) * part // parts, len(new) * (part + 1) // parts
        for block in Indel.editops(old[i:old_end], new[j:new_end]).as_matching_blocks():
            yield from ((i + block.a + k, j + block.b + k) for k in range(block.size))
