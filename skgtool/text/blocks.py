"""A run of prose in a document, before it is split into sentences."""

import re
from dataclasses import dataclass
from typing import Literal

from skgtool.text.sentences import Range

Place = Literal["line", "plain", "paragraph", "heading", "cell"]

_LINE_END = re.compile(r"\r\n?|\n")


@dataclass(frozen=True, slots=True)
class Block:
    """`lines` hold the prose without prefixes and line ends. It reads as them joined by spaces."""

    place: Place
    lines: tuple[Range, ...]
    hard_breaks: frozenset[int] = frozenset()  # the lines, by index, that end a sentence


def line_ranges(text: str) -> list[Range]:
    """Every line, without its line end or the file's byte order mark."""
    lines = []
    start = int(text.startswith("\ufeff"))
    for found in _LINE_END.finditer(text):
        lines.append((start, found.start()))
        start = found.end()
    return [*lines, (start, len(text))]
