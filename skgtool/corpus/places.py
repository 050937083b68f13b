"""From an offset in a passage's text to the line and the column that an editor shows."""

import json
from collections.abc import Callable
from typing import NamedTuple

from skgtool.corpus.delimited import Row
from skgtool.corpus.plain import BOM
from skgtool.documents.blocks import line_ranges
from skgtool.documents.document import Document
from skgtool.documents.sentences import Sentence

_IN_CSV: list[Callable[[str], str]] = [lambda text: text.replace('"', '""'), str]
_IN_JSON: list[Callable[[str], str]] = [
    lambda text: json.dumps(text, ensure_ascii=False)[1:-1],
    lambda text: json.dumps(text)[1:-1],
    lambda text: json.dumps(text)[1:-1].replace("/", r"\/"),
]


class Place(NamedTuple):
    """Both from 1. The column counts characters."""

    line: int
    column: int


def in_document(document: Document, sentence: Sentence, at: int) -> Place:
    line, column = document.position(sentence.offset(at))
    return Place(line + 1, column + 1 - (not line and document.text.startswith(BOM)))


def in_line(number: int, line: str, at: int) -> Place:
    return Place(number, _indent(line) + at + 1)


def in_row(row: Row, before: int, column: int, cell: str, at: int) -> Place:
    """`before` characters precede the row on its line. A workbook has only the cell's place."""
    if not row.raw:
        return Place(row.line, column + 1)
    is_json = row.keys is not None
    opening = max(0, row.raw.find("{")) if is_json else 0
    start = opening
    for earlier in () if is_json else row.cells[:column]:
        start = _found(row.raw, start, earlier, len(earlier), _IN_CSV, "") + 1
    spellings, quote = (_IN_JSON, '"') if is_json else (_IN_CSV, "")
    offset = _found(row.raw, start, cell, _indent(cell) + at, spellings, quote)
    starts = [first for first, _ in line_ranges(row.raw) if first <= offset]
    line = row.line + sum(first > opening for first in starts)
    return Place(line, offset - starts[-1] + (0 if starts[-1] else before) + 1)


def _found(
    raw: str, start: int, cell: str, at: int, spellings: list[Callable[[str], str]], quote: str
) -> int:
    """Where the cell's character `at` is written, or `start` if the cell is spelt another way."""
    ways = ((raw.find(quote + spelt(cell) + quote, start), spelt) for spelt in spellings)
    offsets = (first + len(quote + spelt(cell[:at])) for first, spelt in ways if first >= 0)
    return next(offsets, start)


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())
