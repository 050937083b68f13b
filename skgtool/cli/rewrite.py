"""skgtool rewrite"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from skgtool.cli import options
from skgtool.cli.console import open_workspace, write, write_json
from skgtool.errors import SkgError
from skgtool.strategies import STRATEGIES

if TYPE_CHECKING:
    from skgtool.monitor import Monitor
    from skgtool.strategies.results import Rewrite

_MARKDOWN = (".md", ".markdown", ".mdown", ".mkd")
_TABLES = (".csv", ".tsv", ".jsonl", ".ndjson")


@click.command("rewrite")
@click.argument("words", metavar="[TEXT]", nargs=-1)
@click.option("--to", metavar="STYLE", help="The style to write in.")
@click.option("--describe", metavar="WORDS", help="Describe the style; no graph is needed.")
@options.graph
@click.option("--file", "path", type=options.PATH, help="Rewrite this file.")
@click.option(
    "--markdown/--plain",
    default=None,
    help="How to read the text. [default: Markdown from a pipe or a .md file]",
)
@click.option("--lines", is_flag=True, help="Take each line alone, and print one line for each.")
@click.option("--column", metavar="NAME", help="Rewrite this column of a CSV, TSV or JSON Lines.")
@click.option("--output", type=options.PATH, help="Write the result to this file.")
@click.option("--in-place", is_flag=True, help="Replace the file, all at once.")
@click.option("--diff", is_flag=True, help="Mark the changed words.")
@click.option("--alternatives", default=0, type=click.IntRange(0, 9), help="Runners-up to show.")
@options.guiding
@click.option("--threshold", type=float, help="Touch only what scores over this in the old style.")
@click.option("--strategy", default="guided", show_default=True, type=click.Choice(STRATEGIES))
@options.model
@options.shots
@options.prompting
@options.decoding
@options.runtime
@options.encoding
@options.as_json
@options.db
def command(
    words: tuple[str, ...],
    to: str | None,
    graph: str | None,
    path: Path | None,
    markdown: bool | None,
    lines: bool,
    column: str | None,
    output: Path | None,
    in_place: bool,
    diff: bool,
    encoding: str,
    as_json: bool,
    db: Path | None,
    **choices: Any,
) -> None:
    """Rewrite TEXT, a file or standard input in another style.

    Only the prose changes. Warnings and runners-up go to standard error.
    """
    from skgtool.files import (
        check_no_database,
        check_writable,
        default_database,
        expanded,
        rereadable,
    )
    from skgtool.strategies.settings import Settings
    from skgtool.strategies.tables import rewrite_table

    settings = Settings(**choices)
    _refuse(bool(words and path), "Give TEXT or --file, not both.")
    _refuse(bool(in_place or column) and not path, "--in-place and --column need --file.")
    _refuse(in_place and output is not None, "Pass --in-place or --output, not both.")
    _refuse(
        bool(column) and (as_json or diff or lines), "--column takes no --json, --diff or --lines."
    )
    _refuse(bool(settings.describe) and settings.strategy != "guided", "--describe needs guided.")
    is_table = path is not None and path.suffix.lower() in _TABLES
    _refuse(is_table and not column, f"{path} is a table: name its text with --column.")
    target = path if in_place else output
    if target:
        check_writable(target)
        check_no_database(target, expanded(db or default_database()))
    text = "" if column else _text(words, path, encoding)
    with open_workspace(db) as workspace:
        rewriter = workspace.rewriter(to, settings, graph=graph)
        if column and path:
            monitor = workspace.monitor
            with rereadable(path) as table:
                rewrite_table(rewriter, table, column, target, write, monitor, encoding=encoding)
            return
        if markdown is None:
            markdown = path.suffix.lower() in _MARKDOWN if path else not words
        result = rewriter.rewrite(text, markdown=markdown, lines=lines)
        if not as_json:
            _report(result, workspace.monitor)
    if target:
        _save(result, target, encoding, replaces_source=in_place)
    ending = "\n" if words else ""
    if as_json:
        write_json(result.to_json())
    elif diff:
        _write_diff(result.source + ending, result.output + ending)
    elif not target:
        write(result.output + ending)


def _refuse(wrong: bool, message: str) -> None:
    if wrong:
        raise click.UsageError(message)


def _text(words: tuple[str, ...], path: Path | None, encoding: str) -> str:
    from skgtool.corpus.plain import decode, read_stream, read_text

    if words:
        return decode(" ".join(words).encode(errors="surrogateescape"), "The text")
    if path:
        return read_text(path, encoding)
    _refuse(sys.stdin.isatty(), "Give TEXT, pass --file, or pipe the text in.")
    return read_stream(sys.stdin.buffer, "Standard input", encoding)


def _report(result: "Rewrite", monitor: "Monitor") -> None:
    several = len(result.sentences) > 1
    for sentence in result.sentences:
        start = sentence.source if len(sentence.source) <= 50 else f"{sentence.source[:47]}..."
        for warning in sentence.warnings:
            monitor.warn(f'"{start}": {warning}' if several else warning)
        if several and sentence.alternatives:
            monitor.note(sentence.output)
        for alternative in sentence.alternatives:
            monitor.note(f"  or: {alternative.text}")
    if several and result.unchanged:
        monitor.note(f"{result.unchanged:,} of {len(result.sentences):,} sentences are unchanged.")


def _save(result: "Rewrite", path: Path, encoding: str, *, replaces_source: bool) -> None:
    from skgtool.corpus.plain import as_written, read_text
    from skgtool.files import first_bytes, replacing

    if replaces_source and read_text(path, encoding) != result.source:
        write(result.output)
        raise SkgError(f"{path} changed meanwhile, so the rewrite was printed and not saved.")
    if replaces_source and result.output == result.source:
        return
    try:
        codec, mark = as_written(encoding, first_bytes(path))
        data = (mark + result.output).encode(codec)
    except UnicodeEncodeError as error:
        write(result.output)
        raise SkgError(f"The rewrite does not fit {encoding}: printed, not saved.") from error
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def _write_diff(old: str, new: str) -> None:
    """As `git diff --word-diff` marks it, and in colour on a terminal."""
    from skgtool.text.diff import word_diff
    from skgtool.text.printable import printable

    forms = {"same": ("{}", None), "removed": ("[-{}-]", "red"), "added": ("{{+{}+}}", "green")}
    for change in word_diff(old, new):
        form, colour = forms[change.kind]
        if sys.stdout.isatty():
            click.secho(form.format(printable(change.text)), fg=colour, nl=False)
        else:
            write(form.format(change.text))
