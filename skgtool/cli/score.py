"""skgtool score"""

import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from skgtool.cli import options
from skgtool.cli.console import Failures, open_workspace
from skgtool.cli.options import refuse

if TYPE_CHECKING:
    from skgtool.corpus.passages import Passage
    from skgtool.corpus.project import PathSettings
    from skgtool.jobs.rewriter import Rewriter
    from skgtool.jobs.scoring import Scorer
    from skgtool.workspace import Workspace

OVER_THRESHOLD = 3  # 1 and 2 are errors
_NO_STYLE = "Missing option '--style', and no skgtool.toml names a style."


@dataclass(frozen=True)
class _Task:
    words: tuple[str, ...]
    style: str | None
    glossary: Path | None
    terms: bool
    graph: str | None
    paths: tuple[Path, ...]
    files: bool
    format: str | None
    lines: bool
    column: str | None
    sheet: str | None
    protect: tuple[str, ...]
    threshold: float | None
    locations: bool
    output: Path | None
    encoding: str
    as_json: bool

    @property
    def is_many(self) -> bool:
        return self.files or len(self.paths) > 1 or any(path.is_dir() for path in self.paths)


# For a file's settings: what holds the glossary, and what scores, if anything does.
_Rules = Callable[["PathSettings"], tuple["Rewriter", "Scorer | None"]]


@click.command("score")
@click.argument("words", metavar="[TEXT]", nargs=-1)
@click.option(
    "--style",
    metavar="STYLE",
    help="The style to look for. [default: the opposite of the project's]",
)
@options.glossary
@click.option("--terms", is_flag=True, help="List only the terms that break the glossary.")
@options.graph
@options.documents
@click.option("--lines", is_flag=True, help="Score each line whole.")
@options.table
@click.option("--protect", metavar="TERM", multiple=True, help="Never count this. Repeatable.")
@click.option(
    "--threshold", type=float, help="List only what scores over this, and exit with 3 if any does."
)
@click.option(
    "--locations",
    is_flag=True,
    help="List hits as file:line:column, for editors and CI. The threshold is 0.5 unless given.",
)
@click.option("--output", type=options.PATH, help="Write the table here, with a score column.")
@options.encoding
@options.as_json
@options.db
def command(markdown: bool | None, db: Path | None, **choices: Any) -> int:
    """Say how strongly text has a style, without rewriting it.

    Each sentence or row of TEXT, the files or standard input gets a score from 0 to 1 and the
    words behind it. No language model is used. Each term that breaks the glossary is listed too,
    and makes the exit status 3.
    """
    from skgtool.corpus.project import PathSettings
    from skgtool.jobs.scoring import USUAL_THRESHOLD

    task = _Task(**choices)
    task = replace(task, format=options.chosen_format(task.format, markdown))
    if task.files:
        task = replace(task, words=(), paths=(*task.paths, *options.as_paths(task.words)))
    if task.locations and task.threshold is None:
        task = replace(task, threshold=USUAL_THRESHOLD)
    _check(task)
    with open_workspace(db) as workspace:
        rules = _rules(task, workspace)
        if task.style or task.glossary:
            rules(PathSettings())  # a wrong style is an error even where there is no text
        has_hits = (_score_table if task.output else _list)(task, workspace, rules)
    return OVER_THRESHOLD if has_hits else 0


def _check(task: _Task) -> None:
    refuse(not 0 <= (task.threshold or 0) <= 1, "The threshold must be from 0 to 1.")
    refuse(
        bool(task.words and task.paths),
        "Give TEXT or --file, not both. For several files, pass --files.",
    )
    refuse(
        task.column is not None and not (task.files or task.paths),
        "--column needs a table: pass --file.",
    )
    refuse(task.locations and task.as_json, "Pass --locations or --json, not both.")
    if task.output:
        refuse(
            task.column is None or len(task.paths) != 1,
            "--output takes one table: pass --file and --column.",
        )
        refuse(
            bool(task.as_json or task.locations or task.terms or task.glossary or task.lines),
            "--output takes no --json, --locations, --terms, --glossary or --lines.",
        )


