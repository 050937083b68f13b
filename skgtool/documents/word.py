"""A Word document's paragraphs as text. `word_changes` puts edits back as tracked changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby

from lxml import etree

from skgtool.documents.blocks import Block, Found, Mark, Misfit, Role, Syntax, Unpacked, switches
from skgtool.documents.document import Edit
from skgtool.documents.office import Element, Package
from skgtool.errors import SkgError
from skgtool.text.names import word_set

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_WRAPPERS = word_set("hyperlink ins moveTo smartTag customXml sdt sdtContent fldSimple dir bdo")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "\u2011"}
_OBJECTS = word_set("drawing pict object sym footnoteReference endnoteReference AlternateContent")
_KEPT_STYLES = (
    "quot",
    "block text",
    "code",
    "verbatim",
    "preformatted",
    "toc ",
    "biblio",
    "signature",
)
_HEADING_STYLES = ("heading", "title")
_MONOSPACE = ("courier", "consolas", "mono", "menlo")
# Run properties that say nothing about how the words look.
_UNSEEN_PROPERTIES = word_set("lang noProof rPrChange")


@dataclass(frozen=True)
class Piece:
    """A run's text, or something else that stands among the text."""

    start: int  # in the document's text
    text: str
    element: Element
    is_locked: bool  # a field's result, code, maths or an object
    spans: tuple[str, ...]  # what it lies within: comments, a link, and last its formatting

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass
class Paragraph:
    part: str
    pieces: list[Piece]
    base: str  # the formatting of most of its text
    marks: list[Mark] = field(default_factory=list)  # by their offsets in the document's text


class _Word(Syntax):
    reads_as_written = False

    def escaped(self, character: str, before: str) -> str:
        if character < " " or character in "\ufffe\uffff":
            raise Misfit("has a control character, which Word cannot hold")
        return character


def unpack(data: bytes) -> Unpacked:
    file = WordFile(data)
    return Unpacked(file.text, file.found, partial(_packed, data))


def _packed(data: bytes, edits: Sequence[Edit]) -> bytes:
    from skgtool.documents.word_changes import with_changes

    return with_changes(WordFile(data), edits) if edits else data


