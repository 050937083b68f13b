"""The home page, the list of test sets, and each test set's leaderboard."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from skgtool.browse import metrics, ranking
from skgtool.browse.pictures import plots
from skgtool.browse.visit import Context, Missing, Visit
from skgtool.evaluation.methods import measured_alike, methods_of_all
from skgtool.evaluation.report import Row, compared
from skgtool.store.graphs import list_graphs
from skgtool.store.runs import Run, list_runs, runs_on

_LATEST = 10


@dataclass(frozen=True)
class Board:
    """Runs on the same rows, measured alike."""

    judge: str | None
    judge_accuracy: float | None
    metrics: Sequence[str]
    metric: str  # the one that ranks
    places: Sequence[ranking.Place]
    intervals: Sequence[Markup]
    ignores_case: bool
    particulars: Mapping[str, str]  # the signatures that tell it from the page's other boards
    baseline: Run | None
    tested: Mapping[int, Row]  # by run id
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
    runs = runs_on(visit.database, *rows)
    if not runs:
        raise Missing("There are no runs on this test set.")
    scored = list(filter(ranking.is_scored, runs))
    groups = sorted(measured_alike(scored), key=lambda group: -len(group))
    differing = ranking.measured_differently(scored)
    return {
        "runs": runs,
        "boards": [_board(group, differing, visit) for group in groups],
        "unranked": [run for run in runs if not ranking.is_scored(run)],
    }


def _board(runs: Sequence[Run], differing: Sequence[str], visit: Visit) -> Board:
    names = metrics.in_order(metric for run in runs for metric in run.scores)
    metric = visit.choice("metric", names, metrics.headline(names))
    choices = [name for name in metrics.CONTENT if name in names]
    content = visit.choice("content", choices, next(iter(choices), ""))
    places = ranking.ranked(runs, metric)
    judged = next((run for run in runs if run.judge), runs[0])
    methods = methods_of_all(runs)
    baseline = next((run for run in runs if run.strategy == "copy"), None)
    return Board(
        judge=judged.judge,
        judge_accuracy=judged.judge_accuracy,
        metrics=names,
        metric=metric,
        places=places,
        intervals=plots.interval_strips([place.run.scores.get(metric) for place in places]),
        ignores_case=methods.get("case") == "lc",
        particulars={m: methods[m] for m in names if m in differing and not metrics.is_mean(m)},
        baseline=baseline,
        tested={
            run.id: compared(visit.database, run, baseline) if baseline else Row(run, run, {})
            for run in runs
        },
        content=content,
        content_choices=choices,
        trade_off=plots.trade_off([place.run for place in places], content, visit.links),
        shots=plots.shots(ranking.shot_series(runs, metric), metric, visit.links),
        ablations=[
            (group[0], plots.ablation(group, metric, visit.links))
            for group in ranking.ablations(runs, metric)
        ],
    )
