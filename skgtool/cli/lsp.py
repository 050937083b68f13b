"""skgtool lsp"""

import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from skgtool.cli import options
from skgtool.strategies import STRATEGIES

if TYPE_CHECKING:
    from skgtool.corpus.project import PathSettings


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
    source = click.get_current_context().get_parameter_source("strength")

    def settings_for(own: "PathSettings") -> Settings:
        """Merge a file's project settings with the options, which take precedence."""
        strength = (source is ParameterSource.DEFAULT and own.strength) or settings.strength
        return replace(settings, strength=strength, protect=(*own.protect, *settings.protect))

    language_server(db, settings_for).start_io(sys.stdin.buffer, protocol)
