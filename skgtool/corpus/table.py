"""One view of CSV, TSV, JSON and workbooks: named columns and a stream of rows."""

import re
import sys
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

from skgtool.corpus import delimited
from skgtool.corpus.delimited import Dialect, Row
from skgtool.corpus.header import find_header, name_key
from skgtool.corpus.json_lines import json_keys, json_rows
from skgtool.corpus.plain import opening
from skgtool.errors import SkgError

_NESTED = "Name a nested key as outer.inner."
_JSON = (".jsonl", ".ndjson", ".json")
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_DELIMITED = (".csv", ".tsv", ".tab")
_SAMPLE_ROWS = 200
_FENCE = re.compile(r"\s*+(?:`{3,}+|~{3,}+)\w*+\s*+")
_PUNCTUATION = re.compile(r"[,;] |\d,\d{3}\b")


@dataclass(frozen=True)
class Table:
    path: Path
    names: tuple[str, ...]  # empty where there is no header
    header_line: int  # 0 where the header is not a row
    dialect: Dialect | None  # of CSV and TSV
    all_rows: Callable[[], Iterator[Row]]  # with the title and the header
    sheet: str | None = None  # of a workbook
    fenced: tuple[range, ...] = ()  # the lines inside Markdown fences, if it was pasted with them

    @property
    def has_keys(self) -> bool:
        return bool(self.names) and not self.header_line

    def is_body(self, row: Row) -> bool:
        is_inside = not self.fenced or any(row.line in lines for lines in self.fenced)
        return row.line > self.header_line and is_inside and not _FENCE.fullmatch(row.raw)

    def rows(self) -> Iterator[Row]:
        """The rows under the header, empty ones too."""
        for row in self.all_rows():
            if not self.is_body(row):
                continue
            if self.dialect and self.names and "".join(row.cells[len(self.names) :]).strip():
                raise SkgError(
                    f"{self.path}, line {row.line}: the row has {len(row.cells)} cells "
                    f"and the header has {len(self.names)}.",
                    f"Put quotation marks around a cell that holds {self.dialect.separator!r}, "
                    "or name the extra column.",
                )
            yield row

    def sample(self) -> list[Row]:
        return list(islice((row for row in self.rows() if row.filled), _SAMPLE_ROWS))

    def column(self, name: str) -> int:
        """A column by name, or by number from 1."""
        found = [at for at, each in enumerate(self.names) if each == name] or [
            at for at, each in enumerate(self.names) if name_key(each) == name_key(name)
        ]
        if len(found) > 1 and not self.has_keys:
            raise SkgError(
                f"{self.path} has {len(found)} columns named {name!r}.",
                f"Give the number of one: {' or '.join(str(at + 1) for at in found)}.",
            )
        if found:
            return found[0]
        if name.isdecimal() and 0 < int(name) <= self.width():
            return int(name) - 1
        if not self.names:
            raise SkgError(
                f"{self.path} has no header with a column {name!r}.",
                "Add a header, or give the column's number, from 1.",
            )
        names = ", ".join(filter(None, map(str.strip, self.names)))
        nested = f" {_NESTED}" * self.has_keys
        raise SkgError(f"{self.path} has no column {name!r}.", f"Its columns are {names}.{nested}")

    def text(self, row: Row, column: int) -> str | None:
        """The cell's text, or None where a JSON object has no such key in any letter case."""
        if row.keys is None:
            return row.cell(column)
        name = name_key(self.names[column])
        alike = (at for at in row.keys if name_key(self.names[at]) == name)
        at = column if column in row.keys else next(alike, None)
        return None if at is None else row.cell(at)

    def lacking(self, rows: int, first_line: int, column: int) -> str:
        """The warning for rows whose `text` is None."""
        return (
            f"{self.path}: {rows:,} of the rows have no text under {self.names[column]!r}, "
            f"the first in line {first_line:,}. {_NESTED}"
        )

    def width(self) -> int:
        return len(self.names) or max((len(row.cells) for row in self.sample()), default=0)


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in _WORKBOOKS


