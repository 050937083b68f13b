"""What every kind of file is read into, and the options that steer the reading."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from skgtool.errors import SkgError

Pair = tuple[str, str]
_SPREADSHEET_ERROR = re.compile(
    r"#N/A|#NAME\?|#ERROR!|#(?:NULL|DIV/0|VALUE|REF|NUM|SPILL|CALC|FIELD|BLOCKED)!|Err:5\d\d"
)


@dataclass(frozen=True)
class ReadOptions:
    styles: Pair | None = None  # picks two styles by name, or names them
    paired: bool = False  # text files are aligned line by line
    encoding: str = "utf-8"
    columns: Pair | None = None  # each style's column; several with commas
    text_column: str | None = None
    label_column: str | None = None
    labels: Pair | None = None  # each style's label; several with commas
    where: tuple[Pair, ...] = ()  # (column, value) that a row must have
    sheet: str | None = None

    def __post_init__(self) -> None:
        if self.styles:
            first, second = (style_name(style) for style in self.styles)
            if not (first and second) or first == second:
                raise SkgError("The two styles need two different names.", "Check --styles.")
            object.__setattr__(self, "styles", (first, second))
        if self.columns and (self.text_column or self.label_column or self.labels):
            raise SkgError(
                "--columns is for a table of pairs.",
                "Leave it out when you pass --text-column, --label-column or --labels.",
            )


@dataclass(frozen=True, slots=True)
class Record:
    """One row: its texts in each style, or why it is left out."""

    first: tuple[str, ...] = ()
    second: tuple[str, ...] = ()
    paired: bool = False
    skipped: str = ""


EMPTY = Record(skipped="empty")


@dataclass(frozen=True)
class Records:
    """The rows of some files. They can be iterated once."""

    styles: Pair
    rows: Iterator[Record]


def clean(text: str) -> str:
    """The text in NFC, with single spaces and no byte order mark."""
    return unicodedata.normalize("NFC", " ".join(text.replace("\ufeff", "").split()))


def is_spreadsheet_error(cell: str) -> bool:
    return bool(_SPREADSHEET_ERROR.fullmatch(cell.strip()))


def straightened(text: str) -> str:
    return text.replace("’", "'").replace("‘", "'")


def style_name(text: str) -> str:
    return clean(text).lower()


def texts(cells: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(clean, cells)))


def pair(first: Iterable[str], second: Iterable[str]) -> Record:
    record = Record(texts(first), texts(second), paired=True)
    return record if record.first or record.second else EMPTY


def single(side: int, text: str) -> Record:
    if not (found := texts([text])):
        return EMPTY
    return Record(second=found) if side else Record(first=found)


def is_reversed(found: Pair, wanted: Pair | None) -> bool:
    """Whether a file's style names show that it has the wanted styles in the other order."""
    return wanted is not None and (found[0] == wanted[1] or found[1] == wanted[0])
