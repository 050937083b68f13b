"""skgtool score"""

import json
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from skgtool.cli import options
from skgtool.cli.console import Failures, open_workspace, write, write_line
from skgtool.cli.term_report import TermReport

if TYPE_CHECKING:
    from skgtool.documents.document import Document
    from skgtool.jobs.screening import Screened
    from skgtool.monitor import Monitor

OVER_THRESHOLD = 3  # 1 and 2 are errors


@click.command("score")
@click.argument("arguments", metavar="[TEXT]", nargs=-1)
@click.option("--style", metavar="STYLE", help="The style to look for.")
@options.glossary
@click.option("--terms", is_flag=True, help="List only the terms that break the glossary.")
@options.graph
@options.documents
@click.option("--lines", is_flag=True, help="Score each line whole.")
@options.table
@click.option(
    "--threshold", type=float, help="List only what scores over this, and exit with 3 if any does."
)
@options.encoding
@options.as_json
@options.db
def command(
    arguments: tuple[str, ...],
    style: str | None,
    glossary: Path | None,
    terms: bool,
    graph: str | None,
    paths: tuple[Path, ...],
    files: bool,
    format: str | None,
    markdown: bool | None,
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
    words behind it. No language model is used. Each term that breaks the glossary is listed too,
    and makes the exit status 3.
    """
    from skgtool.corpus.folders import documents_in
    from skgtool.corpus.passages import Passage, document_passages, file_passages
    from skgtool.corpus.project import Project
    from skgtool.jobs.screening import screen
    from skgtool.strategies.settings import Settings

    if style is None and glossary is None:
        raise click.UsageError("Missing option '--style'.")
    format = options.chosen_format(format, markdown)
    if threshold is not None and not 0 <= threshold <= 1:
        raise click.UsageError("The threshold must be from 0 to 1.")
    if arguments and paths and not files:
        raise click.UsageError("Give TEXT or --file, not both. For several files, pass --files.")
    if column is not None and not (files or paths):
        raise click.UsageError("--column needs a table: pass --file.")
    is_many = files or len(paths) > 1 or any(path.is_dir() for path in paths)

    def passages(monitor: "Monitor", failures: Failures) -> Iterator[Passage]:
        if not (files or paths):
            yield from document_passages(_typed_or_piped(arguments, format, encoding, lines))
            return
        project, named = Project(), [*paths, *options.as_paths(arguments)]
        read = partial(file_passages, column=column, sheet=sheet, lines=lines, encoding=encoding)
        for path in documents_in(named, project) if is_many else named:
            own = format or project.settings(path).format
            with failures.reported():
                yield from read(path, monitor, format=own)

    with open_workspace(db) as workspace:
        # A wrong style is an error even where there is no text.
        settings = Settings(strategy="edit", glossary=options.terms(glossary, encoding))
        rules = workspace.rewriter(style, settings, graph=graph)
        report, failures = TermReport(rules.wording), Failures(workspace.monitor, goes_on=is_many)
        read, listed = report.watching(passages(workspace.monitor, failures)), 0
        if style and rules.direction and not terms:
            score = partial(workspace.score, style=style, graph=graph)
            results = screen(read, score, workspace.monitor, threshold)
            listed = _write_json(results) if as_json else _write_lines(results)
            report.write_after_scores(workspace.monitor, as_json=as_json)
        else:
            report.write_alone(read, as_json=as_json)
    failures.raise_any()
    return OVER_THRESHOLD if report.faults or (listed and threshold is not None) else 0


def _typed_or_piped(
    words: tuple[str, ...], format: str | None, encoding: str, lines: bool
) -> "Document":
    from skgtool.corpus.documents import stream_document
    from skgtool.documents.document import split_document

    if words:
        return split_document(" ".join(words), format, lines=lines)
    if sys.stdin.isatty():
        raise click.UsageError("Give TEXT, pass --file, or pipe the text in.")
    name, stream = "Standard input", sys.stdin.buffer
    return stream_document(stream, name, format or "plain", encoding=encoding, lines=lines)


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
