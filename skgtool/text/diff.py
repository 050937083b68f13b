"""The words that a rewrite changed."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby
from typing import Literal

Kind = Literal["same", "removed", "added"]

_PIECE = re.compile(r"(\w++(?:['’]\w++)*+|\S)")
_WINDOW = 120  # words matched at a time: difflib is quadratic or worse
_ANCHOR = 4  # words in a row that tie two long texts together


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
    """Rising pairs of places that hold the same word."""
    if old == new:
        yield from ((at, at) for at in range(len(old)))
        return
    anchors = _anchors(old, new) if max(len(old), len(new)) > _WINDOW else []
    old_at = new_at = 0
    for i, j in [*anchors, (len(old), len(new))]:
        for a, b in _windowed(old[old_at:i], new[new_at:j]):
            yield old_at + a, new_at + b
        if i < len(old):
            yield i, j
        old_at, new_at = i + 1, j + 1


def _windowed(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    i = j = 0
    while i < len(old) and j < len(new):
        matcher = SequenceMatcher(None, old[i : i + _WINDOW], new[j : j + _WINDOW], autojunk=False)
        found = [
            (i + a + k, j + b + k) for a, b, n in matcher.get_matching_blocks() for k in range(n)
        ]
        if max(len(old) - i, len(new) - j) <= _WINDOW:
            yield from found
            return
        # Matches at the window's far edge may be accidents, so those words are read again.
        half = _WINDOW // 2
        near = [(a, b) for a, b in found if a - i < half or b - j < half]
        yield from near
        last_i, last_j = near[-1] if near else (i - 1, j - 1)
        if max(last_i - i, last_j - j) >= half // 2:
            i, j = last_i + 1, last_j + 1
        else:
            i, j = i + half, j + half


def _anchors(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """Patience diff: the longest rising chain of phrases that each text has once."""
    in_new = _unique_phrases(new)
    pairs = [(i, in_new[phrase]) for phrase, i in _unique_phrases(old).items() if phrase in in_new]
    ends: list[int] = []  # for each length of chain, the pair that ends it earliest
    previous: list[int] = []
    for at, (_, j) in enumerate(pairs):
        length = bisect_left(ends, j, key=lambda end: pairs[end][1])
        previous.append(ends[length - 1] if length else -1)
        ends[length : length + 1] = [at]
    chain = []
    at = ends[-1] if ends else -1
    while at >= 0:
        chain.append(pairs[at])
        at = previous[at]
    return chain[::-1]


def _unique_phrases(words: list[str]) -> dict[tuple[str, ...], int]:
    phrases = [tuple(words[at : at + _ANCHOR]) for at in range(len(words) - _ANCHOR + 1)]
    counts = Counter(phrases)
    return {phrase: at for at, phrase in enumerate(phrases) if counts[phrase] == 1}
