"""Which runs may be set against each other, and in what order."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass

from skgtool.browse import metrics
from skgtool.evaluation.methods import methods_of
from skgtool.store.runs import Run

_OF_SHOTS = ("shots", "demos", "embed_demos")


@dataclass(frozen=True)
class Place:
    rank: int | None  # None: the run has no score on the metric
    run: Run


def grouped(runs: Iterable[Run], key: Callable[[Run], Hashable]) -> list[list[Run]]:
    groups: dict[Hashable, list[Run]] = {}
    for run in runs:
        groups.setdefault(key(run), []).append(run)
    return list(groups.values())


def rows_of(run: Run) -> tuple[str, str]:
    """A key that is equal for runs on the same test rows and target style."""
    return run.test_digest, run.to_style


def is_scored(run: Run) -> bool:
    return run.status == "done" and bool(run.scores)


def ranked(runs: Sequence[Run], metric: str) -> list[Place]:
    """The runs with their ranks on a metric, best first. Equal scores share a rank."""
    sign = 1 if metrics.lower_is_better(metric) else -1
    costs = {run.id: sign * run.scores[metric].value for run in runs if metric in run.scores}
    order = sorted(costs.values())
    places = [Place(order.index(costs[r.id]) + 1 if r.id in costs else None, r) for r in runs]
    return sorted(places, key=lambda place: (place.rank is None, place.rank or 0, place.run.id))


def measured_differently(runs: Sequence[Run]) -> list[str]:
    """The metrics whose signatures differ between these runs, as cased and uncased BLEU do."""
    names = metrics.in_order(metric for run in runs for metric in run.scores)
    return [m for m in names if len({methods_of(r)[m] for r in runs if m in r.scores}) > 1]


def shot_series(runs: Sequence[Run], metric: str) -> list[list[Run]]:
    """Runs that differ only in their number of shots, fewest first."""
    usable = [run for run in runs if run.shots is not None and metric in run.scores]
    series = grouped((run for run in usable if run.shots), lambda run: _system(run, "shots"))
    # With no shots it cannot matter where they would come from, so that run starts every line.
    for each in series:
        system = _system(each[0], *_OF_SHOTS)
        each += [run for run in usable if not run.shots and _system(run, *_OF_SHOTS) == system]
    return [sorted(each, key=lambda r: r.shots or 0) for each in series if _varies_shots(each)]


def ablations(runs: Sequence[Run], metric: str) -> list[list[Run]]:
    """Runs that differ only in the relations that their prompts hold."""
    usable = [run for run in runs if run.ablation and metric in run.scores]
    sets = grouped(usable, lambda run: _system(run, "relations"))
    return [each for each in sets if len(each) > 1]


def _varies_shots(runs: Sequence[Run]) -> bool:
    return len({run.shots for run in runs}) > 1


def _system(run: Run, *apart_from: str) -> Hashable:
    settings = sorted((k, repr(v)) for k, v in run.settings.items() if k not in apart_from)
    shots = None if "shots" in apart_from else run.shots
    made_by = run.strategy, run.model, run.model_revision, run.versions.get("code")
    return made_by, run.graph_digest, shots, tuple(settings)
