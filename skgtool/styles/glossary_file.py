"""A table with the columns avoid and use, as a glossary."""

import os
from collections.abc import Iterator
from pathlib import Path

from skgtool.corpus.header import name_key
from skgtool.corpus.records import clean, is_spreadsheet_error
from skgtool.corpus.table import Table, open_table
from skgtool.errors import SkgError
from skgtool.files import expanded, rereadable
from skgtool.styles.terms import Term

_COLUMNS = ("avoid", "use")


def read_glossary(path: str | os.PathLike[str], encoding: str = "utf-8") -> tuple[Term, ...]:
    """CSV, TSV, JSON or a workbook. Other columns, such as notes, are passed over."""
    terms: dict[str, tuple[int, Term]] = {}
    with rereadable(expanded(path)) as file:
        for line, term in _rows(open_table(file, encoding, _COLUMNS), file):
            first, known = terms.setdefault(term.key, (line, term))
            if known.use != term.use:
                raise SkgError(
                    f"{file}: lines {first} and {line} disagree about {term.avoid or term.use!r}.",
                    "Keep one of them.",
                )
        if not terms:
            raise SkgError(f"{file} has no terms.", "Add a row under its header.")
    return tuple(term for _, term in terms.values())


def _rows(table: Table, path: Path) -> Iterator[tuple[int, Term]]:
    # Without their names, nothing tells which of two columns is the one to avoid.
    if not set(_COLUMNS) <= set(map(name_key, table.names)):
        raise SkgError(
            f"{path} has no header with the columns avoid and use.",
            "Make its first row: avoid,use",
        )
    columns = [table.column(name) for name in _COLUMNS]
    for row in table.rows():
        cells = [clean(table.text(row, at) or "") for at in columns]
        try:
            if cell := next(filter(is_spreadsheet_error, cells), None):
                raise SkgError(f"{cell} is a spreadsheet's error, not a term.", "Correct the cell.")
            if any(cells) and tuple(map(name_key, cells)) != _COLUMNS:
                yield row.line, Term(*cells)
        except SkgError as error:
            raise SkgError(f"{path}, line {row.line}: {error.cause}", error.remedy) from None
