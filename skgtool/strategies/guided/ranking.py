"""Scores candidates by style, meaning and fluency, and says when one is good enough."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from skgtool.strategies.base import Context
from skgtool.strategies.guards import fault_of
from skgtool.strategies.guided.draft import PLAINLY_OUT_OF_STYLE, Candidate, Draft
from skgtool.strategies.guided.fluency import clumsiness
from skgtool.strategies.guided.likelihood import surprises
from skgtool.strategies.guided.meaning import drift
from skgtool.strategies.guided.style_sense import StyleSense
from skgtool.strategies.trained import trained_folder
from skgtool.strategies.verifier import chance
from skgtool.text.holes import has_a_hole
from skgtool.text.negation import negations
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
_CLUMSINESS = 0.25  # points for each nat
_CLAUSE_LEFT = 1.0  # praise glued onto a complaint
_SMOOTH = 2.0  # nats that any edit may cost
_SMOOTH_IF_STEERED = 5.0
_MOST_DRIFT = 1.6  # words, and an eighth of the sentence on top
_PLAINLY_IN_STYLE = 0.95


class Ranker:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._weights = _WEIGHTS[context.settings.strength]
        direction = context.chosen_direction
        self._sentiment = bool(direction and direction.is_sentiment)
        # One insult spoils a sentence, as one informal word does not.
        self._strict = bool(direction and direction.removes_abuse)
        self._trained = trained_folder(direction) if direction else None
        self.sense = StyleSense(direction, context.monitor) if direction else None

    def rank(self, drafts: Sequence[Draft]) -> None:
        monitor, terms = self._context.monitor, self._context.settings.protect
        new = [(d, c) for d in drafts for c in d.candidates.values() if c.score is None]
        for draft, candidate in new:
            if candidate is not draft.source and not candidate.fault:
                candidate.fault = fault_of(draft.item, candidate.text, terms, self._sentiment)
        new = [(draft, candidate) for draft, candidate in new if not candidate.fault]
        self._weigh_style(new)
        for draft, candidate in new:
            self._weigh_meaning(draft, candidate)
        # What the language model writes freely is fluent, and a smaller one cannot judge it.
        safe = [(d, c) for d, c in new if not c.fault]
        doubtful = [(d, c) for d, c in safe if c.origin in ("edit", "trained") or c.steered]
        found = clumsiness([(d.text, c.text) for d, c in doubtful], monitor)
        for (_, candidate), nats in zip(doubtful, found, strict=True):
            candidate.clumsiness = max(
                0.0, nats - (_SMOOTH_IF_STEERED if candidate.steered else _SMOOTH)
            )
        self._weigh_habit([(d, c) for d, c in safe if c is not d.source])
        for draft, candidate in [*new, *((draft, draft.source) for draft in drafts)]:
            candidate.score = self._score(draft, candidate)

    def is_settled(self, draft: Draft) -> bool:
        best, settings = draft.best, self._context.settings
        if len(draft.ranked()) - 1 <= settings.alternatives and settings.alternatives:
            return best is draft.source and best.style > _PLAINLY_IN_STYLE
        if self.sense is None or settings.describe:
            return best.origin == "model" or best.trust > 0
        left = sum(best.markers.values())
        if draft.asked > 1 and settings.strength != "full":  # only a plain miss gets a last try
            missed = best.trust <= 0 and draft.source.style < PLAINLY_OUT_OF_STYLE
            missed = missed or (self._sentiment and best.style < PLAINLY_OUT_OF_STYLE)
            return not (missed or best.clumsiness > 3 or (self._strict and left > 0.5))
        if left > 0.25 or best.clumsiness or best.clauses_left:
            return False
        if draft.asked and self.sense.is_light_touch and not self._strict:
            return True  # asked again, the model would change words that carry no style
        if draft.asked:
            return self._is_styled(draft) and best.drift < 1.2 and best.trust >= 0.5
        # An edit leaves the punctuation as it was, and the model would finish it.
        sure = best is draft.source or (best.trust >= 0.5 and not draft.text[-1].isalnum())
        return sure and best.style > _PLAINLY_IN_STYLE and best.drift < 0.5

    def _is_styled(self, draft: Draft) -> bool:
        """A small corpus's verifier is swayed by the subject, so a clear gain counts too."""
        enough, style = self._weights.enough, draft.best.style
        return style >= enough or style - draft.source.style >= enough / 2

    def _weigh_style(self, new: Sequence[tuple[Draft, Candidate]]) -> None:
        if self.sense:
            logits = iter(self.sense.logits([t for d, c in new for t in (c.text, d.text)]))
            for draft, candidate in new:
                own, source = next(logits), next(logits)
                # In an opinion, much of the source's lean is its subject, which has to stay.
                candidate.style = chance(own - self._sentiment * min(0, source + 2) / 2)
                candidate.markers = self.sense.markers_in(candidate.text)
                if self._sentiment:
                    candidate.clauses_left = self.sense.clauses_left(draft.text, candidate.text)
                if self._strict:
                    candidate.insults = [w for w, sure in candidate.markers.items() if sure > 0.6]
        else:  # nothing can verify a described style, so the model is taken at its word
            for draft, candidate in new:
                candidate.style = 0.5 if candidate is draft.source else _PLAINLY_IN_STYLE

    def _weigh_habit(self, rewrites: Sequence[tuple[Draft, Candidate]]) -> None:
        if self._trained:
            pairs = [(draft.text, candidate.text) for draft, candidate in rewrites]
            found = surprises(pairs, self._trained, self._context.monitor)
            for (_, candidate), nats in zip(rewrites, found, strict=True):
                candidate.surprise = nats
            # To a briefly trained model a copy is always likeliest, so that must earn nothing.
            for draft, _ in rewrites:
                others = [each.surprise for each in draft.ranked() if each is not draft.source]
                draft.source.surprise = min(others)

    def _weigh_meaning(self, draft: Draft, candidate: Candidate) -> None:
        if candidate is not draft.source:
            candidate.drift = drift(draft.text, candidate.text, self.sense, self._context.monitor)
            if self.sense and self.sense.is_light_touch and has_a_hole(draft.text, candidate.text):
                candidate.fault = "left a hole"
            if not self._sentiment:  # "not good" may stand for an insult, but is a risk
                candidate.drift += 0.7 * (negations(candidate.text) > negations(draft.text))
            if self._context.settings.describe:  # no graph can say which words were only style
                candidate.drift /= 2
            if candidate.drift > _MOST_DRIFT + len(bare_words(draft.text)) / 8:
                candidate.fault = "changed the meaning"

    def _score(self, draft: Draft, candidate: Candidate) -> float:
        weights = self._weights
        matcher = SequenceMatcher(None, bare_words(draft.text), bare_words(candidate.text), False)
        return (
            weights.style * (candidate.style - 0.5)
            - (2 if self._strict else 1) * sum(candidate.markers.values())
            - _CLAUSE_LEFT * candidate.clauses_left
            - weights.drift * candidate.drift
            - weights.change * (1 - matcher.ratio())
            - _CLUMSINESS * candidate.clumsiness
            - candidate.surprise
            + candidate.trust
        )
