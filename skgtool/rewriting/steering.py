"""How the graph steers the model: by what it costs to copy each word of the source."""

import math
from collections.abc import Iterable, Mapping

from skgtool.strategies.direction import Direction
from skgtool.strategies.subgraph import leaning_words
from skgtool.text.protected import offsets_in, protected_spans, term_spans
from skgtool.text.tokens import Token, tokenize

# In logits. A pressure below zero rewards copying.
PRESSURE = {"light": -1.0, "normal": 0.0, "full": 1.0}
_MARKER_COST = 1.5
_FULL_POLARITY = 10
_REQUIRED_COST = -6.0


def copy_penalties(
    text: str, leans: Mapping[Token, float], required: Iterable[str], pressure: float
) -> dict[int, float]:
    """By each word's offset. A word with no lean must be kept, so it is never penalised."""
    wanted = offsets_in(term_spans(text, required))
    costs = {word.start: min(pressure, 0) for word in _words(text)}
    costs |= {word.start: pressure + _MARKER_COST * lean for word, lean in leans.items()}
    return {at: min(cost, _REQUIRED_COST) if at in wanted else cost for at, cost in costs.items()}


def leans_of(text: str, direction: Direction | None, terms: Iterable[str]) -> dict[Token, float]:
    """Each word that may change, with how far it leans to the old style, from 0 to 1."""
    leans = {}
    if direction:
        for marker in leaning_words(text, direction):
            polarity = marker.polarity[direction.source]
            leans[marker.start] = min(1, math.log(polarity, _FULL_POLARITY))
    fixed = offsets_in(protected_spans(text, terms))
    return {word: leans.get(word.start, 0.0) for word in _words(text) if word.start not in fixed}


def _words(text: str) -> list[Token]:
    return [each for each in tokenize(text) if each.text[0].isalnum()]
