"""The metrics. A new one is a `Metric` in a module of this package, and a line here."""

import importlib
from collections.abc import Iterable
from typing import TYPE_CHECKING

from skgtool.errors import SkgError

if TYPE_CHECKING:
    from skgtool.evaluation.metrics.base import Metric

# In the order of a table's columns. A mean comes after its factors.
_MODULES = {
    "rbleu": "ngrams",
    "sbleu": "ngrams",
    "chrf": "ngrams",
    "bertscore": "bertscore",
    "acc": "accuracy",
    "ppl": "perplexity",
    "t_ppl": "perplexity",
    "s_ppl": "perplexity",
    "gm2": "means",
    "gm3": "means",
    "gm2_bert": "means",
    "gm3_bert": "means",
    "good": "shares",
    "weak": "shares",
    "wrong": "shares",
    "unwarned": "shares",
}
METRICS = tuple(_MODULES)
SHARES = tuple(name for name in METRICS if _MODULES[name] == "shares")  # from a reader's labels
AUTOMATIC = tuple(name for name in METRICS if name not in SHARES)
DEFAULT_METRICS = ("rbleu", "sbleu", "chrf", "acc", "gm2")


def metric_named(name: str) -> "Metric":
    if name not in _MODULES:
        raise SkgError(f"There is no metric named {name!r}.", f"Pick from {', '.join(METRICS)}.")
    metric: Metric = getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name.upper())
    return metric


def with_factors(names: Iterable[str]) -> list[str]:
    """These metrics and those that they are made from, in column order."""
    needed = {each for name in names for each in (name, *metric_named(name).factors)}
    return [name for name in METRICS if name in needed]
