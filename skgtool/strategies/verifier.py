"""The style of a text by the graph's cues alone: cheap enough for each step of `edit`'s search."""

import math

from skgtool.graph.cues import INTERCEPT, cues_of
from skgtool.strategies.direction import Direction


def chance(logit: float) -> float:
    return 0.5 + 0.5 * math.tanh(logit / 2)


class Verifier:
    def __init__(self, direction: Direction) -> None:
        self._direction = direction
        self._weights: dict[str, float] = {}

    def logit(self, text: str) -> float:
        return math.fsum(self._weigh({INTERCEPT, *cues_of(text)}).values())

    def probability(self, text: str) -> float:
        return chance(self.logit(text))

    def _weigh(self, cues: set[str]) -> dict[str, float]:
        if new := cues - self._weights.keys():
            sign = 1 if self._direction.side else -1
            stored = self._direction.graph.cues(new)
            self._weights.update({cue: sign * stored.get(cue, 0.0) for cue in new})
        return {cue: self._weights[cue] for cue in sorted(cues)}
