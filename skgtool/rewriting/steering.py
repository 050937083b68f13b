"""How the graph steers the model: by what it costs to copy each word of the source."""

import math
from collections.abc import Iterable

from skgtool.strategies.direction import Direction
from skgtool.strategies.subgraph import leaning_words
from skgtool.text.protected import offsets_in, protected_spans
from skgtool.text.tokens import Token, tokenize

# In logits. A pressure below zero rewards copying.
PRESSURE = {"light": -1.0, "normal": 0.0, "full": 1.0}
_MARKER_COST = 1.5
_FULL_POLARITY = 10


def copy_penalty(lean: float, pressure: float) -> float:
    return pressure + _MARKER_COST * lean


def leans_of(text: str, direction: Direction | None, terms: Iterable[str]) -> dict[Token, float]:
    """Each word that may change, with how far it leans to the old style, from 0 to 1."""
    leans = {}
    if direction:
        for marker in leaning_words(text, direction):
            polarity = marker.polarity[direction.source]
            leans[marker.start] = min(1, math.log(polarity, _FULL_POLARITY))
    fixed = offsets_in(protected_spans(text, terms))
    words = [each for each in tokenize(text) if each.text[0].isalnum() and each.start not in fixed]
    return {word: leans.get(word.start, 0.0) for word in words}
