"""skgtool lsp"""

import os
import sys
from pathlib import Path
from typing import Any

import click

from skgtool.cli import options
from skgtool.strategies import STRATEGIES


@click.command("lsp")
@options.glossary
@options.guiding
@click.option("--strategy", default="guided", show_default=True, type=click.Choice(STRATEGIES))
@options.model
@options.runtime
@options.encoding
@options.db
def command(db: Path | None, glossary: Path | None, encoding: str, **choices: Any) -> None:
    """Serve an editor, in the Language Server Protocol.

    The editor starts it, and talks to it on standard input and output.
    """
    if sys.stdin.isatty():
        raise click.UsageError("An editor starts this command. docs/editors.md has the set-ups.")
    # Whatever else prints, even a native library, goes to standard error.
    protocol = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    from skgtool.lsp.server import language_server
    from skgtool.strategies.settings import Settings

    settings = Settings(**choices, glossary=options.terms(glossary, encoding))
    language_server(db, options.with_project(settings)).start_io(sys.stdin.buffer, protocol)
