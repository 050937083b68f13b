"""CSV and TSV: the dialect, and rows that remember their exact text."""

import csv
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from skgtool.corpus.plain import check_row, read_lines
from skgtool.errors import SkgError
from skgtool.text.limits import MAX_ROW

NO_SEPARATOR = "\0"  # for a table of one column: text never holds it
_SAMPLE_LINES = 60
_SAMPLE_CHARACTERS = 20_000


@dataclass(frozen=True, slots=True)
class Row:
    line: int  # where it starts
    cells: tuple[str, ...]
    raw: str = ""  # as it stands in the file, with its line end
    keys: tuple[int, ...] | None = None  # the columns for which a JSON object has a value

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Dialect:
    separator: str
    quoted: bool = True


class _BrokenQuote(SkgError):
    def __init__(self, path: Path, line: int) -> None:
        super().__init__(
            f"{path}, line {line}: a quoted cell does not end where it should.",
            'Put the whole cell in quotation marks, and write each " inside it as "".',
        )


def is_tab_separated(path: Path, encoding: str) -> bool:
    """Whether most of the file's first lines have a tab between words."""
    lines = [line.strip() for line in islice(read_lines(path, encoding), _SAMPLE_LINES)]
    return 2 * sum("\t" in line for line in lines) > sum(map(bool, lines))


def find_dialect(path: Path, encoding: str) -> Dialect:
    import clevercsv

    sample = "".join(islice(read_lines(path, encoding), _SAMPLE_LINES))[:_SAMPLE_CHARACTERS]
    if path.suffix.lower() != ".csv" and "\t" in sample:
        separator = "\t"
    else:
        candidates = _on_most_lines(sample)
        with warnings.catch_warnings(action="ignore"):
            found = clevercsv.Detector().detect(sample, delimiters=candidates)
        separator = (found and found.delimiter) or candidates[0]
    return with_separator(path, encoding, separator)


def _on_most_lines(sample: str) -> list[str]:
    """The separators that occur on the most lines. Commas in prose would mislead the detector."""
    rows = re.sub('"[^"]*"', "", sample).splitlines()
    counts = {mark: sum(mark in row for row in rows) for mark in ",;\t|"}
    return [mark for mark, count in counts.items() if count == max(counts.values())]


def with_separator(path: Path, encoding: str, separator: str) -> Dialect:
    may_be_bare = separator in ("\t", NO_SEPARATOR)
    return Dialect(separator, not may_be_bare or _uses_quotes(path, encoding, separator))


def delimited_rows(path: Path, encoding: str, dialect: Dialect) -> Iterator[Row]:
    taken: list[str] = []
    size, line = 0, 1

    def lines() -> Iterator[str]:
        nonlocal size
        for text in read_lines(path, encoding):
            taken.append(text)
            size += len(text)
            if size > MAX_ROW:
                check_row("".join(taken).rstrip("\r\n"), f"{path}, line {line}")
            yield text

    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW))
    reader = csv.reader(
        lines(),
        delimiter=dialect.separator,
        quoting=csv.QUOTE_MINIMAL if dialect.quoted else csv.QUOTE_NONE,
        skipinitialspace=dialect.separator in ",;|",
        strict=True,
    )
    try:
        for cells in reader:
            yield Row(line, tuple(cells), "".join(taken))
            size, line = 0, line + len(taken)
            taken.clear()
    except csv.Error:
        raise _BrokenQuote(path, line) from None


def _uses_quotes(path: Path, encoding: str, separator: str) -> bool:
    """Whether the file has CSV quoting. In a TSV without it, one stray quote would swallow rows."""
    needed = wrapped = bare = False
    width = 0
    try:
        for row in delimited_rows(path, encoding, Dialect(separator)):
            for cell in row.cells if '"' in row.raw else ():
                spans_lines = "\n" in cell or "\r" in cell
                if separator in cell and (spans_lines or len(row.cells) < width):
                    if not needed:
                        return False
                elif '"' + cell.replace('"', '""') + '"' in row.raw and cell:
                    wrapped = True
                    needed = needed or spans_lines or '"' in cell or separator in cell
                else:
                    bare = bare or '"' in cell
            width = len(row.cells) or width
    except SkgError:
        if needed:
            raise
        return False  # a fault that quoting did not cause is met again when the rows are read
    return needed or (wrapped and not bare)
