"""Moves a rewrite's edits onto a text that was typed in meanwhile."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from patiencediff import PatienceSequenceMatcher

from skgtool.documents.document import Document, Edit
from skgtool.documents.sentences import Sentence


def rebased(edits: Sequence[Edit], old: Document, new: Document) -> list[Edit]:
    """The edits of those paragraphs that stand unchanged in `new`, and are still its prose."""
    if old.text == new.text:
        return list(edits)
    paragraphs, now = old.paragraphs, {each[0].start: each for each in new.paragraphs}
    starts = [each[0].start for each in paragraphs]
    by_paragraph = defaultdict(list)
    for edit in edits:
        by_paragraph[max(0, bisect_left(starts, edit.end) - 1)].append(edit)
    # If one of two equal paragraphs changed, a diff may take the other for it.
    before, after = (Counter(_source(d, each) for each in d.paragraphs) for d in (old, new))
    kept, blocks = [], _unchanged(old.text, new.text)
    for at, own in by_paragraph.items():
        source = _source(old, paragraphs[at])
        first, last = min(starts[at], own[0].start), max(starts[at] + len(source), own[-1].end)
        shift = next((by for start, end, by in blocks if start <= first and last <= end), None)
        if shift is None or before[source] != after[source]:
            continue
        if (same := now.get(starts[at] + shift)) and _source(new, same) == source:
            kept += [replace(each, start=each.start + shift, end=each.end + shift) for each in own]
    return kept


def _source(document: Document, paragraph: Sequence[Sentence]) -> str:
    return document.text[paragraph[0].start : paragraph[-1].end]


def _unchanged(old: str, new: str) -> list[tuple[int, int, int]]:
    """Each run of lines that both texts have: its start and end in `old`, and how far it moved."""
    lines = [f"{text}\n".splitlines(keepends=True) for text in (old, new)]
    a, b = (list(accumulate(map(len, each), initial=0)) for each in lines)
    blocks = PatienceSequenceMatcher(None, lines[0], lines[1]).get_matching_blocks()
    return [(a[i], a[i + size], b[j] - a[i]) for i, j, size in blocks]
