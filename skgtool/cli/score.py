"""skgtool score"""

import json
import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from skgtool.cli import options
from skgtool.cli.console import open_workspace, write, write_line

if TYPE_CHECKING:
    from skgtool.strategies.screening import Screened

OVER_THRESHOLD = 3  # 1 and 2 are errors


@click.command("score")
@click.argument("arguments", metavar="[TEXT]", nargs=-1)
@click.option("--style", metavar="STYLE", required=True, help="The style to look for.")
@options.graph
@click.option("--file", "paths", type=options.PATH, multiple=True, help="A file. Repeatable.")
@click.option("--files", is_flag=True, help="The arguments are files, as a hook passes them.")
@click.option("--lines", is_flag=True, help="Score each line whole.")
@click.option("--column", metavar="NAME", help="Score this column of a table.")
@click.option("--sheet", metavar="NAME", help="The sheet, when a workbook has several tables.")
@click.option(
    "--threshold", type=float, help="List only what scores over this, and exit with 3 if any does."
)
@options.encoding
@options.as_json
@options.db
def command(
    arguments: tuple[str, ...],
    style: str,
    graph: str | None,
    paths: tuple[Path, ...],
    files: bool,
    lines: bool,
    column: str | None,
    sheet: str | None,
    threshold: float | None,
    encoding: str,
    as_json: bool,
    db: Path | None,
) -> int:
    """Say how strongly text has a style, without rewriting it.

    Each sentence or row of TEXT, the files or standard input gets a score from 0 to 1 and the
    words behind it. No language model is used.
    """
    from skgtool.corpus.passages import Passage, file_passages, text_passages
    from skgtool.strategies.screening import screen

    if threshold is not None and not 0 <= threshold <= 1:
        raise click.UsageError("The threshold must be from 0 to 1.")
    if arguments and paths and not files:
        raise click.UsageError("Give TEXT or --file, not both. For several files, pass --files.")
    passages: Iterable[Passage]
    if files or paths:
        read = partial(file_passages, column=column, sheet=sheet, lines=lines, encoding=encoding)
        passages = (each for path in (*paths, *map(Path, arguments)) for each in read(path))
    elif column is not None:
        raise click.UsageError("--column needs a table: pass --file.")
    else:
        passages = text_passages(
            " ".join(arguments) if arguments else _piped(encoding), lines=lines
        )
    with open_workspace(db) as workspace:
        workspace.direction(style, graph)  # a wrong style is an error even where there is no text
        score = partial(workspace.score, style=style, graph=graph)
        results = screen(passages, score, workspace.monitor, threshold)
        listed = _write_json(results) if as_json else _write_lines(results)
    return OVER_THRESHOLD if listed and threshold is not None else 0


def _piped(encoding: str) -> str:
    from skgtool.corpus.plain import read_stream

    if sys.stdin.isatty():
        raise click.UsageError("Give TEXT, pass --file, or pipe the text in.")
    return read_stream(sys.stdin.buffer, "Standard input", encoding)


def _write_lines(results: Iterable["Screened"]) -> int:
    count = 0
    for result in results:
        passage, score = result.passage, result.strongest
        place = f"{passage.file}:{passage.line}" if passage.file else str(passage.line)
        text = " ".join(passage.text.split())
        write_line(f"{place}: {score.score:.2f} [{', '.join(score.words)}] {text}")
        count += 1
    return count


def _write_json(results: Iterable["Screened"]) -> int:
    """One array, written as it is made."""
    count = 0
    for result in results:
        write((",\n  " if count else "[\n  ") + json.dumps(result.to_json(), ensure_ascii=False))
        count += 1
    write_line("\n]" if count else "[]")
    return count
