"""skgtool rewrite"""

import io
import sys
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from skgtool.cli import options
from skgtool.cli.console import Failures, open_workspace, write, write_json, write_line
from skgtool.cli.options import refuse
from skgtool.errors import SkgError
from skgtool.strategies import STRATEGIES, strategy_named

if TYPE_CHECKING:
    from skgtool.cli.rewrite_output import Rewritten
    from skgtool.corpus.project import PathSettings
    from skgtool.documents.document import Document
    from skgtool.jobs.rewriter import Rewriter
    from skgtool.workspace import Workspace

WOULD_CHANGE = 3  # 1 and 2 are errors


@dataclass(frozen=True)
class _Task:
    """The options that say what to read and where the result goes."""

    words: tuple[str, ...]
    paths: tuple[Path, ...]
    files: bool
    clipboard: bool
    format: str | None
    lines: bool
    column: str | None
    sheet: str | None
    encoding: str
    output: Path | None
    in_place: bool
    patch: bool
    check: bool
    diff: bool
    as_json: bool
    no_cache: bool

    @property
    def is_many(self) -> bool:
        return self.files or len(self.paths) > 1 or any(path.is_dir() for path in self.paths)

    @property
    def prints_whole(self) -> bool:
        return not (
            self.output or self.in_place or self.patch or self.check or self.diff or self.as_json
        )

    def target(self, path: Path | None) -> Path | None:
        return path if self.in_place else self.output


@click.command("rewrite")
@click.argument("words", metavar="[TEXT]", nargs=-1)
@click.option("--to", metavar="STYLE", help="The style to write in.")
@click.option("--describe", metavar="WORDS", help="Describe the style; no graph is needed.")
@options.glossary
@options.graph
@options.documents
@click.option("--clipboard", is_flag=True, help="Rewrite what was copied, and copy the result.")
@click.option("--lines", is_flag=True, help="Take each line alone, and print one line for each.")
@options.table
@click.option("--output", type=options.PATH, help="Write the result to this file.")
@click.option("--in-place", is_flag=True, help="Replace each file, all at once.")
@click.option("--patch", is_flag=True, help="Print a unified diff, for git apply.")
@click.option("--check", is_flag=True, help="Write nothing; exit with 3 if anything would change.")
@click.option("--diff", is_flag=True, help="Mark the changed words.")
@click.option(
    "--no-cache", is_flag=True, help="Neither use nor keep a file's rewritten paragraphs."
)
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
    to: str | None, graph: str | None, markdown: bool | None, db: Path | None, **choices: Any
) -> int:
    """Rewrite TEXT, files, folders or standard input in another style.

    Only the prose changes. Warnings and runners-up go to standard error.
    """
    from skgtool.corpus.project import Project
    from skgtool.strategies.settings import Settings

    task = _Task(**{each.name: choices.pop(each.name) for each in fields(_Task)})
    task = replace(task, format=options.chosen_format(task.format, markdown))
    if task.files:
        task = replace(task, words=(), paths=(*task.paths, *options.as_paths(task.words)))
    choices["glossary"] = options.terms(choices["glossary"], task.encoding)
    settings = Settings(**choices)
    refuse(bool(settings.describe) and settings.strategy != "guided", "--describe needs guided.")
    _check(task)
    settings_for = options.with_project(settings)
    with open_workspace(db) as workspace:
        if settings.glossary and not strategy_named(settings.strategy).follows_wording:
            workspace.monitor.warn(f"The strategy {settings.strategy} does not use a glossary.")

        @cache
        def rewriter(own: "PathSettings") -> "Rewriter":
            style = to or (None if settings.describe else own.style)
            return workspace.rewriter(style, settings_for(own), graph=graph)

        if task.column:
            _rewrite_table(task, workspace, rewriter(Project().settings(task.paths[0])))
            return 0
        return _rewrite_documents(task, workspace, rewriter)


def _check(task: _Task) -> None:
    needs_file = bool(task.in_place or task.column or task.patch)
    refuse(bool(task.words and task.paths), "Give TEXT or --file, not both. Or pass --files.")
    refuse(
        needs_file and not (task.paths or task.files),
        "--in-place, --patch and --column need --file.",
    )
    refuse(
        task.clipboard and bool(task.words or task.paths or task.files or task.output),
        "--clipboard takes no TEXT, --file or --output.",
    )
    refuse(task.in_place and task.output is not None, "Pass --in-place or --output, not both.")
    refuse(task.check and bool(task.in_place or task.output), "--check writes no file.")
    refuse(task.patch and (task.diff or task.as_json), "--patch takes no --diff or --json.")
    refuse(
        bool(task.column) and (task.as_json or task.diff or task.lines or task.patch or task.check),
        "--column takes no --json, --diff, --patch, --check or --lines.",
    )
    refuse(bool(task.sheet) and not task.column, "--sheet needs --column.")
    refuse(bool(task.column) and len(task.paths) != 1, "--column takes one file.")
    refuse(
        task.is_many and not task.column and (task.prints_whole or task.output is not None),
        "For several files, pass --in-place, --patch, --check, --diff or --json, and no --output.",
    )
    suffix = task.paths[0].suffix.lower() if task.paths and not task.is_many else ""
    refuse(
        suffix in (".csv", ".tsv", ".jsonl", ".ndjson") and not (task.column or task.format),
        f"{task.paths[0] if task.paths else ''} is a table: name its text with --column.",
    )


