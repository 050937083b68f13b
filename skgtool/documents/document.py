"""A document as the sentences of its prose, and the way from edits back to its bytes."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import Literal, Self

from skgtool.documents import FORMATS, module_of
from skgtool.documents.blocks import Found, Misfit, Switch, line_ranges
from skgtool.documents.sentences import Sentence, sentences_of
from skgtool.documents.wrapping import with_rules
from skgtool.errors import SkgError
from skgtool.text.limits import check_document, check_sentence
from skgtool.text.sentences import Range, trimmed

Unit = Literal["utf-8", "utf-16", "utf-32"]
_CANNOT_GO = "leaves this sentence out, and the document needs it"
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


@dataclass(frozen=True, slots=True)
class Edit:
    """`text` in place of `source`, which is `Document.text[start:end]`."""

    start: int
    end: int
    source: str
    text: str
    reason: str = ""
    warnings: tuple[str, ...] = ()

    @property
    def is_change(self) -> bool:
        """False for an edit that only carries warnings."""
        return self.text != self.source


@dataclass(frozen=True)
class Document:
    text: str = field(repr=False)
    sentences: tuple[Sentence, ...] = field(repr=False)
    format: str = "plain"
    encoding: str = "utf-8"
    mark: str = field(default="", repr=False)  # a byte order mark that the encoding hides
    pack: Callable[[Sequence[Edit]], bytes] | None = field(default=None, repr=False, compare=False)

    @property
    def paragraphs(self) -> list[list[Sentence]]:
        """The sentences grouped by paragraph. With `lines`, each line is its own group."""
        groups = groupby(
            self.sentences, lambda s: -1 - s.start if s.paragraph is None else s.paragraph
        )
        return [list(group) for _, group in groups]

    def edits(self, outputs: Sequence[str | None]) -> list[Edit]:
        """An edit for each sentence, from its new text, or from None to leave it out.

        Where that would damage the document, the edit changes nothing and has a warning.
        """
        texts = dict(zip((sentence.start for sentence in self.sentences), outputs, strict=True))
        paragraphs = ([(s, texts[s.start]) for s in paragraph] for paragraph in self.paragraphs)
        return [edit for paragraph in paragraphs for edit in self._paragraph(paragraph)]

    def apply(self, edits: Iterable[Edit]) -> str:
        """The text with these edits, which may be any of a rewrite's, in any order."""
        parts, at = [], 0
        for edit in self._changes(edits):
            parts += [self.text[at : edit.start], edit.text]
            at = edit.end
        return "".join([*parts, self.text[at:]])

    def to_bytes(self, edits: Iterable[Edit] = ()) -> bytes:
        """The file with these edits. With none, it is the file as it was read."""
        if self.pack:
            return self.pack(self._changes(edits))
        try:
            return (self.mark + self.apply(edits)).encode(self.encoding)
        except UnicodeEncodeError as error:
            raise SkgError(
                f"The rewrite has {error.object[error.start]!r}, which {self.encoding} cannot hold."
            ) from None

    def join(self, outputs: Sequence[str | None]) -> str:
        return self.apply(self.edits(outputs))

    def within(self, start: int, end: int) -> Self:
        """The same document with only the sentences that a selection or a cursor touches."""
        touched = (
            s
            for s in self.sentences
            if s.start < max(end, start + 1) and start < s.end + (start == end)
        )
        return replace(self, sentences=tuple(touched))

    def position(self, offset: int, unit: Unit = "utf-32") -> tuple[int, int]:
        """The line and the column of an offset, from 0. The column counts code units."""
        line = max(0, bisect_right(self._lines, offset, key=lambda line: line[0]) - 1)
        if unit == "utf-32":
            return line, offset - self._start_of(line)
        codec, size = _UNITS[unit]
        before = self.text[self._start_of(line) : offset]
        return line, len(before.encode(codec, "surrogatepass")) // size

    def offset(self, line: int, column: int, unit: Unit = "utf-32") -> int:
        """The reverse of `position`. A place past the end of a line is that line's end."""
        if line >= len(self._lines):
            return len(self.text)
        (codec, size), start = _UNITS[unit], self._start_of(line)
        units = self.text[start : self._lines[line][1]].encode(codec, "replace")
        return start + len(units[: column * size].decode(codec, "ignore"))

    @cached_property
    def _lines(self) -> list[Range]:
        return line_ranges(self.text)

    def _start_of(self, line: int) -> int:
        return self._lines[line][0] if line else 0

    def _changes(self, edits: Iterable[Edit]) -> list[Edit]:
        changes, reached = sorted((e for e in edits if e.is_change), key=lambda e: e.start), 0
        for edit in changes:
            if edit.start < reached or self.text[edit.start : edit.end] != edit.source:
                raise SkgError("An edit does not fit this text.", "Rewrite the text as it is now.")
            reached = edit.end
        return changes

    def _paragraph(self, pairs: list[tuple[Sentence, str | None]]) -> Iterator[Edit]:
        edits = {s.start: self._replacement(s, text) for s, text in pairs if text is not None}
        # What was left out may have been merged into a neighbour, and must stand or fall with it.
        is_refused = any(edit.warnings for edit in edits.values())
        runs: list[list[Sentence]] = []
        for sentence, text in pairs:
            if text is not None:
                continue
            if is_refused or sentence.stands_alone or sentence.protected:
                edits[sentence.start] = self._refusal(sentence, _CANNOT_GO)
            elif runs and runs[-1][-1].end + runs[-1][-1].space[1] == sentence.start:
                runs[-1].append(sentence)
            else:
                runs.append([sentence])
        for run in runs:
            edits.update(zip((s.start for s in run), self._removals(run), strict=True))
        return (edits[sentence.start] for sentence, _ in pairs)

    def _replacement(self, sentence: Sentence, output: str) -> Edit:
        start, end = sentence.start, sentence.end
        if output == sentence.text:
            return self._edit(start, end, self.text[start:end])
        try:
            text = sentence.laid_out(self.text, output)
        except Misfit as error:
            return self._refusal(sentence, str(error))
        return self._edit(*with_rules(self.text, sentence.block, start, end, text))

    def _removals(self, run: list[Sentence]) -> list[Edit]:
        """Edits that delete adjacent sentences, each with the space on the same side of it."""
        end, before, after = run[-1].end, run[0].space[0], run[-1].space[1]
        following = self.text[end + after : end + after + 40].partition("\n")[0]
        may_move_up = after and not (
            run[0].opens_line and run[0].block.syntax.opens_block(following)
        )
        if may_move_up and not (before and self.text[end : end + after].strip(" \t")):
            return [self._edit(s.start, s.end + s.space[1], "") for s in run]
        if before:
            return [self._edit(s.start - s.space[0], s.end, "") for s in run]
        return [self._refusal(sentence, _CANNOT_GO) for sentence in run]

    def _edit(self, start: int, end: int, text: str) -> Edit:
        return Edit(start, end, self.text[start:end], text)

    def _refusal(self, sentence: Sentence, why: str) -> Edit:
        source = self.text[sentence.start : sentence.end]
        return Edit(sentence.start, sentence.end, source, source, warnings=(refusal(why),))


