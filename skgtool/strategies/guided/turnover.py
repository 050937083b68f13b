"""How often a corpus's writers change each word, and how often they simply cut it.

A word that the corpus lacks is taken to behave like those whose vectors are near its own.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

import numpy as np

from skgtool.graph.cues import sigmoid
from skgtool.monitor import Monitor
from skgtool.store.lookups import StoredGraph
from skgtool.strategies.direction import is_abusive
from skgtool.strategies.embedding import embed
from skgtool.strategies.guided.fitting import Arrays, Sides, cached, logistic, sample
from skgtool.text.lexicon import offensive_words
from skgtool.text.names import FUNCTION_WORDS

_EXAMPLES = 20_000
_WORDS_FITTED = 4000
_PENALTY = 0.2
_NEARLY_ALWAYS = 0.8
_GUESS = 1.5  # the sightings that a guess from a word's vector is worth


@dataclass(frozen=True)
class Fate:
    changed: float = 0.0  # the chance that the word is gone from the other style's sentence
    cut: float = 0.0  # the chance that nothing stands in its place either


class Turnover:
    """Of the words in one style. Seen from the target style, a cut word was put in."""

    def __init__(self, graph: StoredGraph, side: int, monitor: Monitor) -> None:
        self._monitor = monitor
        fitted = cached(f"turnover{side}", graph, lambda: _fit(graph, side, monitor))
        self._counts = dict(zip(fitted["words"].tolist(), fitted["counts"], strict=True))
        self._weights = fitted["weights"]

    def has_seen(self, word: str) -> bool:
        return word in self._counts

    @cached_property
    def usual(self) -> float:
        """The share of content words that the writers change."""
        content = [each for word, each in self._counts.items() if word not in FUNCTION_WORDS]
        return float(
            (sum(each[1] for each in content) + 1) / (sum(each[0] for each in content) + 2)
        )

    @cached_property
    def nearly_always_changed(self) -> list[str]:
        """Commonest first."""
        counts = self._counts.items()
        return [
            word for word, (seen, changed, _) in counts if changed >= _NEARLY_ALWAYS * (seen + 1)
        ]

    def fates(self, words: Sequence[str]) -> dict[str, Fate]:
        guesses = sigmoid(embed(words, self._monitor) @ self._weights[:-1] + self._weights[-1])
        fates = {}
        for word, guess in zip(words, guesses, strict=True):
            seen, *times = self._counts.get(word, (0, 0, 0))
            fates[word] = Fate(*map(float, (times + _GUESS * guess) / (seen + _GUESS)))
        return fates


def words_gone(old: list[str], new: list[str]) -> dict[str, float]:
    """Each word that `new` lacks, with the share of its phrase that nothing replaced."""
    kept = set(new)
    return {
        word: max(0.0, 1 - (d - c) / (b - a))
        for _, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        for word in old[a:b]
        if word not in kept
    }


def _fit(graph: StoredGraph, side: int, monitor: Monitor) -> Arrays:
    rows = [(each[side], each[1 - side]) for each in sample(graph, _EXAMPLES)]
    by_word = _counts(rows)
    if is_abusive(graph.info.styles[side]):  # a corpus has few slurs, and may keep some
        for word in offensive_words():
            for form in (word, f"{word}s"):
                seen, changed, cut = by_word[form]
                by_word[form] = [seen + 20, changed + 20, cut + 10]
    words = sorted(by_word, key=lambda word: (-by_word[word][0], word))
    counts = np.array([by_word[word] for word in words], np.float32).reshape(-1, 3)
    vectors, (seen, *times) = embed(words[:_WORDS_FITTED], monitor), counts[:_WORDS_FITTED].T
    weights = [logistic(vectors, each / seen, np.minimum(seen, 3), _PENALTY) for each in times]
    return {"words": np.array(words), "counts": counts, "weights": np.array(weights).T}


def _counts(rows: Sequence[Sides]) -> dict[str, list[float]]:
    """The times that each word was seen, changed and cut."""
    counts: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0, 0.0])
    for old, new in rows:
        if old and new:
            gone = words_gone(old[:200], new[:200])
            for word in set(old[:200]):
                for at, amount in enumerate((1, word in gone, gone.get(word, 0))):
                    counts[word][at] += amount
    # With no pairs, only a great excess over the other style tells style from subject.
    here = Counter(word for old, new in rows if not new for word in set(old))
    there = Counter(word for old, new in rows if not old for word in set(new))
    scale = here.total() / max(1, there.total())
    for word, seen in here.items():
        counts[word][0] += seen
        counts[word][1] += seen * max(0.0, 1 - (scale * there[word] + 2) / (seen + 2)) ** 3
    return counts