class WordFile:
    """The body with its tables, then footnotes and endnotes; tracked changes as if accepted."""

    def __init__(self, data: bytes) -> None:
        self.package = Package(data)
        main = self.package.main_part()
        related = {kind: name for _, kind, name in self.package.related(main)}
        names = [main, *(related[kind] for kind in ("footnotes", "endnotes") if kind in related)]
        self.parts = {name: self.package.part(name) for name in names}
        if self.parts[main].tag != f"{W}document":
            raise SkgError(
                "It is not a Word document of the usual kind.", "Save it as .docx again."
            )
        self._styles = {
            style.get(f"{W}styleId"): _value(style.find(f"{W}name")).lower()
            for style in self._children(related.get("styles"))
        }
        self._comments = {
            comment.get(f"{W}id"): "".join(each.text or "" for each in comment.iter(f"{W}t"))
            for comment in self._children(related.get("comments"))
        }
        self.paragraphs: list[Paragraph] = []
        self.found: list[Found] = []
        self._at = self._fields = 0
        self._commented: list[str] = []
        for name, root in self.parts.items():
            for paragraph in root.iter(f"{W}p"):
                # A text box is stored twice, for old and new programs.
                if next(paragraph.iterancestors(f"{W}txbxContent"), None) is None:
                    self._add(name, paragraph)
        self.text = "\n\n".join("".join(p.text for p in each.pieces) for each in self.paragraphs)

    def _children(self, part: str | None) -> list[Element]:
        return list(self.package.part(part).iterchildren(etree.Element)) if part else []

    def _add(self, part: str, element: Element) -> None:
        start, pieces = self._at, list(self._pieces(element, False, ()))
        if start == self._at:
            return
        lengths: dict[str, int] = {}
        for piece in pieces:
            lengths[piece.spans[-1]] = lengths.get(piece.spans[-1], 0) + len(piece.text)
        paragraph = Paragraph(part, pieces, max(lengths, key=lengths.__getitem__))
        self.paragraphs.append(paragraph)
        self._at += len("\n\n")
        style = self._styles.get(_value(element.find(f"{W}pPr/{W}pStyle")), "")
        if any(name in style for name in _KEPT_STYLES):
            return
        is_heading = any(name in style for name in _HEADING_STYLES)
        for is_gap, group in groupby(pieces, lambda piece: piece.text in ("\t", "\n")):
            if not is_gap:
                line = list(group)
                marks = list(_marks(line, paragraph.base))
                paragraph.marks += marks
                own = tuple(mark.shifted(-line[0].start) for mark in marks)
                lines = ((line[0].start, line[-1].end),)
                self.found.append(Block(lines, _Word(), own, open_ended=is_heading))

    def _pieces(self, parent: Element, is_locked: bool, links: tuple[str, ...]) -> Iterator[Piece]:
        for child in parent.iterchildren(etree.Element):
            name, key = _name(child), child.get(f"{W}id", "")
            if child.tag == f"{W}r":
                yield from self._run(child, is_locked, links)
            elif child.tag.startswith(_MATH):
                formula = "".join(each.text or "" for each in child.iter(f"{_MATH}t"))
                yield self._piece(formula, child, True, (*links, ""))
            elif name in _WRAPPERS:
                is_field = name in ("fldSimple", "sdt", "moveTo")
                own = (f"link {self._at}",) if name == "hyperlink" else ()
                yield from self._pieces(child, is_locked or is_field, (*links, *own))
            elif name == "commentRangeStart":
                self._commented.append(f"comment {key}")
                self.found += switches(self._comments.get(key, ""), self._at, self._at)
            elif name == "commentRangeEnd" and f"comment {key}" in self._commented:
                self._commented.remove(f"comment {key}")

    def _run(self, run: Element, is_locked: bool, links: tuple[str, ...]) -> Iterator[Piece]:
        properties = run.findall(f"{W}rPr/*")
        seen = (each for each in properties if _name(each) not in _UNSEEN_PROPERTIES)
        spans = (*links, " ".join(f"{_name(each)}{sorted(each.items())}" for each in seen))
        style = self._styles.get(_value(run.find(f"{W}rPr/{W}rStyle")), "")
        is_locked = is_locked or any(name in style for name in _KEPT_STYLES)
        fonts = run.find(f"{W}rPr/{W}rFonts")
        font = "" if fonts is None else fonts.get(f"{W}ascii", "").lower()
        is_locked = is_locked or any(name in font for name in _MONOSPACE)
        is_locked = is_locked or run.find(f"{W}rPr/{W}vanish") is not None
        for child in run.iterchildren(etree.Element):
            name = _name(child)
            if name == "fldChar":
                step = {"begin": 1, "end": -1}.get(child.get(f"{W}fldCharType"), 0)
                self._fields = max(0, self._fields + step)
            elif name == "t" and child.text:
                text = child.text.translate(str.maketrans("\r\n\t", "   "))
                yield self._piece(text, child, is_locked or self._fields > 0, spans)
            elif name in _CHARACTERS or name in _OBJECTS:
                yield self._piece(_CHARACTERS.get(name, ""), child, True, spans)

    def _piece(self, text: str, element: Element, is_locked: bool, spans: tuple[str, ...]) -> Piece:
        self._at += len(text)
        return Piece(self._at - len(text), text, element, is_locked, (*self._commented, *spans))


def _marks(pieces: list[Piece], base: str) -> Iterator[Mark]:
    """Zero-width marks for formatting, links and comments, and a kept mark for each locked run."""
    open_spans: list[str] = []
    groups = groupby(
        pieces, lambda piece: (piece.is_locked, () if piece.is_locked else piece.spans)
    )
    for (is_locked, _), group in groups:
        own = list(group)
        start, end, text = own[0].start, own[-1].end, "".join(piece.text for piece in own)
        *ranges, formatting = own[0].spans
        spans = [
            *ranges,
            *(["locked"] if is_locked else [f"format {formatting}"] * (formatting != base)),
        ]
        yield from _turned(open_spans, spans if text else open_spans, start)
        if not text:
            yield Mark(start, start, Role.POINT)
            continue
        if is_locked and text.strip():
            first = end - len(text.lstrip())
            yield Mark(first, first + len(text.strip()), Role.KEPT, text.strip())
        open_spans = spans
    yield from _turned(open_spans, [], pieces[-1].end)


def _turned(before: list[str], after: list[str], at: int) -> Iterator[Mark]:
    for name in reversed(before):
        if name not in after:
            yield Mark(at, at, Role.CLOSES, name=name, optional=name.startswith("format"))
    for name in after:
        if name not in before:
            yield Mark(at, at, Role.OPENS, name=name, optional=name.startswith("format"))


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _value(element: Element | None) -> str:
    return "" if element is None else str(element.get(f"{W}val", ""))
