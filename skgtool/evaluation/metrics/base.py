"""What a metric is: a few numbers for each row, and a score from their sums.

The bootstrap and the paired test then resample stored numbers and never run a model again.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from skgtool.errors import SkgError
from skgtool.evaluation.judge import CLASSIFIER, Judge
from skgtool.monitor import Monitor

if TYPE_CHECKING:
    from skgtool.backends.pretrained import Pretrained

Numbers = Sequence[float]


@dataclass(frozen=True)
class Texts:
    outputs: Sequence[str]
    sources: Sequence[str] = ()
    references: Sequence[Sequence[str]] = ()  # for each row; a row may have none
    labels: Sequence[str | None] = ()  # None where an output was not read
    warned: Sequence[bool] = ()


@dataclass(frozen=True, kw_only=True)
class MetricOptions:
    lowercase: bool = False
    judge: str | None = None  # None: one tuned on the graph's examples
    judge_label: str | None = None  # the label that means the target style
    ppl_model: str | None = None  # None: each perplexity's own paper's
    bertscore_model: str = "FacebookAI/roberta-base"
    device: str | None = None


@dataclass
class Instruments:
    """What metrics measure with. A model is loaded when one first asks for it."""

    options: MetricOptions = field(default_factory=MetricOptions)
    monitor: Monitor = field(default_factory=Monitor)
    judge: Judge | None = None
    # Perplexity's work on each text, kept because runs share many of their outputs.
    surprisals: dict[tuple[str, bool], dict[str, tuple[float, int]]] = field(default_factory=dict)
    _models: dict[tuple[str, str], "Pretrained"] = field(default_factory=dict)

    def model(self, name: str, auto_class: str) -> "Pretrained":
        from skgtool.backends.pretrained import load_pretrained

        if (name, auto_class) not in self._models:
            loaded = load_pretrained(name, auto_class, self.monitor, device=self.options.device)
            self._models[name, auto_class] = loaded
        return self._models[name, auto_class]


def named_judge(name: str, style: str | None, instruments: Instruments) -> Judge:
    """Any Hugging Face classifier. It reads text as written, as it did in its own training."""
    loaded = instruments.model(name, CLASSIFIER)
    labels = loaded.model.config.id2label
    if len(labels) < 2:
        raise SkgError(f"{name} gives a number and not a label.", "Name a classifier.")
    wanted = instruments.options.judge_label or style or ""
    for index, label in labels.items():
        if wanted.lower() in (label.lower(), str(index)):
            return Judge(f"{name}@{loaded.revision}", loaded, index)
    raise SkgError(
        f"The judge {name} has no label {wanted!r}.",
        f"Say with --judge-label which means the target style: {', '.join(labels.values())}.",
    )


class Metric:
    title: str
    needs_references = False
    needs_judge = False
    lower_is_better = False
    factors: tuple[str, ...] = ()  # a mean's statistics are those of its factors, side by side
    width = 2  # numbers in a row's statistics

    def signature(self, texts: Texts, instruments: Instruments) -> str:
        """All that decides the score, other than the texts."""
        raise NotImplementedError

    def statistics(self, texts: Texts, instruments: Instruments) -> list[Numbers]:
        raise NotImplementedError

    def score(self, sums: Numbers) -> float | None:
        """None where there was nothing to score. By default, a sum over a count."""
        return sums[0] / sums[1] if sums[1] else None

    def row_score(self, row: Numbers) -> float | None:
        return self.score(row)

    def interval(self, sums: Numbers) -> tuple[float, float] | None:
        """The 95% interval, where a formula gives it. None leaves it to the bootstrap."""
        return None


Total = Callable[[Numbers], float | None]
