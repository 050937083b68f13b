"""Finding a table's header below any title, and comparing the names in it."""

import re
from collections.abc import Collection, Sequence
from itertools import takewhile

from skgtool.corpus.delimited import Row
from skgtool.corpus.records import style_name

TEXT_NAMES = (
    *("text", "txt", "sentence", "comment text", "content", "utterance"),
    *("message", "review", "tweet", "body", "comment"),
)
LABEL_NAMES = ("style", "p tag", "label", "class", "sentiment", "tone", "category")
_SEARCHED_ROWS = 20
_NOT_A_NAME = re.compile(r"[.!?:]$|\d{4}|^[\d\W]{2,}$")


def name_key(name: str) -> str:
    """Letter case, spaces, hyphens and underscores do not tell names apart."""
    return " ".join(re.split(r"[\s_-]+", style_name(name))).strip()


def find_header(head: Sequence[Row], wanted: Collection[str] = ()) -> Row | None:
    """The row that names the columns. `wanted` are names that it is expected to have."""
    keys = {name_key(name) for name in wanted}
    rows = head[:_SEARCHED_ROWS]
    width = sorted(len(row.filled) for row in head if row.filled)
    usual = width[len(width) // 2] if width else 0

    def named(row: Row) -> int:
        return len(keys & {name_key(cell) for cell in row.filled})

    def rank(row: Row) -> tuple[bool, int, bool, bool]:
        names = {name_key(cell) for cell in row.filled}
        known = not names.isdisjoint(TEXT_NAMES)
        return len(row.filled) >= usual, named(row), known, not any(" " in n for n in names)

    candidates = [
        row
        for at, row in enumerate(rows)
        if row.filled
        and (named(row) or _holds_names(row) or rank(row)[2])
        and (named(row) == len(keys) > 0 or _is_title(rows[:at], row))
    ]
    best = max(candidates, key=rank, default=None)
    return best if best and (named(best) or len(best.filled) >= min(usual, 2)) else None


def _holds_names(row: Row) -> bool:
    names = [len(c.split()) <= 3 and not _NOT_A_NAME.search(c.strip()) for c in row.filled]
    return all(names) or sum(names) >= max(3, len(names) - 1) > 0 == _numbers(row)


def _numbers(row: Row) -> int:
    return sum(cell.strip().isdigit() for cell in row.cells)


def _is_title(above: Sequence[Row], header: Row) -> bool:
    """A title is narrower than the header, or set off from it by an empty row."""
    touching = takewhile(lambda row: row.filled, reversed(above))
    narrower = all(len(row.filled) < len(header.filled) for row in touching)
    return narrower and sum(len(row.filled) >= len(header.filled) for row in above) <= 3
