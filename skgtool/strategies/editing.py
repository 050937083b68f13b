"""Applies the graph's substitutions to a sentence, and repairs articles, capitals and commas."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from skgtool.strategies.hints import Swap
from skgtool.strategies.verifier import Verifier, chance
from skgtool.text.tokens import bare_words

_BEAM = 6
_SWAPS_TRIED = 60
_STRETCH = 250  # characters searched at a time: the search is worse than quadratic
_STYLE_WEIGHT = {"light": 0.7, "normal": 1.5, "full": 3.0}
_COST = {"light": 0.8, "normal": 0.1, "full": -0.3}  # of making any swap
_SOUNDS_LIKE_VOWEL = re.compile(r"(?!uni|us[eu]|eu|one\b|once)[aeiou]|hour|hono|honest|heir")


@dataclass(frozen=True)
class EditedText:
    text: str
    swaps: tuple[Swap, ...]
    score: float


def best_edits(
    text: str, swaps: Sequence[Swap], verifier: Verifier, strength: str
) -> list[EditedText]:
    """Best first. The unchanged text may be among them.

    A long text is searched a stretch at a time, and its runners-up differ in the first stretch.
    """
    found = []
    for start, end, own in _stretches(text, swaps):
        moved = {replace(s, start=s.start - start, end=s.end - start): s for s in own}
        edits = _searched(text[start:end], list(moved), verifier, strength)
        found.append([replace(e, swaps=tuple(moved[s] for s in e.swaps)) for e in edits])
    rest = [edits[0] for edits in found[1:]]
    rest_text, rest_swaps = "".join(e.text for e in rest), [s for e in rest for s in e.swaps]
    return [EditedText(e.text + rest_text, (*e.swaps, *rest_swaps), e.score) for e in found[0]]


def _stretches(text: str, swaps: Sequence[Swap]) -> Iterator[tuple[int, int, list[Swap]]]:
    """Cut a long text into parts to search one by one, at words that no swap covers."""
    covered = {at for swap in swaps for at in range(swap.start, swap.end + 1)}
    starts = [0]
    for word in re.finditer(r"(?<= )\w", text):
        length = word.start() - starts[-1]
        if length > _STRETCH and (word.start() not in covered or length > 2 * _STRETCH):
            starts.append(word.start())
    for start, end in pairwise([*starts, len(text)]):
        first, last = (bisect_left(swaps, at, key=lambda s: s.start) for at in (start, end))
        yield start, end, [swap for swap in swaps[first:last] if swap.end <= end]


def _searched(
    text: str, swaps: Sequence[Swap], verifier: Verifier, strength: str
) -> list[EditedText]:
    """A beam search over sets of swaps."""

    def edit(chosen: tuple[Swap, ...]) -> EditedText:
        result = applied(text, chosen)
        style = math.log(chance(verifier.logit(result) - 1) + 1e-4)
        evidence = sum(_evidence(swap) - _COST[strength] for swap in chosen)
        return EditedText(result, chosen, _STYLE_WEIGHT[strength] * style + evidence)

    likeliest = set(sorted(swaps, key=lambda s: -s.odds)[: _SWAPS_TRIED + len(text) // 10])
    beam = [edit(())]
    for swap in swaps:
        if swap in likeliest:
            free = [e for e in beam if not e.swaps or e.swaps[-1].end <= swap.start]
            beam += [edit((*each.swaps, swap)) for each in free[:_BEAM]]
            beam.sort(key=lambda each: -each.score)
            # Those that end before this place stay too, as later swaps can only extend them.
            beam = [e for at, e in enumerate(beam) if at < _BEAM or e in free[:2]]
    distinct: dict[str, EditedText] = {}
    for each in beam:
        distinct.setdefault(each.text, each)
    return list(distinct.values())


def _evidence(swap: Swap) -> float:
    once = 0.7 * (swap.substitution.support == 1)
    return min(swap.odds, 3) - once


def applied(text: str, swaps: Sequence[Swap]) -> str:
    return replaced(text, [(s.start, s.end, s.substitution.replacement) for s in swaps])


def replaced(text: str, changes: Sequence[tuple[int, int, str]]) -> str:
    """The text with each (start, end, words) applied, and its articles and capitals repaired."""
    for start, end, words in reversed(changes):
        before, old, after = text[:start], text[start:end], text[end:]
        new = re.sub(r"\bi\b", "I", words)
        if "’" in text:
            new = new.replace("'", "’")
        if not new:
            before, after = _closed(before, after)
        rest = new + after
        if old[0].isupper() and (old.split()[0] != "I" or not bare_words(before)):
            rest = rest[:1].upper() + rest[1:]
        text = _with_article(before, rest)
    return text


def _closed(before: str, after: str) -> tuple[str, str]:
    """The two sides of a deletion, with no doubled space or comma between them."""
    after = after.lstrip(" ")
    if not before.strip() or before.rstrip().endswith((".", "!", "?")):
        return before, after.lstrip(",;:!. ") if bare_words(after) or before else after
    if not after or after[0] in ",.;:!?)":
        return before.rstrip(", "), after
    return before, after


def _with_article(before: str, rest: str) -> str:
    found = re.search(r"\b([Aa])n? $", before)
    if found and rest[:1].isalpha():
        ending = "n " if _SOUNDS_LIKE_VOWEL.match(rest.lower()) else " "
        before = before[: found.end(1)] + ending
    return before + rest
