"""Scoring strategies and other systems. The names in `__all__` are the public API."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from skgtool.evaluation.experiment import Experiment, run_experiment
    from skgtool.evaluation.metrics.base import MetricOptions
    from skgtool.evaluation.standalone import load_metric

__all__ = ["Experiment", "MetricOptions", "load_metric", "run_experiment"]

# Imported on first use: the command line reads the metrics' names at every start.
_HOMES = {
    "Experiment": "experiment",
    "run_experiment": "experiment",
    "MetricOptions": "metrics.base",
    "load_metric": "standalone",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
