"""Adds columns to a table from the text in one of its own, and can go on after an interruption."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, starmap
from pathlib import Path

from skgtool.corpus.delimited import Row
from skgtool.corpus.plain import BOM, as_written
from skgtool.corpus.table import Table, is_workbook, open_table, table_kind
from skgtool.corpus.widening import Addition, Widener
from skgtool.errors import SkgError
from skgtool.files import check_writable, first_bytes, replacing
from skgtool.jobs.journal import Journal, open_journal
from skgtool.monitor import Monitor
from skgtool.text.cells import as_text


@dataclass(frozen=True)
class Columns:
    names: tuple[str, ...]
    task: str  # for the progress bar
    identity: Callable[[], str]  # of everything but the text that decides the new cells
    # From each row's text, which is None where a JSON object lacks it, to batches of new cells.
    fill: Callable[[Iterator[str | None]], Iterator[list[Addition]]]
    watch: Callable[[Addition], None]  # sees each row's, those of an interrupted run too


@dataclass(frozen=True)
class _Survey:
    rows: int
    width: int
    formulas: int
    lacking: int  # JSON objects with no text under the key
    first_lacking: int


def add_columns(
    columns: Columns,
    path: Path,
    column: str,
    output: Path | None,
    write: Callable[[str], None],
    monitor: Monitor,
    *,
    encoding: str = "utf-8",
    sheet: str | None = None,
) -> None:
    """With no `output`, the table streams through `write`."""
    _check_kinds(path, output)
    if output:
        check_writable(output)
    table = open_table(path, encoding, [column], sheet)
    at, digest = table.column(column), _digest(path)
    survey = _survey(table, at)  # a fault in the last row is better met before the slow work
    _report(survey, table, column, monitor)
    widener = Widener(table, survey.width, columns.names)
    with open_journal(_key(columns, digest, at, table, encoding)) as journal:
        if journal.rows:
            monitor.note(f"Going on after row {journal.rows:,} of {survey.rows:,}.")
        additions = _additions(columns, table, at, journal, survey.rows, monitor)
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
                        f"{path} changed while it was being read, so nothing was written.",
                        "Run the command again.",
                    )
        for addition in journal:
            columns.watch(addition)
    monitor.show(columns.task, survey.rows, survey.rows)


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
            "formulas. They are kept as they came; the new cells are safe."
        )


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _key(columns: Columns, digest: str, column: int, table: Table, encoding: str) -> str:
    """Everything that decides the new cells."""
    parts = [columns.names, columns.identity(), digest, column, table.sheet, table.header_line]
    parts += [table.dialect, encoding]
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def _is_record(table: Table, row: Row) -> bool:
    """A row of empty cells is one, and keeps the table square. An empty line is not."""
    return table.is_body(row) and bool(row.raw.strip(" \r\n") or row.filled)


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
    columns: Columns, table: Table, column: int, journal: Journal, total: int, monitor: Monitor
) -> Iterator[Addition]:
    yield from journal
    records = (row for row in table.rows() if _is_record(table, row))
    texts = (table.text(row, column) for row in islice(records, journal.rows, None))
    monitor.progress(columns.task, journal.rows, total)
    for additions in columns.fill(texts):
        journal.extend(additions)
        yield from additions
        monitor.progress(columns.task, journal.rows, total)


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
            f"A new cell has {error.object[error.start]!r}, which {encoding} cannot hold.",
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
