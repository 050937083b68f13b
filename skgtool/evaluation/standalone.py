"""The metrics as Hugging Face `evaluate` modules, for use with no database.

Importing `evaluate` takes seconds, so runs call the same metrics without it.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import datasets
import evaluate

from skgtool.errors import SkgError
from skgtool.evaluation.judge import Judge
from skgtool.evaluation.metrics import metric_named
from skgtool.evaluation.metrics.base import Instruments, MetricOptions, Texts, named_judge
from skgtool.evaluation.resampling import estimate
from skgtool.files import cache_folder

_TEXT = datasets.Value("string")


class StyleMetric(evaluate.Metric):
    """`compute(predictions=...)`, with `references=` or `sources=` where the metric needs them."""

    def __init__(self, name: str, options: MetricOptions, judge: Judge | None = None) -> None:
        self._metric = metric_named(name)
        self._instruments = Instruments(options, judge=judge)
        if self._metric.needs_judge and options.judge and not judge:
            self._instruments.judge = named_judge(options.judge, None, self._instruments)
        super().__init__(name, keep_in_memory=True, cache_dir=str(cache_folder("metrics")))

    def add_batch(self, *, references: Any = None, **columns: Any) -> None:
        """Left to itself, `evaluate` takes every row's references to be shaped like the first's."""
        super().add_batch(
            references=references if references is None else list(map(_listed, references)),
            **columns,
        )

    def add(self, *, reference: Any = None, **cells: Any) -> None:
        """Add one row, for `compute` to score."""
        super().add(reference=_listed(reference), **cells)

    def _info(self) -> evaluate.MetricInfo:
        features: Any = datasets.Features({"predictions": _TEXT})
        if self._metric.needs_references:
            features = datasets.Features({**features, "references": datasets.Sequence(_TEXT)})
        elif self.config_name == "sbleu":
            features = datasets.Features({**features, "sources": _TEXT})
        return evaluate.MetricInfo(
            description=f"{self._metric.title}, as skgtool computes it.",
            citation="",
            inputs_description="A row's references are one text or a list of any length.",
            features=features,
        )

    def _compute(
        self,
        predictions: Sequence[str],
        references: Sequence[Sequence[str]] = (),
        sources: Sequence[str] = (),
    ) -> dict[str, Any]:
        texts = Texts(predictions, sources, references)
        statistics = self._metric.statistics(texts, self._instruments)
        found = estimate(self._metric.score, statistics)
        if found is None:
            raise SkgError(f"{self._metric.title} has nothing to score in these texts.")
        return {
            "score": found.value,
            "interval": (found.low, found.high),
            "scores": [self._metric.row_score(row) for row in statistics],
            "signature": self._metric.signature(texts, self._instruments),
        }


def _listed(references: str | Iterable[str | None] | None) -> list[str]:
    listed = [references] if references is None or isinstance(references, str) else references
    return [text for text in listed if text]


def load_metric(name: str, **options: Any) -> StyleMetric:
    """Like `evaluate.load`, with no script to download. `options` are `MetricOptions`' fields."""
    return StyleMetric(name, MetricOptions(**options))
