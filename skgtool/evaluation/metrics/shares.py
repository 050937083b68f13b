"""The shares of a run's outputs that a reader labelled good, weak and wrong."""

from dataclasses import dataclass

from skgtool.evaluation.metrics.base import Instruments, Metric, Numbers, Texts
from skgtool.evaluation.readings import Share


@dataclass
class _Labelled(Metric):
    title: str
    label: str
    unwarned_only: bool = False

    def __post_init__(self) -> None:
        self.lower_is_better = self.label != "good"

    def signature(self, texts: Texts, instruments: Instruments) -> str:
        return "reading|unread:skipped|interval:wilson"

    def statistics(self, texts: Texts, instruments: Instruments) -> list[Numbers]:
        return [
            [100 * (label == self.label and not (self.unwarned_only and warned)), int(bool(label))]
            for label, warned in zip(texts.labels, texts.warned, strict=True)
        ]

    def interval(self, sums: Numbers) -> tuple[float, float]:
        """Wilson's interval. The bootstrap would give a share of 0 or 100 no width."""
        return Share(round(sums[0] / 100), round(sums[1])).interval


GOOD = _Labelled("Good", "good")
WEAK = _Labelled("Weak", "weak")
WRONG = _Labelled("Wrong", "wrong")
UNWARNED = _Labelled("Unwarned", "wrong", unwarned_only=True)
