"""What a format's `prose(text)` yields: a `Block` for each run of prose, and a `Switch` for each
`skgtool off` or `skgtool on` comment.

The simplest block is `Block(((start, end),))`, with offsets into the text. It is split into
sentences later, and whatever lies outside every block is never changed.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import TYPE_CHECKING

from skgtool.text.sentences import Range, trimmed

if TYPE_CHECKING:
    from skgtool.documents.document import Edit

_LINE_END = re.compile(r"\r\n?|\n")
_SWITCH = re.compile(r"\W*+(?:(?:NOTE|comment)\W++)?skgtool[ :-]\s*+(on|off)\b", re.IGNORECASE)
_SPACE = re.compile(r"[ \t\r\n]++")
_LONGEST_READING = 300


class Misfit(Exception):
    """A rewrite would damage the document. The message completes "the rewrite ..."."""


class Role(Enum):
    """How a mark appears to a strategy, and where it goes in the rewrite."""

    KEPT = auto()  # reads as a word and must come back: code, maths, a citation
    SPELLING = auto()  # one character, such as &amp;
    OPENS = auto()  # unseen, and stays before its words
    CLOSES = auto()  # unseen, and stays after its words
    POINT = auto()  # unseen, and stays after the word before it
    BREAK = auto()  # reads as a space: a line's end, or what lies between two cues


@dataclass(frozen=True, slots=True)
class Mark:
    """A piece of inline markup in a block."""

    start: int
    end: int
    role: Role
    reading: str = ""  # what a strategy sees in its place
    name: str = ""  # an opening mark and its closing mark share one
    optional: bool = False  # may go when its words go: emphasis, a soft line end

    def shifted(self, by: int) -> "Mark":
        return replace(self, start=self.start + by, end=self.end + by)


def kept(text: str, start: int, end: int) -> Mark:
    """A mark for a span that must come back unchanged. A very long one reads as one symbol."""
    reading = " ".join(text[start:end].split()) if end - start <= _LONGEST_READING else "\ufffc"
    return Mark(start, end, Role.KEPT, reading)


class Syntax:
    """How a format writes prose. This one is plain text's, where every character is itself."""

    reads_as_written = True  # False if markup is hidden from strategies, or characters are escaped

    def escaped(self, character: str, before: str) -> str:
        """A new character as it is written, given the one before it."""
        return character

    def checked(self, source: str, output: str, markup: tuple[str, ...]) -> str:
        """The output, with any repair that the format needs. Raises `Misfit`."""
        return output

    def at_line_start(self, text: str) -> str:
        """The text, escaped if it would open a list or another block. Raises `Misfit`."""
        return text

    def opens_block(self, text: str) -> bool:
        try:
            return self.at_line_start(text) != text
        except Misfit:
            return True


PLAIN = Syntax()


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, heading or other run of prose.

    `lines` has the start and end of each line's prose in the document, without bullets, indents
    or line ends. Strategies read the lines joined by spaces.
    """

    lines: tuple[Range, ...]
    syntax: Syntax = PLAIN
    marks: tuple[Mark, ...] = ()  # in order, by their offsets in the joined lines
    whole: tuple[Range, ...] = ()  # where no sentence may end, in a block that reads as written
    stops: tuple[int, ...] = ()  # where a sentence must end, likewise
    is_title: bool = False  # one sentence, whatever it holds
    open_ended: bool = False  # its last sentence gains no full stop
    fixed: bool = False  # its sentences are never merged or left out
    is_target: bool = False  # a link points to its wording
    rules: tuple[Range, ...] = ()  # lines over and under it that must be as long as it is


@dataclass(frozen=True, slots=True)
class Switch:
    """A comment that says `skgtool on` or `skgtool off`."""

    start: int
    end: int
    on: bool


Found = Block | Switch


@dataclass(frozen=True)
class Unpacked:
    """The text of a file that is not itself text, and the way back."""

    text: str
    found: Sequence[Found]
    pack: Callable[[Sequence["Edit"]], bytes]


def switches(comment: str, start: int, end: int) -> list[Switch]:
    """A `Switch` if the comment says `skgtool on` or `skgtool off`, else an empty list."""
    found = _SWITCH.match(comment)
    return [Switch(start, end, found[1].lower() == "on")] if found else []


def line_ranges(text: str) -> list[Range]:
    """Every line, without its line end or the file's byte order mark."""
    lines = []
    start = int(text.startswith("\ufeff"))
    for found in _LINE_END.finditer(text):
        lines.append((start, found.start()))
        start = found.end()
    return [*lines, (start, len(text))]


def blanked(text: str, ranges: Iterable[Range]) -> str:
    """The text with spaces in these ranges, so that offsets and lines still hold."""
    parts, at = [], 0
    for start, end in sorted(ranges):
        start = max(start, at)
        parts += [text[at:start], re.sub(r"[^\r\n]", " ", text[start:end])]
        at = max(at, end)
    return "".join([*parts, text[at:]])


def marked_block(text: str, start: int, end: int, marks: Sequence[Mark], syntax: Syntax) -> Block:
    """A block from a stretch of the document and its marks there. Line ends become marks too."""
    first, last = trimmed(text, start, end)
    if marks:
        first, last = min(first, marks[0].start), max(last, marks[-1].end)
    own = (mark.shifted(-first) for mark in _with_line_ends(text, first, last, marks))
    return Block(((first, last),), syntax, tuple(own))


def _with_line_ends(text: str, at: int, end: int, marks: Sequence[Mark]) -> Iterator[Mark]:
    for mark in [*marks, None]:
        for space in _SPACE.finditer(text, at, mark.start if mark else end):
            if space[0].strip(" \t"):
                yield Mark(*space.span(), Role.BREAK, " ", optional=True)
        if mark:
            yield mark
            at = mark.end


class Collector:
    """Gathers blocks for a parser that reports text and inline markup in order."""

    def __init__(self, text: str, syntax: Syntax) -> None:
        self._text, self._syntax = text, syntax
        self._range: Range | None = None
        self._marks: list[Mark] = []
        self.found: list[Found] = []

    def text(self, start: int, end: int) -> None:
        self._range = (self._range[0] if self._range else start), end

    def mark(self, mark: Mark) -> None:
        self.text(mark.start, mark.end)
        self._marks.append(mark)

    def mark_with_space(self, mark: Mark) -> None:
        """A break takes in the space before it, and any break before that."""
        floor = (
            self._marks[-1].end if self._marks else self._range[0] if self._range else mark.start
        )
        start = floor + len(self._text[floor : mark.start].rstrip())
        if self._marks and start == floor and self._marks[-1].role is Role.BREAK:
            start = self._marks.pop().start
        self.mark(replace(mark, start=start))

    @property
    def is_mid_sentence(self) -> bool:
        start, end = self._range or (0, 0)
        return self._text[max(start, end - 200) : end].rstrip()[-1:] not in ".!?:"

    def end_block(self, **options: bool) -> None:
        if self._range and self._text[self._range[0] : self._range[1]].strip():
            block = marked_block(self._text, *self._range, self._marks, self._syntax)
            self.found.append(replace(block, **options))  # type: ignore[arg-type]
        self._range, self._marks = None, []
