"""The home page, the list of test sets, and each test set's leaderboard."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from skgtool.browse import metrics, ranking
from skgtool.browse.pictures import plots
from skgtool.browse.visit import Context, Missing, Visit
from skgtool.store.graphs import list_graphs
from skgtool.store.runs import Run, list_runs

_LATEST = 10


@dataclass(frozen=True)
class Board:
    """Runs on the same rows under the same judge."""

    judge: str | None
    judge_accuracy: float | None
    metrics: Sequence[str]
    metric: str  # the one that ranks
    places: Sequence[ranking.Place]
    intervals: Sequence[Markup]
    measured_differently: Sequence[str]
    content: str  # the metric that stands for content kept
    content_choices: Sequence[str]
    trade_off: Markup
    shots: Markup
    ablations: Sequence[tuple[Run, Markup]]


def home(visit: Visit) -> Context:
    runs = list_runs(visit.database)[::-1]
    latest = runs[:_LATEST]
    return {
        "graphs": list_graphs(visit.database),
        "runs": latest,
        "run_count": len(runs),
        "metrics": metrics.in_order(metric for run in latest for metric in run.scores),
    }


def leaderboards(visit: Visit) -> Context:
    return {"test_sets": ranking.grouped(list_runs(visit.database)[::-1], ranking.rows_of)}


def leaderboard(visit: Visit) -> Context:
    rows = visit.path["digest"], visit.path["style"]
    runs = [run for run in list_runs(visit.database) if ranking.rows_of(run) == rows]
    if not runs:
        raise Missing("There are no runs on this test set.")
    by_judge = ranking.grouped(filter(ranking.is_scored, runs), lambda run: run.judge)
    by_judge.sort(key=lambda group: (group[0].judge is None, -len(group)))
    return {
        "runs": runs,
        "boards": [_board(group, visit) for group in by_judge],
        "unranked": [run for run in runs if not ranking.is_scored(run)],
    }


def _board(runs: Sequence[Run], visit: Visit) -> Board:
    names = metrics.in_order(metric for run in runs for metric in run.scores)
    metric = visit.choice("metric", names, metrics.headline(names))
    choices = [name for name in metrics.CONTENT if name in names]
    content = visit.choice("content", choices, next(iter(choices), ""))
    places = ranking.ranked(runs, metric)
    return Board(
        judge=runs[0].judge,
        judge_accuracy=runs[0].judge_accuracy,
        metrics=names,
        metric=metric,
        places=places,
        intervals=plots.interval_strips([place.run.scores.get(metric) for place in places]),
        measured_differently=ranking.measured_differently(runs),
        content=content,
        content_choices=choices,
        trade_off=plots.trade_off([place.run for place in places], content, visit.links),
        shots=plots.shots(ranking.shot_series(runs, metric), metric, visit.links),
        ablations=[
            (group[0], plots.ablation(group, metric, visit.links))
            for group in ranking.ablations(runs, metric)
        ],
    )
