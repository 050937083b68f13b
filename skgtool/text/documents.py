"""A document as the sentences of its prose, and the way back to the same bytes."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from skgtool.text.blocks import Block, Place, line_ranges
from skgtool.text.escaping import as_prose, at_line_start
from skgtool.text.limits import check_document, check_sentence
from skgtool.text.markdown import parse_markdown
from skgtool.text.markup import Markup, find_markup
from skgtool.text.plain import plain_blocks
from skgtool.text.protected import literal_spans
from skgtool.text.sentences import Range, sentence_ranges, trimmed
from skgtool.text.wrapping import rewrap

_LETTER = re.compile(r"[^\W\d_]")


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str  # on one line, whatever its wrapping
    lines: tuple[Range, ...]  # where it stands in the document
    place: Place
    protected: tuple[str, ...] = ()  # markup that must come back, once for each time it occurs
    opens_line: bool = True
    paragraph: int | None = None  # its block's number; None if it stands alone
    space: Range = (0, 0)  # how many characters part it from the text before and after it

    @property
    def start(self) -> int:
        return self.lines[0][0]

    @property
    def end(self) -> int:
        return self.lines[-1][1]

    def fitted(self, output: str) -> str | None:
        """`output` as it can stand here, or None if it would damage the document."""
        output = " ".join(filter(None, map(str.strip, output.splitlines())))
        if self.place == "line":
            return output
        if self.place == "plain" or not output:
            return output or None
        return as_prose(self.text, output, self.protected, self.place)


@dataclass(frozen=True)
class Document:
    text: str
    sentences: tuple[Sentence, ...]

    def join(self, outputs: Sequence[str | None]) -> str:
        """The document with an output for each sentence, or None to drop it.

        An output that does not fit is not used.
        """
        changes = [(start, end, "") for start, end in self._removals(outputs)]
        for sentence, output in zip(self.sentences, outputs, strict=True):
            fitted = None if output is None or output == sentence.text else sentence.fitted(output)
            if fitted is not None:
                changes.append((sentence.start, sentence.end, self._laid_out(sentence, fitted)))
        parts = []
        at = 0
        for start, end, new in sorted(changes):
            parts += [self.text[at:start], new]
            at = end
        return "".join([*parts, self.text[at:]])

    def _removals(self, outputs: Sequence[str | None]) -> Iterator[Range]:
        """Each run of dropped sentences, with the space on one side of it."""
        runs: list[list[Sentence]] = []
        for sentence, output in zip(self.sentences, outputs, strict=True):
            if output is None:
                if runs and runs[-1][-1].end + runs[-1][-1].space[1] == sentence.start:
                    runs[-1].append(sentence)
                else:
                    runs.append([sentence])
        for run in runs:
            start, end, before, after = run[0].start, run[-1].end, run[0].space[0], run[-1].space[1]
            goes_on = after and not self.text[end : end + after].strip(" \t")
            yield (start, end + after) if goes_on or not before else (start - before, end)

    def _laid_out(self, sentence: Sentence, output: str) -> str:
        old = [self.text[start:end] for start, end in sentence.lines]
        new = rewrap(output, old, sentence.protected)
        if sentence.opens_line and sentence.place in ("paragraph", "cell"):
            same_opening = (
                new[0].split()[0] == old[0].split()[0] and at_line_start(old[0]) != old[0]
            )
            new[0] = new[0] if same_opening else at_line_start(new[0])
        gaps = ["", *(self.text[end:start] for (_, end), (start, _) in pairwise(sentence.lines))]
        return "".join(gap + line for gap, line in zip(gaps, new, strict=False))


def split_document(text: str, *, markdown: bool = False, lines: bool = False) -> Document:
    """With `lines`, each line that is not blank is one sentence, whatever it holds."""
    check_document(text)
    if lines:
        return Document(text, tuple(_each_line(text)))
    if markdown:
        parsed = parse_markdown(text)
        blocks, references = parsed.blocks, parsed.references
    else:
        blocks, references = list(plain_blocks(text)), frozenset()
    groups = (_sentences(text, block, references, at) for at, block in enumerate(blocks))
    return Document(text, tuple(sentence for group in groups for sentence in group))


def _each_line(text: str) -> Iterator[Sentence]:
    for number, line in enumerate(line_ranges(text), 1):
        start, end = trimmed(text, *line)
        if start < end:
            check_sentence(text[start:end], f"Line {number}")
            yield Sentence(text[start:end], ((start, end),), "line")


def _sentences(
    document: str, block: Block, references: frozenset[str], number: int
) -> Iterator[Sentence]:
    text = " ".join(document[start:end] for start, end in block.lines)
    offsets = list(accumulate((end - start + 1 for start, end in block.lines), initial=0))
    markup = Markup([], []) if block.place == "plain" else find_markup(text, references)
    stops = [offsets[line + 1] - 1 for line in block.hard_breaks]
    emphases = list(markup.emphases)
    first, last = 0, len(text)
    # Emphasis around the whole block stays outside its sentences.
    while emphases and (emphases[-1][0][0], emphases[-1][1][1]) == (first, last):
        (_, first), (last, _) = emphases.pop()
        stops += [first, last]
    whole = [*markup.literals, *((opening[0], closing[1]) for opening, closing in emphases)]
    marks = sorted([*markup.literals, *(mark for pair in emphases for mark in pair)])
    for start, end in sentence_ranges(text, whole, stops):
        own = marks[
            bisect_right(marks, start, key=lambda mark: mark[1]) : bisect_left(marks, (end, 0))
        ]
        if _is_prose(text, start, end, own):
            lines = _lines_of(block, offsets, start, end)
            yield Sentence(
                text[start:end],
                lines,
                block.place,
                tuple(text[a:b] for a, b in own),
                opens_line=start == offsets[bisect_right(offsets, start) - 1],
                paragraph=number,
                space=_space(text, block, offsets, start, end),
            )


def _space(text: str, block: Block, offsets: list[int], start: int, end: int) -> Range:
    """The lengths in the document of the space on each side, line ends and prefixes included."""
    before, after = start, end
    while before and text[before - 1].isspace():
        before -= 1
    while after < len(text) and text[after].isspace():
        after += 1

    def placed(at: int) -> int:
        line = bisect_right(offsets, at) - 1
        return block.lines[line][0] + at - offsets[line]

    return placed(start) - placed(before), placed(after) - placed(end)


def _is_prose(text: str, start: int, end: int, marks: list[Range]) -> bool:
    """Whether there is a word to rewrite, and no markup that reaches outside."""
    if marks and (marks[0][0] < start or marks[-1][1] > end):
        return False
    bare = _without(text, start, end, marks)
    literals = [(span.start, span.end) for span in literal_spans(bare)]
    return _LETTER.search(_without(bare, 0, len(bare), literals)) is not None


def _without(text: str, start: int, end: int, ranges: list[Range]) -> str:
    around = pairwise([(start, start), *ranges, (end, end)])
    return " ".join(text[after:before] for (_, after), (before, _) in around)


def _lines_of(block: Block, offsets: list[int], start: int, end: int) -> tuple[Range, ...]:
    """From offsets in a block's unwrapped text to ranges in the document."""
    ranges = []
    for at in range(bisect_right(offsets, start) - 1, bisect_left(offsets, end)):
        first, last = block.lines[at]
        shift = first - offsets[at]
        ranges.append((max(first, start + shift), min(last, end + shift)))
    return tuple(ranges)
