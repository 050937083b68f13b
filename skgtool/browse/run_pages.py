"""One run's outputs, and two runs side by side."""

from collections.abc import Sequence

from skgtool.browse import metrics, ranking
from skgtool.browse.visit import Context, Missing, Visit, whole_number
from skgtool.evaluation.metrics import SHARES
from skgtool.store import browsing_runs as browsing
from skgtool.store.browsing_runs import Ordering
from skgtool.store.graphs import find_graph
from skgtool.store.runs import Run, find_run, list_runs


def run(visit: Visit) -> Context:
    shown = _run(visit, visit.path["run"])
    orderings = _orderings(metrics.in_order(_row_metrics(visit, shown)))
    filters = [*browsing.FILTERS, *(browsing.READ_FILTERS if shown.read else ())]
    ordering = orderings[visit.choice("sort", orderings, "position")][1]
    show = visit.choice("show", filters, "all")
    graph = find_graph(visit.database, shown.graph) if shown.graph else None
    return {
        "run": shown,
        "graph_is_here": graph is not None and graph.digest == shown.graph_digest,
        "sorts": [(key, label) for key, (label, _) in orderings.items()],
        "filters": filters,
        "rivals": [
            other
            for other in list_runs(visit.database)
            if other.id != shown.id and ranking.rows_of(other) == ranking.rows_of(shown)
        ],
        "page": browsing.find_outputs(
            visit.database, shown.id, visit.text("q"), show, ordering, visit.page_number
        ),
    }


def compare(visit: Visit) -> Context:
    if not (visit.text("a") and visit.text("b")):
        raise Missing("A comparison needs two runs.", "Pick them on a leaderboard.")
    first, second = _run(visit, visit.text("a")), _run(visit, visit.text("b"))
    own = [_row_metrics(visit, each) for each in (first, second)]
    sorts = metrics.in_order(own[0] & own[1])
    metric = visit.choice("sort", ["position", *sorts], metrics.headline(sorts))
    return {
        "runs": (first, second),
        "metrics": metrics.in_order([*first.scores, *second.scores]),
        "same_rows": ranking.rows_of(first) == ranking.rows_of(second),
        "measured_differently": ranking.measured_differently([first, second]),
        "sorts": sorts,
        "metric": metric,
        "shared": browsing.shared_rows(visit.database, first.id, second.id),
        "page": browsing.disagreements(
            visit.database, first.id, second.id, metric, visit.page_number
        ),
    }


def _run(visit: Visit, text: str) -> Run:
    run_id = whole_number(text)
    found = None if run_id is None else find_run(visit.database, run_id)
    if found is None:
        raise Missing(f"There is no run {text}.", "`skgtool runs` lists them.")
    return found


def _row_metrics(visit: Visit, run: Run) -> set[str]:
    return set(browsing.row_metrics(visit.database, run.id)).difference(SHARES)


def _orderings(row_metrics: Sequence[str]) -> dict[str, tuple[str, Ordering]]:
    """By the key that stands in the address: what the menu says, and what it does."""
    orderings = {"position": ("Test set order", Ordering())}
    for end in ("worst", "best"):
        for metric in row_metrics:
            descending = metrics.lower_is_better(metric) == (end == "worst")
            label = f"{end.title()} {metrics.name(metric)} first"
            orderings[f"{end}-{metric}"] = label, Ordering(metric, descending)
    return orderings | {"slowest": ("Slowest first", Ordering("seconds", descending=True))}
