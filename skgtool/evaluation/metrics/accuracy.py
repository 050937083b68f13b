"""Style accuracy: the share of outputs that the judge gives the target style."""

from typing import TYPE_CHECKING

from skgtool.errors import SkgError
from skgtool.evaluation.metrics.base import Instruments, Metric, Numbers, Texts

if TYPE_CHECKING:
    from skgtool.evaluation.judge import Judge


class _Accuracy(Metric):
    title = "Acc"
    needs_judge = True

    def signature(self, texts: Texts, instruments: Instruments) -> str:
        return f"{_judge(instruments).signature}|empty:miss"

    def statistics(self, texts: Texts, instruments: Instruments) -> list[Numbers]:
        verdicts = _judge(instruments).accepts(texts.outputs, instruments.monitor)
        return [[100 * verdict, 1] for verdict in verdicts]


def _judge(instruments: Instruments) -> "Judge":
    if instruments.judge is None:
        raise SkgError("Style accuracy needs a judge.", "Name a classifier and its label.")
    return instruments.judge


ACC = _Accuracy()
