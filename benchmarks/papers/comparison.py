"""A Markdown table of our runs, with the paper's figure beside each score."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from benchmarks.papers.experiments import PaperTable
from skgtool.evaluation.formats import markdown_text
from skgtool.evaluation.metrics import METRICS, metric_named
from skgtool.evaluation.placing import plain_label
from skgtool.evaluation.report import Row, Table, compared
from skgtool.store.database import Database
from skgtool.store.runs import Run


def comparison(database: Database, paper: PaperTable, runs: Sequence[Run]) -> str:
    rows = [compared(database, run, _baseline(run, runs, paper.baseline)) for run in runs]
    table = Table([name for name in METRICS if any(name in run.scores for run in runs)], rows)
    header = ["System", *(metric_named(name).title for name in table.metrics), "Unchanged", "Empty"]
    rule = [":--", *["--:"] * (len(header) - 1)]
    body = [_cells(row, table.metrics, _published(row.run, paper)) for row in rows]
    lines = [f"| {' | '.join(cells)} |" for cells in (header, rule, *body)]
    notes = " ".join(map(markdown_text, _notes(table, paper)))
    return "\n".join([f"**{markdown_text(table.title)}**", "", *lines, "", notes, "", ""])


def _is(run: Run, named: Mapping[str, Any]) -> bool:
    facts = vars(run) | {"label": plain_label(run)}
    return all(facts[key] == value for key, value in named.items() if key not in METRICS)


def _baseline(run: Run, runs: Sequence[Run], named: Mapping[str, Any]) -> Run:
    """Of those that fit, the one most like the run, so that one thing differs between them."""
    if run.strategy == "copy":
        return run
    fitting = [other for other in runs if _is(other, named)]
    return max(
        fitting or runs[:1], key=lambda other: (other.model == run.model, other.shots == run.shots)
    )


def _published(run: Run, paper: PaperTable) -> Mapping[str, Any]:
    return next((figures for figures in paper.published if _is(run, figures)), {})


def _cells(row: Row, metrics: Sequence[str], published: Mapping[str, Any]) -> list[str]:
    cells = [markdown_text(row.run.label)]
    for name in metrics:
        score = row.run.scores.get(name)
        ours = f"{score.value:,.1f}{markdown_text(row.mark(name))}" if score else "-"
        cells.append(f"{ours} ({published[name]:,})" if name in published else ours)
    return [*cells, str(row.run.unchanged), str(row.run.empty)]


def _notes(table: Table, paper: PaperTable) -> Iterator[str]:
    if paper.published:
        yield f"In brackets: {paper.published_in}."
    baselines = {row.baseline.id: row.baseline for row in table.rows if row.p_values}
    if len(baselines) == 1:
        yield f"* differs from {baselines.popitem()[1].label} at p < 0.05."
    elif baselines:
        named = " ".join(f"{key} {value}" for key, value in paper.baseline.items())
        yield f"* differs at p < 0.05 from the most alike run with {named}."
    yield from table.cautions()
