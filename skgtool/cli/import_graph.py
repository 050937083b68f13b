"""skgtool import"""

from pathlib import Path

import click

from skgtool.cli import options
from skgtool.cli.build import describe_graph
from skgtool.cli.console import open_workspace, write_json, write_line


@click.command("import")
@click.argument("file", type=options.PATH)
@click.option("--name", metavar="NAME", help="The graph's name here. [default: its own]")
@click.option("--replace", is_flag=True, help="Take the place of a graph with this name.")
@options.as_json
@options.db
def command(file: Path, name: str | None, replace: bool, as_json: bool, db: Path | None) -> None:
    """Add a graph from a file made by export."""
    with open_workspace(db) as workspace:
        info = workspace.import_graph(file, name=name, replace=replace)
    if as_json:
        write_json(info.to_json())
    else:
        write_line(describe_graph(info, "Imported"))