def refusal(why: str) -> str:
    return f"Left as it was: the rewrite {why}."


def split_document(
    text: str, format: str | None = None, *, markdown: bool = False, lines: bool = False
) -> Document:
    """Find the prose of a text. With `lines`, each line that is not blank is one sentence."""
    check_document(text)
    if lines:
        return Document(text, tuple(_each_line(text)))
    format = format or ("markdown" if markdown else "plain")
    module = module_of(format)
    if FORMATS[format].is_packed:
        raise SkgError(f"The format {format} is read from a file.", "Use read_document.")
    return Document(text, _sentences(text, module.prose(text)), format)


def unpack_document(data: bytes, format: str) -> Document:
    unpacked = module_of(format).unpack(data)
    check_document(unpacked.text)
    sentences = _sentences(unpacked.text, unpacked.found)
    return Document(unpacked.text, sentences, format, pack=unpacked.pack)


def _each_line(text: str) -> Iterator[Sentence]:
    for number, line in enumerate(line_ranges(text), 1):
        start, end = trimmed(text, *line)
        if start < end:
            check_sentence(text[start:end], f"Line {number}")
            yield Sentence(text[start:end], ((start, end),))


def _sentences(text: str, found: Iterable[Found]) -> tuple[Sentence, ...]:
    sentences: list[Sentence] = []
    switches: list[Switch] = []
    for number, each in enumerate(found):
        if isinstance(each, Switch):
            switches.append(each)
        else:
            sentences += sentences_of(text, each, number)
    edges: list[int] = []  # where each fenced passage starts and ends
    for switch in sorted(switches, key=lambda switch: switch.start):
        if switch.on == len(edges) % 2:
            edges.append(switch.start if switch.on else switch.end)

    def is_free(sentence: Sentence) -> bool:
        passed = bisect_right(edges, sentence.start)
        return passed % 2 == 0 and passed == bisect_right(edges, sentence.end - 1)

    return tuple(sorted(filter(is_free, sentences), key=lambda sentence: sentence.start))
