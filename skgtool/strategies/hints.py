"""The graph's substitutions that fit a sentence."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from skgtool.graph.parts import MAX_PHRASE, Substitution
from skgtool.strategies.direction import Direction
from skgtool.strategies.results import Hint
from skgtool.text.dangling import leaves_dangling
from skgtool.text.negation import adds_a_negation, loses_a_negation, negations
from skgtool.text.protected import offsets_in, protected_spans
from skgtool.text.tokens import bare_words, tokenize

NEAR = 100  # the characters on each side of a swap that can bear on it


@dataclass(frozen=True)
class Swap:
    start: int
    end: int
    substitution: Substitution

    @property
    def odds(self) -> float:
        """The log odds that the corpus's writers would make this swap rather than none."""
        found = self.substitution
        return math.log((found.confidence + 0.01) / (1.03 - found.need))

    @property
    def is_likely(self) -> bool:
        """Whether the corpus attests the swap well.

        Evidence from shared contexts alone is too weak.
        """
        found = self.substitution
        attested = found.support >= 3 and found.evidence != "context"
        return attested and found.need >= 0.6 and found.confidence >= 0.15


def swaps_for(text: str, direction: Direction, terms: Iterable[str] = ()) -> list[Swap]:
    """The substitutions that fit the text outside protected spans, by position, best first."""
    places = defaultdict(list)
    for phrase, start, end in _phrases(text, terms):
        places[phrase].append((start, end))
    swaps = [
        Swap(start, end, found)
        for found in direction.graph.substitutions(places, direction.side)
        # An apostrophe is not a style.
        if bare_words(found.phrase) != bare_words(found.replacement)
        for start, end in places[found.phrase]
        for before in [text[max(0, start - NEAR) : start]]
        # "Not terrible" is no complaint, and "not good" would make it one.
        if not (direction.is_sentiment and negations(" ".join(before.rsplit(None, 1)[-1:])))
        if not leaves_dangling(before, found.phrase, found.replacement, text[end : end + NEAR])
        if direction.is_sentiment or not _changes_a_negation(found.phrase, found.replacement)
    ]
    return sorted(swaps, key=lambda s: (s.start, -s.odds, s.end, s.substitution.replacement))


def hints_for(text: str, direction: Direction, terms: Iterable[str] = ()) -> list[Hint]:
    return hints_among(swaps_for(text, direction, terms))


def hints_among(swaps: Iterable[Swap]) -> list[Hint]:
    """The likeliest phrases to change, none inside another, each with its replacements."""
    by_place = defaultdict(list)
    for swap in sorted(swaps, key=lambda swap: -swap.odds):
        by_place[swap.start, swap.end].append(swap.substitution)
    hints: list[Hint] = []
    for (start, end), found in by_place.items():
        if all(end <= hint.start or hint.end <= start for hint in hints):
            best, replacements = found[0], tuple(each.replacement for each in found)
            evidence = best.need, best.evidence, best.support
            hints.append(Hint(best.phrase, start, end, replacements, *evidence))
    return sorted(hints, key=lambda hint: hint.start)


def _changes_a_negation(phrase: str, replacement: str) -> bool:
    return loses_a_negation(phrase, replacement) or adds_a_negation(phrase, replacement)


def _phrases(text: str, terms: Iterable[str]) -> Iterator[tuple[str, int, int]]:
    barred = offsets_in(protected_spans(text, terms))
    tokens = tokenize(text)
    for first, opening in enumerate(tokens):
        words = []
        for token in tokens[first : first + MAX_PHRASE]:
            if not token.text[0].isalnum() or not barred.isdisjoint(range(token.start, token.end)):
                break
            words.append(token.word)
            yield " ".join(words), opening.start, token.end
