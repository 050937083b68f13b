"""Applies the graph's substitutions to a sentence, and mends the seams."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from skgtool.strategies.hints import Swap
from skgtool.strategies.verifier import Verifier, chance
from skgtool.text.names import word_set
from skgtool.text.tokens import bare_words

_BEAM = 6
_SWAPS_TRIED = 60
_STYLE_WEIGHT = {"light": 0.7, "normal": 1.5, "full": 3.0}
_COST = {"light": 0.8, "normal": 0.1, "full": -0.3}  # of making any swap
_OPENERS = word_set("a an the my your our their his thy such very so of and but or")
_LINKS = word_set("is are was were be been am its thats youre hes shes theyre im to with for")
_CANNOT_FOLLOW = word_set("is are was were of and but or who that to in on at for with")
_SOUNDS_LIKE_VOWEL = re.compile(r"(?!uni|us[eu]|eu|one\b|once)[aeiou]|hour|hono|honest|heir")


@dataclass(frozen=True)
class Edit:
    text: str
    swaps: tuple[Swap, ...]
    score: float


def best_edits(text: str, swaps: Sequence[Swap], verifier: Verifier, strength: str) -> list[Edit]:
    """A beam search over sets of swaps, best first. The unchanged text may be among them."""

    def edit(chosen: tuple[Swap, ...]) -> Edit:
        result = applied(text, chosen)
        style = math.log(chance(verifier.logit(result) - 1) + 1e-4)
        evidence = sum(_evidence(swap, text) - _COST[strength] for swap in chosen)
        return Edit(result, chosen, _STYLE_WEIGHT[strength] * style + evidence)

    likeliest = set(sorted(swaps, key=lambda s: -s.odds)[: _SWAPS_TRIED + len(text) // 10])
    beam = [edit(())]
    for swap in swaps:
        if swap in likeliest:
            free = [e for e in beam if not e.swaps or e.swaps[-1].end <= swap.start]
            beam += [edit((*each.swaps, swap)) for each in free[:_BEAM]]
            beam.sort(key=lambda each: -each.score)
            # Those that end before this place stay too, as later swaps can only extend them.
            beam = [e for at, e in enumerate(beam) if at < _BEAM or e in free[:2]]
    return list({each.text: each for each in reversed(beam)}.values())[::-1]


def _evidence(swap: Swap, text: str) -> float:
    once = 0.7 * (swap.substitution.support == 1)
    return min(swap.odds, 3) - once - 4 * _leaves_a_hole(swap, text)


def _leaves_a_hole(swap: Swap, text: str) -> bool:
    """Whether a word is cut that its neighbours need, as in `you are a .`"""
    old, new = bare_words(swap.substitution.phrase), bare_words(swap.substitution.replacement)
    if len(new) >= len(old):
        return False
    before = bare_words(re.split(r"[,.;:!?]", text[: swap.start])[-1])[-1:]
    after = bare_words(re.split(r"[,.;:!?]", text[swap.end :])[0])[:1]
    return _dangles([*before, *new, *after], not after) > _dangles(
        [*before, *old, *after], not after
    )


def _dangles(words: list[str], ends_clause: bool) -> bool:
    if ends_clause and words and words[-1] in _OPENERS | _LINKS:
        return True
    return any(a in _OPENERS and b in _CANNOT_FOLLOW for a, b in pairwise(words))


def applied(text: str, swaps: Sequence[Swap]) -> str:
    for swap in reversed(swaps):
        before, old, after = text[: swap.start], text[swap.start : swap.end], text[swap.end :]
        new = re.sub(r"\bi\b", "I", swap.substitution.replacement)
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
