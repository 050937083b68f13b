"""Adds cells to each row of a table, and keeps the row's own characters."""

import json
from collections.abc import Sequence
from itertools import count

from skgtool.corpus.delimited import NO_SEPARATOR, Row
from skgtool.corpus.header import name_key
from skgtool.corpus.table import Table
from skgtool.text.cells import as_text

DIGITS = 4  # of a score. All have as many, so that they sort as text too.
Value = str | float | list[str] | None
Addition = dict[str, Value]  # a row's new values, by the names of their columns


class Widener:
    def __init__(self, table: Table, width: int, names: Sequence[str]) -> None:
        """`width` is the number of cells in the longest row: the new columns come after it."""
        self._table = table
        self._width = width
        self._keys = names
        taken = {name_key(name) for name in table.names}
        # A later pair is numbered alone: a table's own `score` does not rename `rewrite`.
        pairs = (names[at : at + 2] for at in range(0, len(names), 2))
        self.names = [name for pair in pairs for name in _free(pair, taken)]

    def cells(self, row: Row, addition: Addition | None) -> Sequence[str | float]:
        """The row's new cells."""
        if row.line == self._table.header_line:
            return self.names
        return [_cell(addition.get(key)) for key in self._keys] if addition else []

    def padded(self, row: Row) -> list[str]:
        return [*row.cells, *[""] * (self._width - len(row.cells))]

    def widen(self, row: Row, addition: Addition | None) -> str:
        """The row's new text. Titles and empty lines have no addition, and stay as they are."""
        if self._table.dialect and (cells := self.cells(row, addition)):
            return self._with_cells(row, cells)
        if addition is None:
            return row.raw
        values = dict(zip(self.names, map(addition.get, self._keys), strict=True))
        members = json.dumps(values, ensure_ascii=False).removeprefix("{")
        body, _, end = row.raw.rpartition("}")
        own = body.rstrip()
        comma = "" if own.endswith("{") else ", "
        return f"{own}{comma}{members[:-1]}{body[len(own) :]}}}{end}"

    def _with_cells(self, row: Row, values: Sequence[str | float]) -> str:
        assert self._table.dialect
        separator, quoted = self._table.dialect.separator, self._table.dialect.quoted
        body = row.raw.rstrip("\r\n")
        end = row.raw[len(body) :]
        if separator == NO_SEPARATOR:  # one column, whose commas were text until now
            separator, quoted = "," if self._table.path.suffix.lower() == ".csv" else "\t", True
            body = _quoted(row.cell(0), separator)
        padding = [""] * (self._width - len(row.cells))
        cells = [each if isinstance(each, str) else f"{each:.{DIGITS}f}" for each in values]
        added = [_quoted(as_text(cell), separator) if quoted else _bare(cell) for cell in cells]
        return separator.join([body, *padding, *added]) + end


def _free(names: Sequence[str], taken: set[str]) -> list[str]:
    numbered = ([f"{name}_{n}" if n > 1 else name for name in names] for n in count(1))
    return next(each for each in numbered if taken.isdisjoint(map(name_key, each)))


def _cell(value: Value) -> str | float:
    return " ".join(value) if isinstance(value, list) else "" if value is None else value


def _quoted(cell: str, separator: str) -> str:
    # A spreadsheet may be set to split at any of these.
    needs_quotes = any(mark in cell for mark in f'{separator},;\t"\r\n')
    return '"' + cell.replace('"', '""') + '"' if needs_quotes else cell


def _bare(cell: str) -> str:
    cell = " ".join(cell.replace("\t", " ").splitlines())
    # A spreadsheet takes the quotation marks off a cell, even in a file that has no quoting.
    unquoted = cell.lstrip('" ')
    return cell if as_text(unquoted) == unquoted and as_text(cell) == cell else f"'{cell}"
