"""What guided's two small models of a style share: their examples, their fit and their cache."""

import hashlib
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skgtool.corpus.examples import Example
from skgtool.corpus.starter_styles import starter_for
from skgtool.files import cache_folder, replacing
from skgtool.store.lookups import StoredGraph
from skgtool.strategies.demonstrations import is_wild
from skgtool.strategies.embedding import Vectors
from skgtool.text.tokens import bare_words

Arrays = Mapping[str, NDArray[Any]]
Sides = tuple[list[str], list[str]]  # the bare words in each style; none where it is unpaired
_FORMAT = 5


def cached(name: str, graph: StoredGraph, fit: Callable[[], Arrays]) -> Arrays:
    key = hashlib.sha256(ascii((_FORMAT, graph.info.digest, graph.info.styles)).encode())
    path = cache_folder("fitted") / f"{name}-{key.hexdigest()[:32]}.npz"
    if not path.exists():
        arrays: dict[str, Any] = dict(fit())
        with replacing(path) as scratch, scratch.open("wb") as file:
            np.savez(file, **arrays)
    with np.load(path) as stored:
        return dict(stored)


def spread(graph: StoredGraph, size: int) -> list[Example]:
    """Examples from all through the corpus."""
    first, last = graph.example_ids
    ids = np.unique(np.linspace(first, last, size).round().astype(int)).tolist()
    return graph.examples_by_id(ids)


def sample(graph: StoredGraph, size: int) -> list[Sides]:
    """A starter of the same styles lends its pairs to a corpus with none, or only wild ones."""
    texts = [(each.first, each.second) for each in spread(graph, size)]
    if (is_wild(graph) or not graph.info.pairs) and (starter := starter_for(graph.info.styles)):
        alike = starter.styles[0] == graph.info.styles[0].lower()
        pairs = starter.corpus().examples
        texts += [(e.first, e.second) if alike else (e.second, e.first) for e in pairs]
    return [(bare_words(a or ""), bare_words(b or "")) for a, b in texts]


def logistic(vectors: Vectors, labels: Vectors, importance: Vectors, penalty: float) -> Vectors:
    """Newton's method. A label may be a share. The last weight is the intercept."""
    inputs = np.hstack([vectors, np.ones((len(vectors), 1))])
    weights = np.zeros(inputs.shape[1])
    for _ in range(8):
        chances = 0.5 + 0.5 * np.tanh(inputs @ weights / 2)
        slope = inputs.T @ (importance * (chances - labels)) + penalty * weights
        bend = (inputs.T * importance * chances * (1 - chances)) @ inputs
        weights -= np.linalg.solve(bend + penalty * np.eye(len(weights)), slope)
    return weights.astype(np.float32)
