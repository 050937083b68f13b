"""skgtool export"""

from pathlib import Path

import click

from skgtool.cli import options
from skgtool.cli.console import open_workspace, write_line


@click.command("export")
@click.argument("name")
@click.argument("file", type=options.PATH)
@click.option("--replace", is_flag=True, help="Overwrite FILE if it exists.")
@options.db
def command(name: str, file: Path, replace: bool, db: Path | None) -> None:
    """Save one graph as a file of its own.

    The file holds the graph and the sentences that it was built from, and no runs or history.
    """
    with open_workspace(db) as workspace:
        workspace.export_graph(name, file, replace=replace)
    write_line(f"Exported {name} to {file}, with its corpus.")
