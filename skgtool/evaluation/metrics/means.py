"""The SKG paper's joint scores: geometric means of content, style and fluency."""

import math
from collections.abc import Callable, Sequence

from skgtool.evaluation.metrics import metric_named
from skgtool.evaluation.metrics.base import Instruments, Metric, Numbers, Texts


def geometric_mean(content: float, accuracy: float, perplexity: float | None = None) -> float:
    """GM2, or GM3 with the inverse perplexity of Eq. 5 on the same scale of 100."""
    if perplexity is None:
        return math.sqrt(content * accuracy)
    return math.cbrt(content * accuracy * 100 / (1 + math.log(perplexity)))


def side_by_side(factors: Sequence[Sequence[Numbers]]) -> list[Numbers]:
    return [[number for part in row for number in part] for row in zip(*factors, strict=True)]


class _Mean(Metric):
    needs_references = True
    needs_judge = True

    def __init__(self, title: str, *factors: str) -> None:
        self.title, self.factors = title, factors
        self._parts = [metric_named(name) for name in factors]
        self.width = sum(part.width for part in self._parts)

    def signature(self, texts: Texts, instruments: Instruments) -> str:
        return joint_signature([part.signature(texts, instruments) for part in self._parts])

    def statistics(self, texts: Texts, instruments: Instruments) -> list[Numbers]:
        return side_by_side([part.statistics(texts, instruments) for part in self._parts])

    def score(self, sums: Numbers) -> float | None:
        return self._mean([part.score for part in self._parts], sums)

    def row_score(self, row: Numbers) -> float | None:
        return self._mean([part.row_score for part in self._parts], row)

    def _mean(
        self, scorers: Sequence[Callable[[Numbers], float | None]], numbers: Numbers
    ) -> float | None:
        values, start = [], 0
        for part, scorer in zip(self._parts, scorers, strict=True):
            value = scorer(numbers[start : start + part.width])
            if value is None:
                return None
            values.append(value)
            start += part.width
        return geometric_mean(*values)


def joint_signature(signatures: Sequence[str]) -> str:
    return " × ".join(f"({signature})" for signature in signatures)


GM2 = _Mean("GM2", "rbleu", "acc")
GM3 = _Mean("GM3", "rbleu", "acc", "ppl")
GM2_BERT = _Mean("GM2-BERT", "bertscore", "acc")
GM3_BERT = _Mean("GM3-BERT", "bertscore", "acc", "ppl")
