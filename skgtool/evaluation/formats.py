"""Tables as text. In each format, a label or a file's name stays plain text."""

import csv
import io
import json
import re
import string
from collections.abc import Callable, Sequence

from skgtool.evaluation.latex import latex
from skgtool.evaluation.metrics import METRICS, metric_named
from skgtool.evaluation.report import Row, Table
from skgtool.text.cells import as_text
from skgtool.text.printable import printable

_MARKDOWN = {mark: f"\\{mark}" for mark in set(string.punctuation) - set("\"%'()+,-./:;=?@")}


def render(tables: Sequence[Table], form: str = "table") -> str:
    if form == "json":
        rows = [row.to_json() for row in _each_run_once(tables)]
        return json.dumps(rows, ensure_ascii=False, indent=2) + "\n"
    if form == "csv":
        return _csv(tables)
    if form == "latex":
        return latex(tables)
    draw = {"table": _terminal, "markdown": _markdown}[form]
    return "\n".join("\n".join(draw(table)) + "\n" for table in tables)


def _each_run_once(tables: Sequence[Table]) -> list[Row]:
    rows: dict[int, Row] = {}
    for row in (row for table in tables for row in table.rows):
        rows.setdefault(row.run.id, row)
    return list(rows.values())


def markdown_text(text: str) -> str:
    return _one_line(text).translate(str.maketrans(_MARKDOWN))


def _cells(table: Table, escape: Callable[[str], str]) -> list[list[str]]:
    titles = [metric_named(metric).title for metric in table.metrics]
    body = [
        [
            *(str(row.run.id), escape(row.run.label)),
            *(_cell(row, metric) for metric in table.metrics),
            *(str(row.run.empty), str(row.run.unchanged), f"{row.run.seconds / row.run.n:.2f}"),
        ]
        for row in table.rows
    ]
    return [["Run", "System", *titles, "Empty", "Unchanged", "s/row"], *body]


def _cell(row: Row, metric: str) -> str:
    score = row.run.scores.get(metric)
    if score is None:
        return "-"
    interval = "" if score.low is None else f" [{score.low:.1f}, {score.high:.1f}]"
    return f"{score.value:.2f}{row.mark(metric)}{interval}"


def _one_line(text: str) -> str:
    return printable(re.sub(r"\s+", " ", text))


def _terminal(table: Table) -> list[str]:
    cells = _cells(table, _one_line)
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
    return [_one_line(table.title), "", *lines, "", *map(_one_line, table.notes())]


def _markdown(table: Table) -> list[str]:
    header, *body = _cells(table, markdown_text)
    rule = ["--:", ":--", *["--:"] * (len(header) - 2)]
    lines = [f"| {' | '.join(row)} |" for row in (header, rule, *body)]
    notes = [f"- {markdown_text(note)}" for note in table.notes()]
    return [f"**{markdown_text(table.title)}**", "", *lines, "", *notes]


def _csv(tables: Sequence[Table]) -> str:
    metrics = [name for name in METRICS if any(name in table.metrics for table in tables)]
    facts = (
        *("id", "label", "test_name", "from_style", "to_style", "strategy", "model", "shots"),
        *("ablation", "n", "empty", "unchanged", "overlap", "seconds", "judge", "judge_accuracy"),
    )
    parts = ("", "_low", "_high", "_p", "_signature")
    text = io.StringIO()
    writer = csv.writer(text)
    columns = [name + part for name in metrics for part in parts]
    writer.writerow([*facts, "baseline", *columns, "read", "first_row"])
    for row in _each_run_once(tables):
        cells = [*(getattr(row.run, fact) for fact in facts), row.baseline.id]
        for name in metrics:
            if score := row.run.scores.get(name):
                cells += [score.value, score.low, score.high, row.p_values.get(name)]
                cells.append(score.signature)
            else:
                cells += [None] * len(parts)
        cells += [row.run.read, row.run.first_row]
        writer.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in cells)
    return text.getvalue()
