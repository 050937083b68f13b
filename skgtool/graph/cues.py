"""The weights of `edit`'s verifier: a calibrated logistic model over words and word pairs."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from skgtool.corpus.examples import Example
from skgtool.monitor import Monitor
from skgtool.text.tokens import bare_words

INTERCEPT = ""
_STEPS = 120
_PENALTY = 0.3
_FOLDS = 5
Floats = NDArray[np.float64]


def cues_of(text: str) -> set[str]:
    """Case, spacing and apostrophes are hidden, or they would be learnt in place of the style."""
    words = bare_words(text)
    return {*words, *(f"{a} {b}" for a, b in pairwise(["^", *words]))}


def fit_cues(examples: Sequence[Example], monitor: Monitor) -> dict[str, float]:
    """The weight of each cue; positive means the second style. Give examples in a mixed order."""
    rows = []
    for at, example in enumerate(examples):
        sides = [cues_of(text) if text else None for text in (example.first, example.second)]
        if sides[0] != sides[1]:
            rows += [(at, side, sorted(cues)) for side, cues in enumerate(sides) if cues]
    monitor.check()
    seen = Counter(cue for _, _, cues in rows for cue in cues)
    # In a small corpus a word met once is still evidence.
    least = 1 if len(rows) < 30_000 else 2
    names = sorted(cue for cue, n in seen.items() if n >= (2 if " " in cue else least))
    ids = {cue: at for at, cue in enumerate([INTERCEPT, *names])}
    labels = np.array([side for _, side, _ in rows], dtype=float)
    if len(set(labels)) < 2:
        return {INTERCEPT: 0.0}
    features = [[0, *(ids[cue] for cue in cues if cue in ids)] for _, _, cues in rows]
    model = _Logistic(features, labels, len(ids))
    held_out = np.array([at % _FOLDS == 0 for at, _, _ in rows])
    scale = _calibration(model.logits(model.fit(~held_out, monitor))[held_out], labels[held_out])
    weights = scale * model.fit(np.ones_like(held_out), monitor)
    kept = (abs(weights) >= 0.02) | (np.arange(len(ids)) == 0)
    return {cue: round(float(weights[at]), 4) for cue, at in ids.items() if kept[at]}


def sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)


# No library fits. Once scipy or scikit-learn is installed, NLTK and transformers import it, which
# slows every start. torch is slow to import, and nlopt turns Ctrl+C and `Cancelled` into a crash.
class _Logistic:
    def __init__(self, features: Sequence[Sequence[int]], labels: Floats, size: int) -> None:
        self.lengths = np.array([len(row) for row in features])
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.columns = np.concatenate(features)
        self.labels = labels
        self.size = size

    def logits(self, weights: Floats) -> Floats:
        return np.add.reduceat(weights[self.columns], self.starts)

    def _by_cue(self, by_row: Floats) -> Floats:
        return np.bincount(self.columns, np.repeat(by_row, self.lengths), self.size).astype(float)

    def fit(self, used: NDArray[np.bool_], monitor: Monitor) -> Floats:
        """Nesterov's method, each cue's step bounded by its curvature. Both styles weigh alike."""
        share = self.labels.mean()
        importance = used * np.where(self.labels, 0.5 / share, 0.5 / (1 - share))
        curvature = self._by_cue(importance * self.lengths) / 4 + _PENALTY
        weights = ahead = np.zeros(self.size)
        for step in range(_STEPS):
            errors = importance * (sigmoid(self.logits(ahead)) - self.labels)
            moved = ahead - (self._by_cue(errors) + _PENALTY * ahead) / curvature
            weights, ahead = moved, moved + step / (step + 3) * (moved - weights)
            monitor.progress("Learning the style's cues", step + 1, _STEPS)
        return weights


def _calibration(logits: Floats, labels: Floats) -> float:
    """The scale under which held-out sentences are likeliest."""
    if len(labels) < 50:
        return 1.0
    margins = logits * (2 * labels - 1)
    return float(min(np.geomspace(0.2, 3, 40), key=lambda s: np.logaddexp(0, -s * margins).sum()))
