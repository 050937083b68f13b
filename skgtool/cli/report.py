"""skgtool report"""

from pathlib import Path

import click

from skgtool.cli import options
from skgtool.cli.console import open_workspace, write
from skgtool.evaluation.metrics import AUTOMATIC


def metric_names(_context: click.Context, _option: click.Parameter, value: str) -> tuple[str, ...]:
    names = tuple(name.strip().lower().replace("-", "_") for name in value.split(","))
    return AUTOMATIC if names == ("all",) else tuple(filter(None, names))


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
@click.option(
    "--metrics",
    default="",
    metavar="A,B",
    callback=metric_names,
    help="The columns, in this order. [default: every stored score]",
)
@table_options
@options.db
def command(
    ids: tuple[int, ...],
    metrics: tuple[str, ...],
    baseline: str,
    form: str,
    as_json: bool,
    db: Path | None,
) -> None:
    """Print stored runs as tables, one for each test set and way of measuring.

    With no ids, prints every finished run.
    """
    from skgtool.evaluation.formats import render
    from skgtool.evaluation.report import stored_tables, with_columns

    with open_workspace(db) as workspace:
        tables = stored_tables(workspace.database, ids, baseline)
        if not tables:
            workspace.monitor.note("There are no finished runs. `skgtool eval` makes them.")
    if metrics and metrics != AUTOMATIC:
        tables = with_columns(tables, metrics)
    write(render(tables, "json" if as_json else form))
