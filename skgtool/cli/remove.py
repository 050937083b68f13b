"""skgtool remove"""

from pathlib import Path

import click

from skgtool.cli import options
from skgtool.cli.console import open_workspace, write_line


@click.command("remove")
@click.argument("name")
@options.db
def command(name: str, db: Path | None) -> None:
    """Delete a graph and its examples.

    Its evaluation runs stay readable. A starter graph is built again when it is next used.
    """
    with open_workspace(db) as workspace:
        workspace.remove(name)
    write_line(f"Removed {name}.")