def table_kind(path: Path) -> str | None:
    """What the file's name says that it is, if that is a table."""
    kinds = {"JSON": _JSON, "a workbook": _WORKBOOKS, "CSV or TSV": _DELIMITED}
    return next((kind for kind, suffixes in kinds.items() if path.suffix.lower() in suffixes), None)


def is_json(path: Path, encoding: str) -> bool:
    """Whether the file is JSON, by its suffix or, with none, by how it starts."""
    if path.suffix:
        return path.suffix.lower() in _JSON
    return re.match(r'\s*(?:\[\s*)?\{\s*"', opening(path, encoding)) is not None


def is_table(path: Path, encoding: str) -> bool:
    if path.is_dir():
        return False
    return table_kind(path) is not None or delimited.is_tab_separated(path, encoding)


def open_table(
    path: Path, encoding: str = "utf-8", wanted: Collection[str] = (), sheet: str | None = None
) -> Table:
    """Open a table of any kind. `wanted` column names help to tell the header from a title."""
    if is_json(path, encoding):
        keys = json_keys(path, encoding, wanted)
        table = Table(path, keys, 0, None, partial(json_rows, path, encoding, keys))
    elif is_workbook(path):
        from skgtool.corpus.workbooks import sheet_rows

        name, rows = sheet_rows(path, sheet)
        table = replace(_with_header(path, None, rows.__iter__, wanted), sheet=name)
    else:
        table = _delimited(path, encoding, delimited.find_dialect(path, encoding), wanted)
        is_lone = len(table.names) == 1 or _has_lone_heading(table, wanted)
        if is_lone or (set(wanted) == {"1"} and _is_one_column(table)):
            dialect = delimited.with_separator(path, encoding, delimited.NO_SEPARATOR)
            table = _delimited(path, encoding, dialect, wanted)
    if not any(row.filled for row in table.all_rows()):
        raise SkgError(f"{path} has no rows.")
    return table


def _has_lone_heading(table: Table, wanted: Collection[str]) -> bool:
    """Whether this is one column of prose, whose commas made its header look like a title."""
    keys = set(map(name_key, wanted))
    first = next((row.cells for row in table.all_rows() if row.filled), ())
    is_heading = len(first) == 1 and name_key(first[0]) in keys and not first[0].isdecimal()
    is_tabbed = table.dialect is not None and table.dialect.separator == "\t"
    return is_heading and not is_tabbed and keys.isdisjoint(map(name_key, table.names))


def _is_one_column(table: Table) -> bool:
    """Some rows have no separator, and in the others it is a comma of prose, with its space."""
    rows = [row for row in islice(table.all_rows(), _SAMPLE_ROWS) if row.filled]
    return any(len(row.cells) == 1 for row in rows) and all(
        len(row.cells) <= 1 + len(_PUNCTUATION.findall(row.raw)) for row in rows
    )


def _delimited(path: Path, encoding: str, dialect: Dialect, wanted: Collection[str]) -> Table:
    rows = partial(delimited.delimited_rows, path, encoding, dialect)
    return _with_header(path, dialect, rows, wanted)


def _with_header(
    path: Path, dialect: Dialect | None, rows: Callable[[], Iterator[Row]], wanted: Collection[str]
) -> Table:
    header = find_header(list(islice(rows(), _SAMPLE_ROWS)), wanted)
    names, line = (header.cells, header.line) if header else ((), 0)
    return Table(path, names, line, dialect, rows, fenced=_fenced(rows(), line))


def _fenced(rows: Iterator[Row], header_line: int) -> tuple[range, ...]:
    """Only a fence that opens above the header sets the rows apart from the text around them."""
    marks: list[int] = []
    for row in rows:
        if not marks and row.line > max(header_line, 1):
            break
        if _FENCE.fullmatch(row.raw):
            marks.append(row.line)
    return tuple(map(range, marks[::2], [*marks[1::2], sys.maxsize]))
