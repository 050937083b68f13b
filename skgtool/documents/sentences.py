"""The sentences of a block, and how another text is written in the place of one."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise

from skgtool.documents.alignment import Reading, partners, with_markup
from skgtool.documents.blocks import Block, Mark, Misfit, Role
from skgtool.documents.wrapping import rewrap
from skgtool.text.limits import LONGEST_PART
from skgtool.text.protected import literal_spans
from skgtool.text.quotations import quoted_ranges, quoted_words
from skgtool.text.sentences import Range, sentence_ranges, trimmed

_LETTER = re.compile(r"[^\W\d_]")
_NOT_IN_ANCHOR = re.compile(r"[^\w -]")


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str  # as it reads: on one line, and without the markup that a reader would not see
    lines: tuple[Range, ...]  # where it stands in the document
    protected: tuple[str, ...] = ()  # markup in `text` that must come back, each time it occurs
    paragraph: int | None = None  # its block's number; None for a line that is taken alone
    stands_alone: bool = False  # it cannot be merged with a neighbour or left out
    open_ended: bool = False  # it must gain no full stop
    opens_line: bool = True
    space: Range = (0, 0)  # how many characters part it from the text before and after it
    block: Block = field(default=Block(()), repr=False, compare=False)
    source: str = field(default="", repr=False)  # as written, where that is not how it reads
    marks: tuple[Mark, ...] = field(default=(), repr=False)  # by their offsets in `source`

    @property
    def start(self) -> int:
        return self.lines[0][0]

    @property
    def end(self) -> int:
        return self.lines[-1][1]

    def offset(self, at: int) -> int:
        """Where a character of `text` stands in the document."""
        places = Reading.of(self.source, self.marks).places
        if passed := bisect_right(places, at, key=lambda place: place[1]):
            at += self.marks[passed - 1].end - places[passed - 1][1]
        for start, end in self.lines:
            if at <= end - start:
                return start + at
            at -= end - start + 1
        return self.end

    def misfit(self, output: str) -> str | None:
        """Why `output` cannot stand here, to follow "the rewrite"."""
        try:
            self.written(output)
        except Misfit as error:
            return str(error)
        return None

    def written(self, output: str) -> str:
        """`output` with this sentence's markup, on one line. Raises `Misfit`."""
        source, syntax = self.source or self.text, self.block.syntax
        if output == self.text:
            return source
        output = " ".join(filter(None, map(str.strip, output.splitlines())))
        if not output and self.paragraph is not None:
            raise Misfit("is empty")
        if self.block.is_target and _anchor(output) != _anchor(self.text):
            raise Misfit("would break a link to this heading")
        if not syntax.reads_as_written:
            output = output if "  " in self.text else re.sub("  +", " ", output)
            output = with_markup(source, self.marks, output, syntax)
        output = syntax.checked(source, output, self.protected)
        keeps_opening = output.split()[:1] == source.split()[:1] and syntax.opens_block(source)
        return syntax.at_line_start(output) if self.opens_line and not keeps_opening else output

    def laid_out(self, document: str, output: str) -> str:
        """`written`, and spread over this sentence's lines."""
        old = [document[start:end] for start, end in self.lines]
        new = rewrap(self.written(output), old, self.protected)
        gaps = ["", *(document[end:start] for (_, end), (start, _) in pairwise(self.lines))]
        return "".join(gap + line for gap, line in zip(gaps, new, strict=False))


def _anchor(heading: str) -> str:
    return _NOT_IN_ANCHOR.sub("", heading.lower())


def sentences_of(document: str, block: Block, number: int) -> Iterator[Sentence]:
    layout = _Layout(document, block)
    text, kept = layout.reading.text, layout.kept
    quotations = quoted_ranges(_filled(text, kept, "x"))  # those in code are not the prose's
    ranges = sentence_ranges(text, [*kept, *quotations, *block.whole], block.stops)
    if block.is_title and len(text) <= LONGEST_PART:
        ranges = iter([trimmed(text, 0, len(text))])
    for start, end in ranges:
        own, quoted = _among(kept, start, end), _among(quotations, start, end)
        if _is_prose(text, start, end, [*own, *quoted]):
            yield layout.sentence(start, end, tuple(text[a:b] for a, b in own), number)


def _filled(text: str, ranges: list[Range], filler: str) -> str:
    around = pairwise([(0, 0), *ranges, (len(text), len(text))])
    return "".join(
        text[after:start] + filler * (end - start) for (_, after), (start, end) in around
    )


def _among(ranges: list[Range], start: int, end: int) -> list[Range]:
    return ranges[bisect_right(ranges, start, key=lambda r: r[1]) : bisect_left(ranges, (end, 0))]


