"""skgtool report"""

from pathlib import Path

import click

from skgtool.cli import options
from skgtool.cli.console import open_workspace, write

table_options = options.group(
    click.option(
        "--baseline",
        default="copy",
        metavar="RUN",
        help="What the paired test compares with: an id, a label or a strategy. [default: copy]",
    ),
    click.option(
        "--format",
        "form",
        type=click.Choice(["table", "markdown", "latex", "csv", "json"]),
        default="table",
        help="[default: table]",
    ),
    options.as_json,
)


@click.command("report")
@click.argument("ids", metavar="[RUN]...", type=int, nargs=-1)
@table_options
@options.db
def command(ids: tuple[int, ...], baseline: str, form: str, as_json: bool, db: Path | None) -> None:
    """Print stored runs as tables, one for each test set.

    With no ids, prints every finished run.
    """
    from skgtool.evaluation.formats import render
    from skgtool.evaluation.report import stored_tables

    with open_workspace(db) as workspace:
        tables = stored_tables(workspace.database, ids, baseline)
        if not tables:
            workspace.monitor.note("There are no finished runs. `skgtool eval` makes them.")
    write(render(tables, "json" if as_json else form))
