"""What a metric is: a few numbers for each row, and a score from their sums.

The bootstrap and the paired test then resample stored numbers and never run a model again.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from skgtool.errors import SkgError
from skgtool.monitor import Monitor

if TYPE_CHECKING:
    from skgtool.backends.pretrained import Pretrained
    from skgtool.evaluation.judge import Judge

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
    judge: "Judge | None" = None
    # Perplexity's work on each text, kept because runs share many of their outputs.
    surprisals: dict[tuple[str, bool], dict[str, tuple[float, int]]] = field(default_factory=dict)
    _models: dict[tuple[str, str], "Pretrained"] = field(default_factory=dict)

    def model(self, name: str, auto_class: str) -> "Pretrained":
        from skgtool.backends.pretrained import load_pretrained

        if (name, auto_class) not in self._models:
            loaded = load_pretrained(name, auto_class, self.monitor, device=self.options.device)
            self._models[name, auto_class] = loaded
        return self._models[name, auto_class]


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


def batches_by_length(
    texts: Sequence[str], task: str, monitor: Monitor, characters: int = 2000
) -> Iterator[list[str]]:
    """Each distinct text once, among texts of like length, so that little is padding."""
    ordered = sorted(set(texts), key=lambda text: (-len(text), text))
    done = 0
    while done < len(ordered):
        monitor.progress(task, done, len(ordered))
        size = max(1, characters // max(len(ordered[done]), 20))
        yield ordered[done : done + size]
        done += size
    monitor.show(task, len(ordered), len(ordered))


def encode(loaded: "Pretrained", texts: Sequence[str], **options: Any) -> Any:
    """A padded batch for an encoder, on its device."""
    if loaded.tokenizer.pad_token is None:
        raise SkgError(
            f"{loaded.model.name_or_path} has no padding token.", "Name a BERT-like model."
        )
    return loaded.tokenizer(
        list(texts),
        padding=True,
        truncation=True,
        return_tensors="pt",
        **{"max_length": min(loaded.tokenizer.model_max_length, 512), **options},
    ).to(loaded.device)
