"""Tables to paste into a paper. They need the package booktabs, and name no run id or path."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PureWindowsPath

from skgtool.evaluation.methods import methods_of_all
from skgtool.evaluation.metrics import SHARES, metric_named
from skgtool.evaluation.placing import plain_label
from skgtool.evaluation.report import SIGNIFICANT, Row, Table
from skgtool.store.runs import Run

_ESCAPES = {
    **{mark: f"\\{mark}" for mark in "&%$#_{}"},
    **{mark: f"{{{mark}}}" for mark in "[]*"},  # after \\, these would be its options
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "|": r"\textbar{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
}
_SPLIT = re.compile(r"(test|dev|val|valid|validation|eval)(?![a-z])", re.IGNORECASE)
_NO_BEST = "sbleu"  # the SKG paper wants it low, and the ECP paper high


def latex(tables: Sequence[Table]) -> str:
    seen: Counter[str] = Counter()
    drawn = []
    for table in tables:
        run = table.rows[0].run
        name = "-".join(re.findall("[a-z0-9]+", f"{_test_set(run)} to {run.to_style}".lower()))
        seen[name] += 1
        drawn.append("\n".join(_table(table, name + f":{seen[name]}" * (seen[name] > 1))) + "\n")
    return "\n".join(drawn)


def _table(table: Table, label: str) -> Iterator[str]:
    names = _system_names([row.run for row in table.rows])
    yield "% Needs \\usepackage{booktabs}. With graphicx too, a wide table shrinks to fit."
    yield r"\begin{table}"
    yield r"\centering\small\setlength{\tabcolsep}{4pt}"
    yield r"\providecommand{\resizebox}[3]{#3}"
    yield r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"
    yield rf"\begin{{tabular}}{{l{'r' * len(table.metrics)}}}"
    yield r"\toprule"
    yield _line(["System", *map(_heading, table.metrics)])
    yield r"\midrule"
    for row in table.rows:
        yield _line([names[row.run.id], *(_score(row, name, table) for name in table.metrics)])
        yield _line(["", *(_interval(row.run, name) for name in table.metrics)])
    yield r"\bottomrule"
    yield r"\end{tabular}}"
    yield rf"\caption{{{' '.join(_caption(table, names))}}}"
    yield rf"\label{{tab:{label}}}"
    yield r"\end{table}"


def _line(cells: Sequence[str]) -> str:
    return " & ".join(cells) + r" \\"


def _heading(name: str) -> str:
    metric = metric_named(name)
    arrow = r"\,$\downarrow$" if metric.lower_is_better else r"\,$\uparrow$"
    return metric.title + arrow * (name != _NO_BEST)


def _score(row: Row, name: str, table: Table) -> str:
    if name not in row.run.scores:
        return "--"
    values = [each.run.scores[name].value for each in table.rows if name in each.run.scores]
    best = min(values) if metric_named(name).lower_is_better else max(values)
    shown = f"{row.run.scores[name].value:.1f}"
    if shown == f"{best:.1f}" and name != _NO_BEST:
        shown = rf"\textbf{{{shown}}}"
    return shown + r"\rlap{$^*$}" * bool(row.mark(name))


def _interval(run: Run, name: str) -> str:
    score = run.scores.get(name)
    if score is None or score.low is None:
        return ""
    return rf"{{\scriptsize {score.low:.1f}--{score.high:.1f}}}"


def _caption(table: Table, names: dict[int, str]) -> Iterator[str]:
    runs, baseline = [row.run for row in table.rows], table.rows[0].baseline
    run = runs[0]
    rows = f"rows {run.row_range}" if run.first_row > 1 else f"$n={run.n}$"
    yield _text(f"Results on {_test_set(run)}, from {run.from_style} to {run.to_style}")
    yield f"({rows}). The best score is in bold, and below each score is its 95\\% interval."
    if any(row.mark(name) for row in table.rows for name in table.metrics):
        yield f"$^*$~differs from {names[baseline.id]} at $p<{SIGNIFICANT}$"
        yield "(paired approximate randomisation)."
    if methods_of_all(runs).get("case") == "lc":
        yield "BLEU and chrF ignore case."
    known = {run.judge_accuracy for run in runs if "acc" in run.scores} - {None}
    for accuracy in known:
        yield rf"The style classifier is right on {accuracy:.1f}\% of unseen rows."
    counts = {
        "Test rows that occur in the training corpus": [run.overlap for run in runs],
        "Empty outputs": [run.empty for run in runs],
        "Outputs read": [run.read * any(name in run.scores for name in SHARES) for run in runs],
    }
    for what, numbers in counts.items():
        each = [f"{n} for {names[run.id]}" for n, run in zip(numbers, runs, strict=True) if n]
        if each and len(set(numbers) - {0}) == 1 and len(each) >= max(2, len(runs) - 1):
            each = [str(max(numbers))]
        if each:
            yield f"{what}: {', '.join(each)}."


def _system_names(runs: Sequence[Run]) -> dict[int, str]:
    """The shortest names that tell the runs apart. A file of outputs goes by its stem."""

    def named(run: Run, folders: int, marked: bool) -> str:
        name = plain_label(run)
        mark = run.label.removeprefix(name) * marked
        if run.strategy != "system":
            return name + mark
        path = PureWindowsPath(name)  # which splits at either slash
        return " ".join([*path.parent.parts[::-1][:folders], path.stem]) + mark

    names = {}
    for run in runs:
        for detail in ((0, False), (1, False), (0, True), (1, True)):
            if [named(each, *detail) for each in runs].count(named(run, *detail)) == 1:
                break
        names[run.id] = _text(named(run, *detail))
    return names


def _test_set(run: Run) -> str:
    """The test set's name. A generic one, such as test.tsv, gets its folder's name too."""
    path = PureWindowsPath(run.test_name)
    return f"{path.parent.name} {path.stem}".strip() if _SPLIT.match(path.stem) else path.stem


def _text(text: str) -> str:
    printed = "".join(filter(str.isprintable, " ".join(text.split())))
    return printed.translate(str.maketrans(_ESCAPES))
