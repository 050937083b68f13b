"""Finding a table's header below any title, and comparing the names in it."""

import re
from collections.abc import Collection, Sequence
from itertools import takewhile
from statistics import median_high

from skgtool.corpus.delimited import Row
from skgtool.corpus.records import style_name

TEXT_NAMES = (
    *("text", "txt", "sentence", "comment text", "content", "utterance"),
    *("message", "review", "tweet", "body", "comment"),
)
LABEL_NAMES = ("style", "p tag", "label", "class", "sentiment", "tone", "category")
_SEARCHED_ROWS = 20
_TITLE_ROWS = 3
_NOT_A_NAME = re.compile(
    r"[.!?:]$|^[\d\W]{2,}$|\d{4}-\d\d|^(?i:i|we|you|he|she|it|they|this|that|so|very|too)[ '’]"
)


def name_key(name: str) -> str:
    """A column's name for comparing, blind to letter case, spaces, hyphens and underscores."""
    return " ".join(re.split(r"[\s_-]+", style_name(name))).strip()


def find_header(head: Sequence[Row], wanted: Collection[str] = ()) -> Row | None:
    """The row that names the columns. `wanted` are names that it is expected to have."""
    filled = [row for row in head if row.filled]
    usual_width = median_high([len(row.filled) for row in filled] or [0])
    width = max((len(row.cells) for row in filled), default=0)
    # A column's number is no name, unless the first row is all numbers, as pandas writes it.
    is_numbered = width > 1 and all(map(str.isdecimal, filled[0].filled))
    places = {name for name in wanted if name.isdecimal() and 0 < int(name) <= width}
    keys = {name_key(name) for name in wanted if is_numbered or name not in places}
    # Nothing tells a lone column's first row from a name, so it counts as text.
    may_be_named = not (places and width == 1)
    ranked = []
    for at, row in enumerate(head[:_SEARCHED_ROWS]):
        names = {name_key(cell) for cell in row.filled}
        has_wanted = bool(keys) and keys <= names
        is_known = not names.isdisjoint(TEXT_NAMES)
        is_plausible = is_known or (may_be_named and _holds_names(row))
        is_plausible = is_plausible and len(names) >= min(usual_width, 2)
        if has_wanted or (names and is_plausible and _is_title(head[:at], row)):
            is_wide = len(row.filled) >= usual_width
            is_terse = not any(" " in name for name in names)
            is_tight = ", " not in row.raw  # the comma of a title has a space after it
            ranked.append(((has_wanted, is_wide, is_known, is_terse, is_tight), row))
    return max(ranked, key=lambda each: each[0])[1] if ranked else None


def _holds_names(row: Row) -> bool:
    cells = [cell.strip() for cell in row.filled]
    odd = sum(len(cell.split()) > 3 or bool(_NOT_A_NAME.search(cell)) for cell in cells)
    # A wide header may have one long name, but it has no number.
    return not any(map(str.isdecimal, cells)) and odd <= (len(cells) > 3)


def _is_title(above: Sequence[Row], header: Row) -> bool:
    """A title is narrower than the header, or set off from it by an empty row."""
    touching = takewhile(lambda row: row.filled, reversed(above))
    narrower = all(len(row.filled) < len(header.filled) for row in touching)
    return narrower and sum(len(row.filled) >= len(header.filled) for row in above) <= _TITLE_ROWS
