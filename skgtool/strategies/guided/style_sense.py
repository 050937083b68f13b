"""guided's verifier of style: the graph's cues, and a direction among sentence vectors.

The cues know the corpus's own words. The vectors also know words like them.
"""

import re
from collections.abc import Sequence

import numpy as np

from skgtool.monitor import Monitor
from skgtool.store.lookups import StoredGraph
from skgtool.strategies.demonstrations import is_wild
from skgtool.strategies.direction import Direction
from skgtool.strategies.embedding import embed
from skgtool.strategies.guided.fitting import Arrays, cached, logistic, sample
from skgtool.strategies.guided.turnover import Turnover
from skgtool.strategies.verifier import Verifier
from skgtool.text.lexicon import is_word
from skgtool.text.names import FUNCTION_WORDS, name_ranges
from skgtool.text.tokens import bare_words

_EXAMPLES = 2000
_PENALTY = 0.1
_MARKER = 0.65  # the chance of being changed from which a word belongs to the source style
_MARKER_ODDS = 3.2  # the same bar, as a multiple of the usual odds of change
_JOINT = re.compile(r"[,;]|\b(?:and|but|so|as|because)\b")
_PLAINLY_OLD = -2.5
_SHARE = 0.6  # of each opinion: they overlap, so their sum would be too sure


class StyleSense:
    def __init__(self, direction: Direction, monitor: Monitor) -> None:
        graph, side = direction.graph, direction.side
        self.cues = Verifier(direction)
        self.leaving = Turnover(graph, 1 - side, monitor)
        self.arriving = Turnover(graph, side, monitor)
        self._monitor = monitor
        self.strict = direction.removes_abuse
        self._marker = _MARKER
        # Editors change a few words of a sentence and translators most, so the bar follows them.
        # A starter is dense with style by design, so its rate says little about real text.
        if is_wild(graph) and not (self.strict or direction.is_sentiment):
            odds = _MARKER_ODDS * self.leaving.usual / (1 - self.leaving.usual)
            self._marker = max(odds / (1 + odds), 0.5)
        axis = cached("axis", graph, lambda: _style_axis(graph, monitor))["weights"]
        self._axis = axis if side else -axis

    @property
    def is_light_touch(self) -> bool:
        """Whether the style lies in a few words, and the rest of a sentence should stay."""
        return self.strict or self._marker < _MARKER

    def markers_in(self, text: str) -> dict[str, float]:
        """The words that the corpus's writers would seldom leave, surest first, from 0 to 1."""
        names = {word for start, end in name_ranges(text) for word in bare_words(text[start:end])}
        words = sorted(set(bare_words(text)) - FUNCTION_WORDS - names)
        # A word that neither the corpus nor WordNet knows may be a name, or a misspelt insult.
        known = [w for w in words if self.strict or self.leaving.has_seen(w) or is_word(w)]
        fates = self.leaving.fates(known)
        sureness = {w: (f.changed - self._marker) / (1 - self._marker) for w, f in fates.items()}
        return {w: sure for w, sure in sorted(sureness.items(), key=lambda e: -e[1]) if sure > 0}

    def clauses_left(self, source: str, text: str) -> int:
        """The source's clauses that stand unchanged, and are plainly in the old style."""
        old, new = ({" ".join(bare_words(c)) for c in _JOINT.split(t)} for t in (source, text))
        kept = sorted(clause for clause in old & new if clause.count(" ") > 1)
        return sum(logit < _PLAINLY_OLD for logit in self.logits(kept)) if len(old) > 1 else 0

    def logits(self, texts: Sequence[str]) -> list[float]:
        vectors = embed([" ".join(bare_words(text)) for text in texts], self._monitor)
        return [
            _SHARE * (self.cues.logit(text) + float(logit))
            for text, logit in zip(texts, vectors @ self._axis[:-1] + self._axis[-1], strict=True)
        ]


def _style_axis(graph: StoredGraph, monitor: Monitor) -> Arrays:
    """Both styles weigh alike."""
    differing = [sides for sides in sample(graph, _EXAMPLES) if sides[0] != sides[1]]
    rows = [(" ".join(words), at) for sides in differing for at, words in enumerate(sides) if words]
    labels = np.array([side for _, side in rows], np.float32)
    share = (labels.sum() + 1) / (len(labels) + 2)
    importance = np.where(labels, 0.5 / share, 0.5 / (1 - share))
    vectors = embed([text for text, _ in rows], monitor)
    return {"weights": logistic(vectors, labels, importance, _PENALTY)}
