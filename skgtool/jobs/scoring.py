"""The score of sentences and of table cells, blind to the user's protected terms."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from skgtool.strategies.direction import Direction
from skgtool.strategies.results import StyleScore
from skgtool.text.protected import without_terms

USUAL_THRESHOLD = 0.5
_STAND_IN = "something"  # for a protected term


class Scorer:
    """Scores in the direction's target style."""

    def __init__(self, direction: Direction, protect: Sequence[str] = ()) -> None:
        from skgtool.strategies.verifier import Verifier  # it brings NumPy

        self.style = direction.target
        self.protect = protect
        self._verifier = Verifier(direction)

    def scores(self, texts: Sequence[str]) -> list[float]:
        return [self._verifier.probability(text) for text in self._shown(texts)]

    def strongest(
        self, rows: Sequence[Sequence[str]], explained_over: float | None = None
    ) -> list[StyleScore]:
        """Each row's strongest sentence: one insult is not thinned out by a long comment.

        Finding the words costs more than a score, so `explained_over` can spare the low ones.
        """
        scores = iter(self.scores([sentence for row in rows for sentence in row]))
        tops = [
            max(zip(islice(scores, len(row)), row, strict=True), default=(0.0, "")) for row in rows
        ]
        results = [StyleScore(text, self.style, score, ()) for score, text in tops]
        due = [
            at
            for at, each in enumerate(results)
            if explained_over is None or each.score > explained_over
        ]
        explained = self._verifier.explain(self._shown([results[at].text for at in due]))
        for at, each in zip(due, explained, strict=True):
            is_own = each.text == results[at].text
            words = tuple(word for word in each.words if is_own or word != _STAND_IN)
            results[at] = replace(results[at], words=words)
        return results

    def _shown(self, texts: Sequence[str]) -> list[str]:
        return [without_terms(text, self.protect, lambda _: _STAND_IN) for text in texts]
