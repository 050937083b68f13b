"""Rewrites one column of a table, a batch of rows at a time."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from skgtool.corpus.delimited import Row
from skgtool.corpus.plain import BOM, read_lines
from skgtool.corpus.table import Table, is_workbook, open_table
from skgtool.corpus.widening import Addition, Widener
from skgtool.errors import SkgError
from skgtool.files import check_writable, replacing
from skgtool.monitor import Monitor
from skgtool.strategies.journal import Journal, open_journal
from skgtool.strategies.results import SentenceRewrite
from skgtool.strategies.rewriter import BATCH, Rewriter, batch_ranges, items_of
from skgtool.text.cells import as_text
from skgtool.text.documents import Document, split_document
from skgtool.text.limits import MAX_SENTENCE

_TASK = "Rewriting rows"
_TOO_LONG = f"Left as it was: a sentence is over the limit of {MAX_SENTENCE:,} characters."


@dataclass(frozen=True)
class _Survey:
    rows: int
    width: int
    formulas: int


def rewrite_table(
    rewriter: Rewriter,
    path: Path,
    column: str,
    output: Path | None,
    write: Callable[[str], None],
    monitor: Monitor,
    *,
    encoding: str = "utf-8",
) -> None:
    """Add each row's rewrite and warnings. With no `output`, the table streams through `write`."""
    if is_workbook(path):
        raise SkgError(f"{path} is a workbook, which cannot be written back.", "Save it as CSV.")
    if output:
        check_writable(output)
    table = open_table(path, encoding, [column])
    at, digest = table.column(column), _digest(path)
    survey = _survey(table, at)  # a fault in the last row is better met before the first rewrite
    widener = Widener(table, survey.width)
    if survey.formulas:
        monitor.warn(
            f"A spreadsheet may run {survey.formulas:,} of the cells in the column {column!r} as "
            "formulas. They are kept as they came; their rewrites are safe."
        )
    with open_journal(_key(rewriter, digest, at, table, encoding)) as journal:
        if journal.rows:
            monitor.note(f"Going on after row {journal.rows:,} of {survey.rows:,}.")
        additions = _additions(rewriter, table, at, journal, survey.rows, monitor)
        if output is None:
            for text in _widened(table, widener, additions, encoding):
                write(text)
        else:
            for _ in additions:  # into the journal, so that a kill leaves nothing beside the file
                pass
            _save(_widened(table, widener, iter(journal), encoding), output, encoding, path, digest)
    monitor.show(_TASK, survey.rows, survey.rows)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _key(rewriter: Rewriter, digest: str, column: int, table: Table, encoding: str) -> str:
    """Everything that decides the rewrites."""
    settings, direction = rewriter.settings, rewriter.direction
    parts: list[object] = [digest, column, table.header_line, table.dialect, encoding]
    parts += [replace(settings, demos=None), settings.demos and _digest(settings.demos)]
    parts.append(rewriter.model)
    if direction:
        info = direction.graph.info
        parts += [info.digest, info.styles, info.options, info.builder, direction.side]
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def _is_record(table: Table, row: Row) -> bool:
    """A row of empty cells is one, and keeps the table square. An empty line is not."""
    return row.line > table.header_line and bool(row.raw.strip(" \r\n"))


def _survey(table: Table, column: int) -> _Survey:
    rows, width, formulas = 0, len(table.names), 0
    for row in table.rows():
        rows += _is_record(table, row)
        width = max(width, len(row.cells))
        formulas += bool(table.dialect) and as_text(row.cell(column)) != row.cell(column)
    return _Survey(rows, width, formulas)


def _additions(
    rewriter: Rewriter, table: Table, column: int, journal: Journal, total: int, monitor: Monitor
) -> Iterator[Addition]:
    yield from journal
    records = (row for row in table.rows() if _is_record(table, row))
    documents = (split_document(row.cell(column)) for row in islice(records, journal.rows, None))
    for batch in _batches(documents):
        monitor.progress(_TASK, journal.rows, total)
        additions = _rewritten(rewriter, batch)
        journal.extend(additions)
        yield from additions


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    size = 0
    for document in documents:
        weight = max(1, len(document.sentences))
        if batch and size + weight > BATCH:
            yield batch
            batch, size = [], 0
        batch.append(document)
        size += weight
    if batch:
        yield batch


def _rewritten(rewriter: Rewriter, documents: Sequence[Document]) -> list[Addition]:
    items = [item for item in items_of(documents) if len(item.text) <= MAX_SENTENCE]
    made = (
        result
        for start, end in batch_ranges(items)
        for result in rewriter.rewrite_sentences(items[start:end])
    )
    additions = []
    for document in documents:
        results = [
            next(made)
            if len(sentence.text) <= MAX_SENTENCE
            else SentenceRewrite(sentence.text, sentence.text, warnings=(_TOO_LONG,))
            for sentence in document.sentences
        ]
        warnings = dict.fromkeys(warning for result in results for warning in result.warnings)
        output = document.join([None if r.dropped else r.output for r in results])
        additions.append(Addition(output, tuple(warnings)))
    return additions


def _widened(
    table: Table, widener: Widener, additions: Iterator[Addition], encoding: str
) -> Iterator[str]:
    if next(read_lines(table.path, encoding, keep_bom=True)).startswith(BOM):
        yield BOM  # without it, Excel takes UTF-8 for another encoding
    for row in table.all_rows():
        yield widener.widen(row, next(additions, None) if _is_record(table, row) else None)


def _save(texts: Iterable[str], output: Path, encoding: str, source: Path, digest: str) -> None:
    with replacing(output) as scratch:
        try:
            with scratch.open("w", encoding=encoding, newline="") as file:
                file.writelines(texts)
        except UnicodeEncodeError as error:
            raise SkgError(
                f"A rewrite has {error.object[error.start]!r}, which {encoding} cannot hold.",
                "Print the table instead, which gives UTF-8. The finished rows are kept.",
            ) from None
        if _digest(source) != digest:
            raise SkgError(
                f"{source} changed while it was being rewritten, so nothing was written.",
                "Run the command again.",
            )
