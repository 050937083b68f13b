"""guided's verifier of style: the graph's cues, and a direction among sentence vectors.

The cues know the corpus's own words. The vectors also know words like them.
"""

from collections.abc import Sequence

import numpy as np

from skgtool.files import cache_folder, replacing
from skgtool.monitor import Monitor
from skgtool.store.lookups import StoredGraph
from skgtool.strategies.direction import Direction
from skgtool.strategies.embedding import Vectors, embed
from skgtool.strategies.verifier import Verifier, chance
from skgtool.text.tokens import bare_words

_FORMAT = 1
_EXAMPLES = 2000
_PENALTY = 0.1
_SHARE = 0.6  # of each opinion: they overlap, so their sum would be too sure
_WORD_SCALE = 0.3  # a word alone has a far stronger vector than its part in a sentence


class StyleSense:
    def __init__(self, direction: Direction, monitor: Monitor) -> None:
        self.cues = Verifier(direction)
        self._monitor = monitor
        self._axis = (1 if direction.side else -1) * _style_axis(direction.graph, monitor)

    def probabilities(self, texts: Sequence[str]) -> list[float]:
        along = self._along([_bare(text) for text in texts])
        return [
            chance(_SHARE * (self.cues.logit(text) + logit))
            for text, logit in zip(texts, along, strict=True)
        ]

    def leans(self, text: str) -> dict[str, float]:
        """Each bare word's pull toward the target style."""
        leans = self.cues.leans(text)
        along = self._along(list(leans))
        return {w: leans[w] + _WORD_SCALE * x for w, x in zip(leans, along, strict=True)}

    def _along(self, texts: Sequence[str]) -> list[float]:
        return [float(x) for x in embed(texts, self._monitor) @ self._axis[:-1] + self._axis[-1]]


def _bare(text: str) -> str:
    return " ".join(bare_words(text))


def _style_axis(graph: StoredGraph, monitor: Monitor) -> Vectors:
    path = cache_folder("axes") / f"{_FORMAT}-{graph.info.digest[:32]}.npy"
    if not path.exists():
        first, last = graph.example_ids
        ids = np.unique(np.linspace(first, last, _EXAMPLES).round().astype(int)).tolist()
        sides = [
            [_bare(text) if text else "" for text in (example.first, example.second)]
            for example in graph.examples_by_id(ids)
        ]
        rows = [(t, side) for s in sides if s[0] != s[1] for side, t in enumerate(s) if t]
        vectors = embed([text for text, _ in rows], monitor)
        with replacing(path) as scratch, scratch.open("wb") as file:
            np.save(file, _logistic(vectors, np.array([side for _, side in rows], np.float32)))
    axis: Vectors = np.load(path)
    return axis


def _logistic(vectors: Vectors, labels: Vectors) -> Vectors:
    """Newton's method, with both styles weighing alike. The last weight is the intercept."""
    inputs = np.hstack([vectors, np.ones((len(vectors), 1))])
    weights = np.zeros(inputs.shape[1])
    if 0 < labels.sum() < len(labels):
        importance = np.where(labels, 0.5 / labels.mean(), 0.5 / (1 - labels.mean()))
        for _ in range(8):
            chances = 0.5 + 0.5 * np.tanh(inputs @ weights / 2)
            slope = inputs.T @ (importance * (chances - labels)) + _PENALTY * weights
            bend = (inputs.T * importance * chances * (1 - chances)) @ inputs
            weights -= np.linalg.solve(bend + _PENALTY * np.eye(len(weights)), slope)
    return weights.astype(np.float32)