def _rules(task: _Task, workspace: "Workspace") -> _Rules:
    from skgtool.jobs.scoring import Scorer
    from skgtool.strategies.settings import Settings

    glossary = options.terms(task.glossary, task.encoding)
    is_terms_alone = task.terms or bool(task.glossary and not task.style)

    @cache
    def rules(own: "PathSettings") -> tuple["Rewriter", Scorer | None]:
        refuse(not (task.style or own.style or glossary), _NO_STYLE)
        protect = (*own.protect, *task.protect)
        settings = Settings(strategy="edit", glossary=glossary, protect=protect)
        rewriter = workspace.rewriter(task.style or own.style, settings, graph=task.graph)
        if is_terms_alone or (direction := rewriter.direction) is None:
            return rewriter, None
        # A project names the style that it wants, so what it looks for is the other.
        return rewriter, Scorer(
            direction if task.style else direction.reversed, workspace.monitor, protect
        )

    return rules


def _score_table(task: _Task, workspace: "Workspace", rules: _Rules) -> bool:
    from skgtool.corpus.project import Project
    from skgtool.errors import SkgError
    from skgtool.files import check_no_database, rereadable
    from skgtool.jobs.tables import score_table

    assert task.output and task.column is not None
    rewriter, scorer = rules(Project().settings(task.paths[0]))
    if scorer is None:
        raise SkgError("The style has no graph to score by.", "Give it pairs or samples.")
    check_no_database(task.output, workspace.database.path)
    with rereadable(task.paths[0]) as path:
        over = score_table(
            scorer,
            rewriter.identity,
            path,
            task.column,
            task.output,
            workspace.monitor,
            threshold=task.threshold,
            encoding=task.encoding,
            sheet=task.sheet,
        )
    return bool(over)


def _list(task: _Task, workspace: "Workspace", rules: _Rules) -> bool:
    from skgtool.cli.score_output import Listing
    from skgtool.corpus.folders import documents_in
    from skgtool.corpus.project import PathSettings, Project
    from skgtool.jobs.screening import screen

    project, monitor = Project(), workspace.monitor
    named: list[Path | None] = [*task.paths] or [None]
    if task.is_many:
        found = documents_in(task.paths, project, tables=task.column is not None)
        named = [
            path  # a project may give a style to only some of its files
            for path in found
            if task.style
            or task.glossary
            or project.settings(path).style
            or not project.covers(path)
        ]
        if not named:
            monitor.note("There are no files to score.")
    settings = {path: project.settings(path) for path in named}
    # Before anything is listed, so that a wrong style leaves no half of a JSON array.
    scorers = [rules(own)[1] for own in settings.values()]
    has_scores = any(scorers) or bool(task.style and rules(PathSettings())[1])
    failures = Failures(monitor, goes_on=task.is_many)
    listing = Listing(as_json=task.as_json, locations=task.locations)
    for own, paths in groupby(named, settings.__getitem__):
        rewriter, scorer = rules(own)
        read = listing.watching(_passages(task, paths, own, failures, workspace), rewriter.wording)
        if scorer:
            listing.write_scores(screen(read, scorer, monitor, task.threshold))
        for _ in read:
            pass
    listing.finish(monitor, has_scores=has_scores)
    failures.raise_any()
    return bool(listing.faults or (listing.scores and task.threshold is not None))


def _passages(
    task: _Task,
    paths: Iterable[Path | None],
    own: "PathSettings",
    failures: Failures,
    workspace: "Workspace",
) -> Iterator["Passage"]:
    from skgtool.corpus.passages import file_passages

    read = partial(
        file_passages,
        format=task.format or own.format,
        column=task.column,
        sheet=task.sheet,
        lines=task.lines,
        encoding=task.encoding,
    )
    for path in paths:
        with failures.reported():
            yield from read(path, workspace.monitor) if path else _typed_or_piped(task)


def _typed_or_piped(task: _Task) -> Iterator["Passage"]:
    from skgtool.corpus.documents import stream_document
    from skgtool.corpus.passages import document_passages
    from skgtool.documents.document import split_document

    if task.words:
        document = split_document(" ".join(task.words), task.format, lines=task.lines)
    else:
        refuse(sys.stdin.isatty(), "Give TEXT, pass --file, or pipe the text in.")
        document = stream_document(
            sys.stdin.buffer,
            "Standard input",
            task.format or "plain",
            encoding=task.encoding,
            lines=task.lines,
        )
    return document_passages(document)
