"""skgtool runs"""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from skgtool.cli import options
from skgtool.cli.console import open_workspace, write, write_json, write_line, write_table
from skgtool.evaluation.metrics import METRICS

if TYPE_CHECKING:
    from skgtool.store.runs import Run


@click.command("runs")
@click.option(
    "--outputs",
    type=int,
    metavar="RUN",
    help="Print a run's outputs, one a line; with --json, their prompts and scores too.",
)
@click.option(
    "--unread",
    type=int,
    metavar="RUN",
    multiple=True,
    help="Print outputs with no label, shuffled, to fill in for `eval --readings`. Repeatable.",
)
@click.option("--remove", type=int, metavar="RUN", multiple=True, help="Delete a run. Repeatable.")
@options.as_json
@options.db
def command(
    outputs: int | None,
    unread: tuple[int, ...],
    remove: tuple[int, ...],
    as_json: bool,
    db: Path | None,
) -> None:
    """List the stored evaluation runs."""
    from skgtool.evaluation.unread import unread_table
    from skgtool.store import runs

    if bool(remove) + bool(unread) + (outputs is not None) > 1:
        raise click.UsageError("Pass only one of --outputs, --unread and --remove.")
    with open_workspace(db) as workspace:
        database = workspace.database
        if remove:
            runs.remove_runs(database, remove)
            workspace.monitor.note(f"Removed run {', '.join(map(str, remove))}.")
        elif unread:
            write(unread_table(database, unread))
        elif outputs is not None:
            run = runs.get_run(database, outputs)
            rows = runs.run_outputs(database, run.id)
            if as_json:
                write_json([asdict(row) | {"row": run.first_row + row.position} for row in rows])
            else:
                for row in rows:
                    write_line(" ".join(row.output.splitlines()))
        elif as_json:
            write_json([run.to_json() for run in runs.list_runs(database)])
        elif found := runs.list_runs(database):
            _list(found)
        else:
            workspace.monitor.note("There are no runs. `skgtool eval` makes them.")


def _list(runs: Sequence["Run"]) -> None:
    rows = (
        (
            *(run.id, run.created[:10], run.test_name, run.to_style, run.label),
            run.row_range + f", {run.generated} done" * (run.status != "done"),
            "  ".join(f"{m} {run.scores[m].value:.2f}" for m in METRICS if m in run.scores),
        )
        for run in runs
    )
    write_table([("Run", "Date", "Test set", "To", "System", "Rows", "Scores"), *rows])