def _is_prose(text: str, start: int, end: int, kept: list[Range]) -> bool:
    """Whether there is a word to rewrite, and nothing kept that reaches outside."""
    if any(first < start or last > end for first, last in kept):
        return False
    bare = _without(text, start, end, kept)
    literals = [(span.start, span.end) for span in literal_spans(bare)]
    return _LETTER.search(_without(bare, 0, len(bare), literals)) is not None


def _without(text: str, start: int, end: int, ranges: list[Range]) -> str:
    parts = []
    for first, last in sorted(ranges):
        parts.append(text[start:first])
        start = max(start, last)
    return " ".join([*parts, text[start:end]])


class _Layout:
    """A block three ways: as it reads, as its joined lines are written, and in the document."""

    def __init__(self, document: str, block: Block) -> None:
        self._block, self._marks = block, block.marks
        self._written = " ".join(document[start:end] for start, end in block.lines)
        self._offsets = list(accumulate((end - start + 1 for start, end in block.lines), initial=0))
        self._closings = partners(block.marks)
        self._openings = {last: first for first, last in self._closings.items()}
        self.reading = Reading.of(self._written, block.marks)
        places = zip(block.marks, self.reading.places, strict=True)
        self.kept = [place for mark, place in places if mark.role is Role.KEPT]

    def sentence(self, start: int, end: int, protected: tuple[str, ...], number: int) -> Sentence:
        block, places, text = self._block, self.reading.places, self.reading.text[start:end]
        first = bisect_right(places, start, key=lambda place: place[1])
        last = bisect_left(places, end, key=lambda place: place[0])
        opening, closing = self._offset(start, first), self._offset(end, last)
        # Unseen markup at an edge belongs to the sentence only if its partner is inside.
        inner = range(first, last)
        outer_first = min((self._openings.get(at, first) for at in inner), default=first)
        outer_last = max((self._closings.get(at, 0) + 1 for at in inner), default=last)
        while first > outer_first and places[first - 1] == (start, start):
            first, opening = first - 1, self._marks[first - 1].start
        while last < outer_last and places[last] == (end, end):
            last, closing = last + 1, self._marks[last].end
        marks = self._marks[first:last]
        space = self._space(opening, closing, first, last)
        is_hemmed_in = space == (0, 0) and end - start < len(self.reading.text)
        is_tied = is_hemmed_in or any(map(_is_tied, marks))
        return Sentence(
            text,
            self._lines(opening, closing),
            protected,
            number,
            stands_alone=block.fixed or is_tied or bool(quoted_words(text)),
            open_ended=block.open_ended and end >= self._last_letter,
            opens_line=opening == self._offsets[bisect_right(self._offsets, opening) - 1],
            space=space,
            block=block,
            source="" if block.syntax.reads_as_written else self._written[opening:closing],
            marks=()
            if block.syntax.reads_as_written
            else tuple(m.shifted(-opening) for m in marks),
        )

    @cached_property
    def _last_letter(self) -> int:
        text = _filled(self.reading.text, self.kept, " ")
        return next((at for at in range(len(text), 0, -1) if text[at - 1].isalpha()), 0)

    def _offset(self, at: int, marks_before: int) -> int:
        """From the reading to the joined lines."""
        if not marks_before:
            return at
        return self._marks[marks_before - 1].end + at - self.reading.places[marks_before - 1][1]

    def _space(self, start: int, end: int, first: int, last: int) -> Range:
        """The length in the document of the space on each side, with line ends and prefixes."""
        left = [m.end for m in self._marks[max(0, first - 2) : first] if not _is_line_end(m)]
        right = [m.start for m in self._marks[last : last + 2] if not _is_line_end(m)]
        before, after = start, end
        while before > max(left, default=0) and self._written[before - 1].isspace():
            before -= 1
        while after < min(right, default=len(self._written)) and self._written[after].isspace():
            after += 1
        return self._placed(start) - self._placed(before), self._placed(after) - self._placed(end)

    def _placed(self, at: int) -> int:
        line = bisect_right(self._offsets, at) - 1
        return self._block.lines[line][0] + at - self._offsets[line]

    def _lines(self, start: int, end: int) -> tuple[Range, ...]:
        ranges = []
        for at in range(bisect_right(self._offsets, start) - 1, bisect_left(self._offsets, end)):
            first, last = self._block.lines[at]
            shift = first - self._offsets[at]
            ranges.append((max(first, start + shift), min(last, end + shift)))
        return tuple(ranges)


def _is_line_end(mark: Mark) -> bool:
    return mark.role is Role.BREAK and mark.optional


def _is_tied(mark: Mark) -> bool:
    """Whether it is markup that a strategy does not see, and that must not be lost."""
    return mark.role not in (Role.KEPT, Role.SPELLING) and not _is_line_end(mark)
