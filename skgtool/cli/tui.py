"""skgtool tui"""

import os
import sys
from pathlib import Path

import click

from skgtool.cli import options
from skgtool.errors import SkgError
from skgtool.strategies import STRATEGIES

_GRACE_SECONDS = 2


@click.command("tui")
@click.argument("file", type=options.PATH, required=False)
@click.option("--to", metavar="STYLE", help="The style to write in.")
@options.graph
@click.option("--strategy", type=click.Choice(STRATEGIES), help="How to rewrite.")
@options.model
@options.device
@options.formats
@options.encoding
@options.db
def command(
    file: Path | None,
    to: str | None,
    graph: str | None,
    strategy: str | None,
    model: str | None,
    device: str | None,
    format: str | None,
    markdown: bool | None,
    encoding: str,
    db: Path | None,
) -> None:
    """Open the terminal UI. A choice that is left out is the one you made last."""
    from dataclasses import replace

    from skgtool.tui.preferences import load_preferences
    from skgtool.tui.styles_on_offer import styles_in, the_style
    from skgtool.tui.write.text_file import TextFile
    from skgtool.workspace import Workspace

    preferences, format = load_preferences(), options.chosen_format(format, markdown)
    if format and not file:
        raise click.UsageError("A format needs a FILE.")
    opened = TextFile.read(file, encoding, format) if file else None
    to = to or (opened.settings.style if opened and not graph else None)
    with Workspace(db) as workspace:
        style = the_style(styles_in(workspace), to, graph, preferences)
    preferences = replace(
        preferences,
        style=style.name,
        graph=style.graph,
        strategy=strategy or preferences.strategy,
        model=model or preferences.model,
        device=device or preferences.device,
    )
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise SkgError("The terminal UI needs a terminal.", "In a pipe, use `skgtool rewrite`.")

    from skgtool.tui.app import SkgApp

    app = SkgApp(db, preferences=preferences, file=opened)
    app.run()
    if not app.session.jobs.wait(_GRACE_SECONDS):
        # An import or a model's loading cannot be interrupted. Writes are whole or absent.
        sys.stdout.flush()
        os._exit(app.return_code or 0)
    if app.return_code:
        sys.exit(app.return_code)
