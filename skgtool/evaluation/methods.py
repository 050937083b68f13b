"""How runs were measured. Only runs that were measured alike share a table or a ranking."""

import re
from collections.abc import Iterable, Mapping, Sequence

from skgtool.store.runs import Run

Methods = Mapping[str, str]  # by metric, and for the choices that several metrics share


def methods_from(signatures: Mapping[str, str]) -> dict[str, str]:
    # How a system spaces its outputs is its own doing, and not the measurement's.
    methods = {name: re.sub(r"\|outputs:\w+", "", text) for name, text in signatures.items()}
    if case := re.search(r"\bcase:(lc|mixed)\b", " ".join(signatures.values())):
        methods["case"] = case[1]
    return methods


def methods_of(run: Run) -> dict[str, str]:
    methods = methods_from({name: score.signature for name, score in run.scores.items()})
    return methods | {"judge": run.judge} if run.judge else methods


def conflicts(one: Methods, other: Methods) -> list[str]:
    return [name for name in one if other.get(name, one[name]) != one[name]]


def methods_of_all(runs: Iterable[Run]) -> dict[str, str]:
    return {name: method for run in runs for name, method in methods_of(run).items()}


def measured_alike(runs: Sequence[Run]) -> list[list[Run]]:
    """The runs in groups. One that fits several groups, as a run with no judge may, is in each."""
    ways: list[dict[str, str]] = []
    for methods in map(methods_of, runs):
        if (way := next((way for way in ways if not conflicts(way, methods)), None)) is None:
            ways.append(methods)
        else:
            way |= methods
    return [[run for run in runs if methods_of(run).items() <= way.items()] for way in ways]
