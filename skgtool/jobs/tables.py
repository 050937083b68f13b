"""Rewrites one column of a table, a batch of rows at a time."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, starmap
from pathlib import Path

from skgtool.corpus.delimited import Row
from skgtool.corpus.plain import BOM, as_written
from skgtool.corpus.table import Table, is_workbook, open_table, table_kind
from skgtool.corpus.widening import Addition, Widener
from skgtool.documents.document import Document, split_document
from skgtool.errors import SkgError
from skgtool.files import check_writable, first_bytes, replacing
from skgtool.jobs.journal import Journal, open_journal
from skgtool.jobs.rewriter import BATCH, Rewriter
from skgtool.monitor import Monitor
from skgtool.text.cells import as_text

_TASK = "Rewriting rows"
_LACKING = Addition("", ("The row has no text under that key.",))


@dataclass(frozen=True)
class _Survey:
    rows: int
    width: int
    formulas: int
    lacking: int  # JSON objects with no text under the key
    first_lacking: int


def rewrite_table(
    rewriter: Rewriter,
    path: Path,
    column: str,
    output: Path | None,
    write: Callable[[str], None],
    monitor: Monitor,
    *,
    encoding: str = "utf-8",
    sheet: str | None = None,
) -> None:
    """Add each row's rewrite and warnings. With no `output`, the table streams through `write`."""
    _check_kinds(path, output)
    if output:
        check_writable(output)
    table = open_table(path, encoding, [column], sheet)
    at, digest = table.column(column), _digest(path)
    survey = _survey(table, at)  # a fault in the last row is better met before the first rewrite
    _report(survey, table, column, monitor)
    widener = Widener(table, survey.width)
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
            with replacing(output) as scratch:
                save = _save_workbook if is_workbook(output) else _save_text
                save(table, widener, iter(journal), scratch, encoding)
                if _digest(path) != digest:
                    raise SkgError(
                        f"{path} changed while it was being rewritten, so nothing was written.",
                        "Run the command again.",
                    )
    monitor.show(_TASK, survey.rows, survey.rows)


def _check_kinds(path: Path, output: Path | None) -> None:
    """A file's name must not promise what its bytes are not."""
    suffix, wanted = path.suffix.lower(), output.suffix.lower() if output else ""
    if is_workbook(path) and suffix not in (".xlsx", ".xlsm"):
        raise SkgError(f"A {suffix} workbook cannot be written back.", "Save it as .xlsx first.")
    if is_workbook(path) and wanted != suffix:
        raise SkgError(f"{path} is a workbook.", f"Pass --output NAME{suffix} or --in-place.")
    kind, new_kind = table_kind(path), output and table_kind(output)
    fits = new_kind in (None, kind) or (kind is None and new_kind != "a workbook")
    if not fits and wanted != ".xlsx":
        raise SkgError(
            f"{output} would not be {new_kind}: the table keeps its own form.",
            f"End the name with {suffix or '.csv'} or .xlsx.",
        )


def _report(survey: _Survey, table: Table, column: str, monitor: Monitor) -> None:
    if table.header_line and column.isdecimal():
        monitor.note(f"Line {table.header_line} is taken for the header.")
    if survey.lacking:
        monitor.warn(table.lacking(survey.lacking, survey.first_lacking, table.column(column)))
    if survey.formulas:
        monitor.warn(
            f"A spreadsheet may run {survey.formulas:,} of the cells in the column {column!r} as "
            "formulas. They are kept as they came; their rewrites are safe."
        )


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _key(rewriter: Rewriter, digest: str, column: int, table: Table, encoding: str) -> str:
    """Everything that decides the rewrites."""
    parts = [rewriter.identity(), digest, column, table.sheet, table.header_line]
    parts += [table.dialect, encoding]
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def _is_record(table: Table, row: Row) -> bool:
    """A row of empty cells is one, and keeps the table square. An empty line is not."""
    return row.line > table.header_line and bool(row.raw.strip(" \r\n") or row.filled)


def _survey(table: Table, column: int) -> _Survey:
    rows, width, formulas, lacking, first_lacking = 0, len(table.names), 0, 0, 0
    for row in table.rows():
        rows += _is_record(table, row)
        width = max(width, len(row.cells))
        formulas += bool(table.dialect) and as_text(row.cell(column)) != row.cell(column)
        if _is_record(table, row) and table.text(row, column) is None:
            lacking, first_lacking = lacking + 1, first_lacking or row.line
    return _Survey(rows, width, formulas, lacking, first_lacking)


def _additions(
    rewriter: Rewriter, table: Table, column: int, journal: Journal, total: int, monitor: Monitor
) -> Iterator[Addition]:
    yield from journal
    records = (row for row in table.rows() if _is_record(table, row))
    texts = (table.text(row, column) for row in islice(records, journal.rows, None))
    for batch in _batches(None if text is None else split_document(text) for text in texts):
        monitor.progress(_TASK, journal.rows, total)
        made = iter(_rewritten(rewriter, [document for document in batch if document]))
        additions = [next(made) if document else _LACKING for document in batch]
        journal.extend(additions)
        yield from additions


def _batches(documents: Iterable[Document | None]) -> Iterator[list[Document | None]]:
    batch: list[Document | None] = []
    size = 0
    for document in documents:
        weight = max(1, len(document.sentences) if document else 0)
        if batch and size + weight > BATCH:
            yield batch
            batch, size = [], 0
        batch.append(document)
        size += weight
    if batch:
        yield batch


def _rewritten(rewriter: Rewriter, documents: Sequence[Document]) -> list[Addition]:
    rewrites = rewriter.rewrite_documents(documents, progress=lambda _: None)
    return [Addition(each.output, tuple(dict.fromkeys(each.warnings))) for each in rewrites]


def _paired(table: Table, additions: Iterator[Addition]) -> Iterator[tuple[Row, Addition | None]]:
    for row in table.all_rows():
        yield row, next(additions, None) if _is_record(table, row) else None


def _widened(
    table: Table, widener: Widener, additions: Iterator[Addition], encoding: str
) -> Iterator[str]:
    if first_bytes(table.path).decode(encoding, "ignore").startswith(BOM):
        yield BOM  # without it, Excel takes UTF-8 for another encoding
    yield from starmap(widener.widen, _paired(table, additions))


def _save_text(
    table: Table, widener: Widener, additions: Iterator[Addition], path: Path, encoding: str
) -> None:
    codec, mark = as_written(encoding, first_bytes(table.path))
    try:
        with path.open("w", encoding=codec, newline="") as file:
            file.write(mark)
            file.writelines(_widened(table, widener, additions, encoding))
    except UnicodeEncodeError as error:
        raise SkgError(
            f"A rewrite has {error.object[error.start]!r}, which {encoding} cannot hold.",
            "Print the table instead, which gives UTF-8. The finished rows are kept.",
        ) from None


def _save_workbook(
    table: Table, widener: Widener, additions: Iterator[Addition], path: Path, _encoding: str
) -> None:
    from skgtool.corpus.workbook_writing import widened_workbook, write_workbook

    added = ((row, widener.cells(row, addition)) for row, addition in _paired(table, additions))
    if table.sheet:
        cells = {row.line: new for row, new in added}
        path.write_bytes(widened_workbook(table.path, table.sheet, cells))
    else:
        header = [[*table.names, *widener.names]] if table.has_keys else []
        write_workbook(chain(header, ([*widener.padded(row), *new] for row, new in added)), path)
