"""Stored evaluation runs: their scores, and their outputs."""

from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import DataTable, Static

from skgtool.store.runs import Output, Run, list_runs, run_outputs
from skgtool.tui.commands import COMMANDS
from skgtool.tui.marking import cell, changed_words, counted, line, number, plain, stacked
from skgtool.tui.session import Session
from skgtool.tui.widgets.key_button import KeyButton
from skgtool.tui.widgets.table import Table
from skgtool.tui.widgets.view import View

_PAGE = 50


class RunsView(View):
    TITLE = "Runs"
    HELP = """
    The evaluations that `skgtool eval` has stored, newest first. Below the table are the current
    run's scores with their 95% intervals, and its outputs; `n` and `p` turn their pages.
    Runs can be compared when they share a test set.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(c.key, c.action, show=False) for c in COMMANDS if c.target == "runs"
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table: Table[Run] = Table("run-list")
        self._offset = 0

    def compose(self) -> ComposeResult:
        invitation = "No runs yet. This stores one:\n\n"
        command = ("skgtool eval FILE --to STYLE", "key")
        yield Static(line(invitation, command), classes="empty")
        self.table.border_title = "Runs"
        yield self.table
        with Horizontal(id="run"):
            with VerticalScroll(id="run-scores", classes="pane") as scores:
                scores.border_title = "Scores"
                yield Static()
            with VerticalScroll(id="run-outputs", classes="pane") as outputs:
                outputs.border_title = "Outputs"
                yield Static()
        with Horizontal(classes="toolbar"):
            yield KeyButton("p", "Previous outputs", "turn(-1)")
            yield KeyButton("n", "Next outputs", "turn(1)")

    def enter(self) -> None:
        self.screen.set_focus(None)
        self.session.jobs.start("runs", lambda space, _: list_runs(space.database), self._list)

    def action_turn(self, step: int) -> None:
        run, offset = self.table.current, self._offset + step * _PAGE
        if run and 0 <= offset < run.generated:
            self._read(run, offset)

    def _list(self, runs: list[Run]) -> None:
        metrics = list(dict.fromkeys(metric for run in runs for metric in run.scores))

        def cells(run: Run) -> list[Text]:
            rows = str(run.n) if run.status == "done" else f"{run.generated}/{run.n}"
            rows += f" from {run.first_row}" * (run.first_row > 1)
            scores = (run.scores[m].value if m in run.scores else None for m in metrics)
            return [
                *(number(run.id, "d"), cell(run.label, 32), cell(run.test_name, 20)),
                *(cell(run.to_style, 14), Text(rows, justify="right")),
                *(number(score, ".1f") for score in scores),
            ]

        self.set_class(bool(runs), "-filled")
        self.table.fill(["Id", "System", "Test set", "To", "Rows", *metrics], runs[::-1], cells)
        if runs and self.display:
            self.table.focus()

    @on(DataTable.RowHighlighted)
    def _run_moved(self) -> None:
        if run := self.table.current:
            self.query_one("#run-scores Static", Static).update(_described(run))
            self._read(run, 0)

    def _read(self, run: Run, offset: int) -> None:
        def show(outputs: list[Output]) -> None:
            self._offset = offset
            pane = self.query_one("#run-outputs")
            pane.query_one(Static).update(Content("\n\n").join(_row(run, o) for o in outputs))
            pane.border_subtitle = f"{offset + bool(outputs)}–{offset + len(outputs)} of {run.n}"
            pane.scroll_home(animate=False)

        self.session.jobs.start(
            "outputs",
            lambda space, _: run_outputs(space.database, run.id, offset=offset, limit=_PAGE),
            show,
        )


def _described(run: Run) -> Content:
    rows = []
    for metric, score in run.scores.items():
        known = score.low is not None and score.high is not None
        interval = f"  {score.low:.1f}–{score.high:.1f}" if known else ""
        rows.append(line(f"{metric:10}", (f"{score.value:6.1f}", "strong"), (interval, "quiet")))
    facts = {
        "strategy": run.strategy,
        "model": run.model,
        "shots": run.shots,
        "graph": run.graph,
        "judge": run.judge,
        "unchanged": counted(run.unchanged, "output"),
        "time": f"{run.seconds:.1f} s",
        "made": run.created[:10],
    }
    stated = [line((f"{k:10}", "quiet"), str(v)) for k, v in facts.items() if v is not None]
    return stacked([*(rows or [plain("Not scored yet.", "quiet")]), plain(""), *stated])


def _row(run: Run, output: Output) -> Content:
    return stacked(
        [
            line((f"{run.first_row + output.position}. {output.source}", "quiet")),
            changed_words(output.source, output.output),
            *(plain(f"reference: {reference}", "quiet") for reference in output.references[:1]),
            *(plain(f"! {warning}", "warning") for warning in output.warnings),
        ]
    )
