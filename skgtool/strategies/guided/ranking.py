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
_CLUMSINESS = 0.1  # points for each nat of surprise beyond the source's
_MOST_DRIFT = 2.0  # words, and a tenth of the sentence on top
_MARKER = 0.6  # the chance of being changed from which a word belongs to the source style
_LEFT_STANDING = 1.5  # points for each such word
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
        if sum(self.markers_in(best.text).values()) > 0.25:
            return False
        if draft.asked:
            return self._is_styled(draft) and best.drift < 1 and best.trust >= 0.5
        # An edit leaves the punctuation as it was, and the model would finish it.
        clean = best.trust >= 0.5 and best.clumsiness == 0 and not best.text[-1].isalnum()
        sure = best is draft.source or clean
        return sure and best.style > _PLAINLY_IN_STYLE and best.drift < 0.5

    def _is_styled(self, draft: Draft) -> bool:
        """A small corpus's verifier is swayed by the subject, so a clear gain counts too."""
        enough, style = self._weights.enough, draft.best.style
        return style >= enough or style - draft.source.style >= enough / 2

    def markers_in(self, text: str) -> dict[str, float]:
        """The words that the corpus's writers would seldom leave, with how surely, from 0 to 1."""
        words = sorted(set(bare_words(text)) - FUNCTION_WORDS)
        fates = self.sense.leaving.fates(words) if self.sense else {}
        sureness = {w: (fate.changed - _MARKER) / (1 - _MARKER) for w, fate in fates.items()}
        return {w: sure for w, sure in sorted(sureness.items(), key=lambda e: -e[1]) if sure > 0}

    def _weigh_meaning(self, draft: Draft, candidate: Candidate) -> None:
        if candidate is not draft.source:
            candidate.drift = drift(draft.text, candidate.text, self.sense, self._context.monitor)
            if self._context.settings.describe:  # no graph can say which words were only style
                candidate.drift /= 2
            if candidate.drift > _MOST_DRIFT + len(bare_words(draft.text)) / 10:
                candidate.fault = "changed the meaning"

    def _score(self, draft: Draft, candidate: Candidate) -> float:
        weights = self._weights
        matcher = SequenceMatcher(None, bare_words(draft.text), bare_words(candidate.text), False)
        doubt = 0 if candidate.origin == "model" else 1 if candidate.trust > 0 else 2
        return (
            weights.style * (candidate.style - 0.5)
            - _LEFT_STANDING * sum(self.markers_in(candidate.text).values())
            - weights.drift * candidate.drift
            - weights.change * (1 - matcher.ratio())
            - _CLUMSINESS * candidate.clumsiness * doubt
            + candidate.trust
        )
