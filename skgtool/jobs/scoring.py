"""The score of sentences and of table cells, blind to the user's protected terms."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from operator import attrgetter

from skgtool.monitor import Monitor
from skgtool.strategies.direction import Direction
from skgtool.strategies.results import StyleScore
from skgtool.text.protected import without_terms

USUAL_THRESHOLD = 0.5
_STAND_IN = "something"  # for a protected term


class Scorer:
    """Scores in the direction's target style."""

    def __init__(self, direction: Direction, monitor: Monitor, protect: Sequence[str] = ()) -> None:
        from skgtool.scoring.model import StyleModel  # it brings NumPy

        self.style = direction.target
        self.protect = protect
        self._model = StyleModel(direction, monitor)

    def scores(self, texts: Sequence[str]) -> list[float]:
        return self._model.probabilities(self._shown(texts))

    def row_scores(self, rows: Sequence[Sequence[str]]) -> list[float]:
        """The score of each row's strongest sentence, with no words."""
        scores = iter(self.scores([sentence for row in rows for sentence in row]))
        return [max(islice(scores, len(row)), default=0.0) for row in rows]

    def strongest(
        self, rows: Sequence[Sequence[str]], explained_over: float | None = None
    ) -> list[StyleScore]:
        """Each row's strongest sentence: one insult is not thinned out by a long comment.

        With `explained_over`, a score that is not over it names no words.
        """
        texts = [sentence for row in rows for sentence in row]
        scores = map(_as_written, texts, self._model.explain(self._shown(texts)))
        nothing = StyleScore("", self.style, 0.0, ())
        tops = (
            max(islice(scores, len(row)), key=attrgetter("score"), default=nothing) for row in rows
        )
        return [
            each
            if explained_over is None or each.score > explained_over
            else replace(each, words=())
            for each in tops
        ]

    def _shown(self, texts: Sequence[str]) -> list[str]:
        return [without_terms(text, self.protect, lambda _: _STAND_IN) for text in texts]


def _as_written(text: str, score: StyleScore) -> StyleScore:
    words = tuple(word for word in score.words if score.text == text or word != _STAND_IN)
    return replace(score, text=text, words=words)
