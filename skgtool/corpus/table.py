"""One view of CSV, TSV, JSON Lines and workbooks: named columns and a stream of rows."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from skgtool.corpus import delimited
from skgtool.corpus.delimited import Dialect, Row
from skgtool.corpus.header import find_header, name_key
from skgtool.corpus.json_lines import json_keys, json_rows
from skgtool.errors import SkgError

_JSON = (".jsonl", ".ndjson", ".json")
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_DELIMITED = (".csv", ".tsv", ".tab")
_SAMPLE_ROWS = 200


@dataclass(frozen=True)
class Table:
    path: Path
    names: tuple[str, ...]  # empty where there is no header
    header_line: int  # 0 where the header is not a row
    dialect: Dialect | None  # of CSV and TSV
    all_rows: Callable[[], Iterator[Row]]  # with the title and the header

    def rows(self) -> Iterator[Row]:
        """The rows under the header, empty ones too."""
        for row in self.all_rows():
            if row.line <= self.header_line:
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
        if len(found) > 1:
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
        raise SkgError(f"{self.path} has no column {name!r}.", f"Its columns are {names}.")

    def width(self) -> int:
        return len(self.names) or max((len(row.cells) for row in self.sample()), default=0)


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in _WORKBOOKS


def is_table(path: Path, encoding: str) -> bool:
    if path.is_dir():
        return False
    known = path.suffix.lower() in _JSON + _WORKBOOKS + _DELIMITED
    return known or delimited.is_tab_separated(path, encoding)


def open_table(
    path: Path, encoding: str = "utf-8", wanted: Collection[str] = (), sheet: str | None = None
) -> Table:
    """`wanted` are names that help to tell the header from a title."""
    if path.suffix.lower() in _JSON:
        keys = json_keys(path, encoding)
        table = Table(path, keys, 0, None, partial(json_rows, path, encoding, keys))
    elif is_workbook(path):
        from skgtool.corpus.workbooks import sheet_rows

        table = _with_header(path, None, sheet_rows(path, sheet).__iter__, wanted)
    else:
        table = _delimited(path, encoding, delimited.find_dialect(path, encoding), wanted)
        if len(table.names) == 1:  # then a comma is text
            dialect = delimited.with_separator(path, encoding, delimited.NO_SEPARATOR)
            table = _delimited(path, encoding, dialect, wanted)
    if not any(row.filled for row in table.all_rows()):
        raise SkgError(f"{path} has no rows.")
    return table


def _delimited(path: Path, encoding: str, dialect: Dialect, wanted: Collection[str]) -> Table:
    rows = partial(delimited.delimited_rows, path, encoding, dialect)
    return _with_header(path, dialect, rows, wanted)


def _with_header(
    path: Path, dialect: Dialect | None, rows: Callable[[], Iterator[Row]], wanted: Collection[str]
) -> Table:
    header = find_header(list(islice(rows(), _SAMPLE_ROWS)), wanted)
    names, line = (header.cells, header.line) if header else ((), 0)
    return Table(path, names, line, dialect, rows)
