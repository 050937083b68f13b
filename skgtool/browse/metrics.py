"""How the pages name and order metrics. A file may hold some that this version does not know."""

from collections.abc import Iterable

from skgtool.evaluation.metrics import METRICS, metric_named

CONTENT = ("sbleu", "rbleu", "bertscore", "chrf")
# Not sBLEU, which copy wins.
_FOR_RANKING = ("good", "gm2", "gm3", "rbleu", "chrf", "acc", "bertscore")


def name(metric: str) -> str:
    return metric_named(metric).title if metric in METRICS else metric


def lower_is_better(metric: str) -> bool:
    return metric in METRICS and metric_named(metric).lower_is_better


def is_mean(metric: str) -> bool:
    return metric in METRICS and bool(metric_named(metric).factors)


def in_order(metrics: Iterable[str]) -> list[str]:
    given = set(metrics)
    return [metric for metric in METRICS if metric in given] + sorted(given.difference(METRICS))


def headline(metrics: Iterable[str]) -> str:
    """The metric that runs are ranked by unless the user picks another; empty if there are none."""
    given = in_order(metrics)
    return next((metric for metric in (*_FOR_RANKING, *given) if metric in given), "")
