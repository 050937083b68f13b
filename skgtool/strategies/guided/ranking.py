"""Scores candidates by style, meaning and fluency, and says when one is good enough."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from skgtool.strategies.base import Context
from skgtool.strategies.guards import fault_of
from skgtool.strategies.guided.draft import Candidate, Draft
from skgtool.strategies.guided.fluency import surprises
from skgtool.strategies.guided.meaning import drift
from skgtool.strategies.guided.style_sense import StyleSense
from skgtool.text.names import FUNCTION_WORDS
from skgtool.text.tokens import bare_words


@dataclass(frozen=True)
class _Weights:
    style: float
    drift: float
    change: float  # for rewriting every word
    enough: float  # the chance of being in the style at which the search stops


_WEIGHTS = {
    "light": _Weights(style=2.5, drift=1.0, change=2.5, enough=0.5),
    "normal": _Weights(style=3.0, drift=0.7, change=0.8, enough=0.65),
    "full": _Weights(style=5.0, drift=0.45, change=-0.5, enough=0.9),
}
_CLUMSINESS = 0.08  # points for each nat of surprise beyond the source's
_MOST_DRIFT = 2.0  # words, and a tenth of the sentence on top
_MARKER = 1.5  # the lean at which a word plainly belongs to the source style
_PLAINLY_IN_STYLE = 0.95


class Ranker:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._weights = _WEIGHTS[context.settings.strength]
        direction = context.chosen_direction
        self._sentiment = bool(direction and direction.is_sentiment)
        self.sense = StyleSense(direction, context.monitor) if direction else None

    def rank(self, drafts: Sequence[Draft]) -> None:
        monitor, terms = self._context.monitor, self._context.settings.protect
        new = [(d, c) for d in drafts for c in d.candidates.values() if c.score is None]
        for draft, candidate in new:
            if candidate is not draft.source and not candidate.fault:
                candidate.fault = fault_of(draft.item, candidate.text, terms, self._sentiment)
        new = [(draft, candidate) for draft, candidate in new if not candidate.fault]
        texts = [candidate.text for _, candidate in new]
        styles = self.sense.probabilities(texts) if self.sense else [0.5] * len(texts)
        for (draft, candidate), style in zip(new, styles, strict=True):
            candidate.style = style
            self._weigh_meaning(draft, candidate)
        # The language model's own sentences are fluent, and a smaller one cannot judge them.
        doubtful = [(d, c) for d, c in new if c.origin in ("edit", "trained") and not c.fault]
        found = iter(surprises([t for d, c in doubtful for t in (c.text, d.text)], monitor))
        for _, candidate in doubtful:
            candidate.clumsiness = max(0.0, next(found) - next(found))
        for draft, candidate in new:
            candidate.score = self._score(draft, candidate)

    def is_settled(self, draft: Draft) -> bool:
        best, settings = draft.best, self._context.settings
        if len(draft.ranked()) - 1 <= settings.alternatives and settings.alternatives:
            return best is draft.source and best.style > _PLAINLY_IN_STYLE
        if self.sense is None or settings.describe:
            return best.origin == "model" or best.trust > 0
        if self.markers_in(best.text):
            return False
        if draft.asked:
            return best.style >= self._weights.enough and best.drift < 1 and best.trust >= 0.5
        sure = best is draft.source or (best.trust >= 0.5 and best.clumsiness == 0)
        return sure and best.style > _PLAINLY_IN_STYLE and best.drift < 0.5

    def markers_in(self, text: str) -> list[str]:
        """The words that plainly belong to the source style, strongest first."""
        leans = self._leans(text)
        found = [w for w, lean in leans.items() if lean < -_MARKER and w not in FUNCTION_WORDS]
        return sorted(found, key=leans.__getitem__)

    def _leans(self, text: str) -> dict[str, float]:
        return self.sense.leans(text) if self.sense else {}

    def _weigh_meaning(self, draft: Draft, candidate: Candidate) -> None:
        if candidate is not draft.source:
            leans = self._leans(draft.text), self._leans(candidate.text)
            candidate.drift = drift(draft.text, candidate.text, *leans, self._context.monitor)
            if self._context.settings.describe:  # no graph can say which words were only style
                candidate.drift /= 2
            if candidate.drift > _MOST_DRIFT + len(bare_words(draft.text)) / 10:
                candidate.fault = "changed the meaning"

    def _score(self, draft: Draft, candidate: Candidate) -> float:
        weights = self._weights
        matcher = SequenceMatcher(None, bare_words(draft.text), bare_words(candidate.text), False)
        return (
            weights.style * (candidate.style - 0.5)
            - 0.4 * len(self.markers_in(candidate.text))
            - weights.drift * candidate.drift
            - weights.change * (1 - matcher.ratio())
            - _CLUMSINESS * candidate.clumsiness
            + candidate.trust
        )