def _check_target(target: Path | None, workspace: "Workspace") -> None:
    from skgtool.files import check_no_database, check_writable

    if target:
        check_writable(target)
        check_no_database(target, workspace.database.path)


def _rewrite_table(task: _Task, workspace: "Workspace", rewriter: "Rewriter") -> None:
    from skgtool.files import rereadable
    from skgtool.jobs.tables import rewrite_table

    target, column = task.target(task.paths[0]), str(task.column)
    _check_target(target, workspace)
    with rereadable(task.paths[0]) as path:
        rewrite_table(
            rewriter,
            path,
            column,
            target,
            write,
            workspace.monitor,
            encoding=task.encoding,
            sheet=task.sheet,
        )


def _rewrite_documents(
    task: _Task, workspace: "Workspace", rewriter: Callable[["PathSettings"], "Rewriter"]
) -> int:
    from skgtool.cli.rewrite_output import Rewritten
    from skgtool.corpus.project import Project
    from skgtool.jobs.projects import rewrite_all

    project, monitor = Project(), workspace.monitor
    failures = Failures(monitor, goes_on=task.is_many)
    named: list[Path | None] = [*task.paths] or [None]
    if task.is_many:
        from skgtool.corpus.folders import documents_in

        named = [*documents_in(task.paths, project)]
    paths, jobs = [], []
    for path in named:
        own, document = project.settings(path), None
        with failures.reported():
            document = _read(task, path, task.format or (own.format if path else None), workspace)
        if document:
            paths.append(path)
            jobs.append((rewriter(own), document))
    changed, as_json = 0, []
    for at, rewrite in rewrite_all(jobs, monitor, cache=bool(task.paths) and not task.no_cache):
        result = Rewritten(paths[at], jobs[at][1], rewrite)
        changed += bool(result.changes)
        if task.as_json:
            as_json.append(
                {"file": str(result.path), **rewrite.to_json()}
                if task.is_many
                else rewrite.to_json()
            )
        else:
            result.report(monitor, is_alone=not task.is_many)
        with failures.reported():
            _deliver(task, result)
    if task.as_json:
        write_json(as_json if task.is_many else as_json[0])
    elif task.is_many:
        verb = "changed" if task.in_place else "would change"
        monitor.note(f"{changed:,} of {len(jobs):,} files {verb}.")
    if task.clipboard and not task.check:
        from skgtool.cli.clipboard import replace_copied

        old, new = result.document.to_bytes(), result.document.to_bytes(rewrite.edits)
        replace_copied(old.decode(errors="replace"), new.decode(errors="replace"))
    failures.raise_any()
    return WOULD_CHANGE if task.check and changed else 0


def _read(task: _Task, path: Path | None, format: str | None, workspace: "Workspace") -> "Document":
    from skgtool.corpus.documents import read_document, stream_document
    from skgtool.documents.kinds import check_name_fits

    _check_target(task.target(path), workspace)
    if path:
        document = read_document(path, format, encoding=task.encoding, lines=task.lines)
    elif task.words or task.clipboard:
        words = io.BytesIO(_given_text(task).encode(errors="surrogateescape"))
        document = stream_document(words, "The text", format or "plain", lines=task.lines)
    else:
        refuse(sys.stdin.isatty(), "Give TEXT, pass --file, or pipe the text in.")
        document = stream_document(
            sys.stdin.buffer,
            "Standard input",
            format or "markdown",
            encoding=task.encoding,
            lines=task.lines,
        )
    if task.output:
        check_name_fits(task.output, document.format)
    if document.format == "docx" and (task.patch or task.prints_whole):
        raise SkgError(
            f"{path or 'The input'} is a Word file, which cannot be printed or patched.",
            "Pass --output or --in-place for tracked changes, or --diff to see them.",
        )
    return document


def _given_text(task: _Task) -> str:
    if not task.clipboard:
        return " ".join(task.words)
    from skgtool.cli.clipboard import copied_text

    return copied_text()


def _deliver(task: _Task, result: "Rewritten") -> None:
    is_open = (task.is_many or task.clipboard) and not result.rewrite.output.endswith("\n")
    ending = "\n" if task.words or is_open else ""
    if task.patch:
        result.write_patch()
    if target := task.target(result.path):
        result.save(target)
    if task.as_json or task.patch:
        return
    if task.diff and (result.changes or not task.is_many):
        if task.is_many:
            write_line(f"==> {result.path} <==")
        result.write_word_diff(ending)
    elif task.check:
        for edit in result.rewrite.edits:
            if edit.is_change:
                line = result.document.position(edit.start)[0] + 1
                write_line(f"{f'{result.path}:' if result.path else ''}{line}: {edit.reason}")
    elif task.prints_whole:
        result.write_whole(ending)
