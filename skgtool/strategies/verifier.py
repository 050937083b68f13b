"""How likely a text is to be in a direction's target style, from the graph's cues alone."""

import math
from collections.abc import Sequence

from skgtool.graph.cues import INTERCEPT, cues_of
from skgtool.strategies.direction import Direction
from skgtool.strategies.results import StyleScore
from skgtool.text.tokens import bare_words

_WORDS_NAMED = 5
_EVIDENCE = 0.4  # the least weight for which a word is named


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

    def leans(self, text: str) -> dict[str, float]:
        """Each bare word's pull toward the target style. Two words share their pair's weight."""
        leans = dict.fromkeys(bare_words(text), 0.0)
        for cue, weight in self._weigh(cues_of(text)).items():
            words = [word for word in cue.split() if word != "^"]
            for word in words:
                leans[word] += weight / len(words)
        return leans

    def explain(self, texts: Sequence[str]) -> list[StyleScore]:
        self._weigh({cue for text in texts for cue in cues_of(text)})
        scores = []
        for text in texts:
            strongest = sorted(self.leans(text).items(), key=lambda each: -each[1])[:_WORDS_NAMED]
            words = tuple(word for word, lean in strongest if lean >= _EVIDENCE)
            scores.append(StyleScore(text, self._direction.target, self.probability(text), words))
        return scores

    def _weigh(self, cues: set[str]) -> dict[str, float]:
        if new := cues - self._weights.keys():
            sign = 1 if self._direction.side else -1
            stored = self._direction.graph.cues(new)
            self._weights.update({cue: sign * stored.get(cue, 0.0) for cue in new})
        return {cue: self._weights[cue] for cue in sorted(cues)}
