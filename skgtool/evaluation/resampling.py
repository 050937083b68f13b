"""Confidence intervals and the paired test, from each row's statistics. Both are seeded."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from skgtool.evaluation.metrics.base import Numbers, Total

TRIALS = 1000
_SEED = 12345
Interval = Callable[[Numbers], tuple[float, float] | None]


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


def estimate(
    score: Total, statistics: Sequence[Numbers], interval: Interval | None = None
) -> Estimate | None:
    """The score and its 95% interval, by default from the bootstrap. None with nothing to score."""
    rows = np.array(statistics, dtype=float)
    value = score(rows.sum(axis=0).tolist()) if len(rows) else None
    if value is None:
        return None
    if interval and (ends := interval(rows.sum(axis=0).tolist())):
        return Estimate(value, *ends)
    random = np.random.default_rng(_SEED)
    draws = (random.integers(len(rows), size=len(rows)) for _ in range(TRIALS))
    scores = [score(rows[draw].sum(axis=0).tolist()) for draw in draws]
    low, high = np.percentile([each for each in scores if each is not None], [2.5, 97.5])
    return Estimate(value, float(low), float(high))


def paired_p_value(score: Total, ours: Sequence[Numbers], theirs: Sequence[Numbers]) -> float:
    """Approximate randomisation: how often swapping rows at random gives as large a gap."""
    first, second = np.array(ours, dtype=float), np.array(theirs, dtype=float)
    sums, differences = (first.sum(axis=0), second.sum(axis=0)), second - first

    def gap(swapped: np.ndarray) -> float:
        moved = swapped @ differences
        one, other = score((sums[0] + moved).tolist()), score((sums[1] - moved).tolist())
        return np.inf if one is None or other is None else abs(one - other)

    observed = gap(np.zeros(len(first))) * (1 - 1e-9)  # so that rounding cannot break a tie
    random = np.random.default_rng(_SEED)
    as_large = sum(gap(random.integers(2, size=len(first))) >= observed for _ in range(TRIALS))
    return (as_large + 1) / (TRIALS + 1)
