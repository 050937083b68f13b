"""How the graph steers the model: by what it costs to copy each word of the source."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from skgtool.strategies.direction import Direction
from skgtool.strategies.subgraph import leaning_words
from skgtool.text.protected import offsets_in, protected_spans, term_spans
from skgtool.text.tokens import Token, tokenize

# In logits. A pressure below zero rewards copying.
PRESSURE = {"light": -1.0, "normal": 0.0, "full": 1.0}
_MARKER_COST = 1.5
_FULL_POLARITY = 10
_REQUIRED_COST = -6.0


@dataclass(frozen=True)
class Steering:
    """Both are keyed by a word's offset."""

    copy_penalties: dict[int, float]
    markers: dict[int, str]


def steering_for(
    text: str,
    direction: Direction | None,
    terms: Sequence[str],
    required: Sequence[str],
    pressure: float,
) -> Steering:
    """A word that must be kept is never penalised, and a required one is always rewarded."""
    leans = leans_of(text, direction, (*terms, *required))
    wanted = offsets_in(term_spans(text, required))
    costs = {}
    for word, lean in leans.items():
        cost = min(pressure, 0) if lean is None else pressure + _MARKER_COST * lean
        costs[word.start] = min(cost, _REQUIRED_COST) if word.start in wanted else cost
    return Steering(
        {at: cost for at, cost in costs.items() if cost},
        {word.start: word.text for word, lean in leans.items() if lean},
    )


def leans_of(
    text: str, direction: Direction | None, terms: Iterable[str]
) -> dict[Token, float | None]:
    """How far each word leans to the old style, from 0 to 1. None for one that may not change."""
    leans = {}
    if direction:
        for marker in leaning_words(text, direction):
            polarity = marker.polarity[direction.source]
            leans[marker.start] = min(1, math.log(polarity, _FULL_POLARITY))
    fixed = offsets_in(protected_spans(text, terms))
    words = (each for each in tokenize(text) if each.text[0].isalnum())
    return {word: None if word.start in fixed else leans.get(word.start, 0.0) for word in words}
