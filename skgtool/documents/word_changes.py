"""Edits as Word's tracked changes, word by word, in the formatting of the text around them."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count, pairwise

from lxml import etree

from skgtool.documents.alignment import Reading, placed
from skgtool.documents.blocks import Misfit, Role
from skgtool.documents.document import Edit
from skgtool.documents.office import XML_SPACE, Element
from skgtool.documents.word import Paragraph, Piece, W, WordFile
from skgtool.errors import SkgError
from skgtool.text.diff import word_diff

AUTHOR = "skgtool"
_OPENERS = (f"{W}commentRangeStart", f"{W}bookmarkStart")
_CLOSERS = (f"{W}commentRangeEnd", f"{W}bookmarkEnd")


@dataclass(frozen=True)
class _Change:
    start: int
    end: int
    text: str
    # Of new text that replaces none: -1 if it belongs with the text before it, 1 if with the text
    # after it, and 0 if it stands between two spans and belongs to neither.
    side: int = -1


def with_changes(file: WordFile, edits: Sequence[Edit]) -> bytes:
    ids = (
        each.get(f"{W}id", "") for root in file.parts.values() for each in root.iter(etree.Element)
    )
    new_ids = count(max((int(each) for each in ids if each.isdecimal()), default=0) + 1)
    changes: dict[int, list[_Change]] = defaultdict(list)
    for edit in edits:
        at = bisect_right(file.paragraphs, edit.start, key=lambda each: each.pieces[0].start) - 1
        if at < 0 or edit.end > file.paragraphs[at].pieces[-1].end:
            raise SkgError("An edit of a Word document must lie within one paragraph.")
        changes[at] += _changes(file.paragraphs[at], edit)
    # LibreOffice joins an insertion that ends a paragraph to one that opens the next if they are
    # of the same minute, and rejecting them then takes the paragraph break too.
    now = datetime.now(UTC)
    for at, own in changes.items():
        _Tracker(new_ids, now - timedelta(minutes=2 * (at % 2))).track(file.paragraphs[at], own)
    touched = {file.paragraphs[at].part for at in changes}
    return file.package.with_parts({name: file.parts[name] for name in touched})


def _changes(paragraph: Paragraph, edit: Edit) -> Iterator[_Change]:
    """Split an edit into word changes, cutting first where the formatting changes."""
    first = bisect_left(paragraph.marks, edit.start, key=lambda mark: mark.start)
    last = bisect_right(paragraph.marks, edit.end, key=lambda mark: mark.end)
    marks = [mark.shifted(-edit.start) for mark in paragraph.marks[first:last]]
    reading = Reading.of(edit.source, marks)
    try:
        places = placed(reading, marks, edit.text) if edit.text else {}
    except Misfit:  # only an edit that was made by hand
        places = {}
    cuts = [(0, 0)]
    for at, (new, _) in sorted(places.items()):
        old = reading.places[at][0]
        is_outer = (old, marks[at].role) in ((0, Role.CLOSES), (len(edit.source), Role.OPENS))
        if marks[at].role is not Role.KEPT and not is_outer and new >= cuts[-1][1]:
            cuts.append((old, new))
    for (a, c), (b, d) in pairwise([*cuts, (len(edit.source), len(edit.text))]):
        at, since, added = a, None, ""
        for change in [*word_diff(edit.source[a:b], edit.text[c:d]), None]:
            if change and change.kind != "same":
                since = at if since is None else since
                added += change.text * (change.kind == "added")
            elif since is not None:
                side = 0 if a == b else 1 if since == a else -1
                yield _Change(edit.start + since, edit.start + at, added, side)
                since, added = None, ""
            at += len(change.text) if change and change.kind != "added" else 0


class _Tracker:
    def __init__(self, ids: Iterator[int], date: datetime) -> None:
        self._ids = ids
        self._date = date.strftime("%Y-%m-%dT%H:%M:%SZ")

    def track(self, paragraph: Paragraph, changes: list[_Change]) -> None:
        cuts = sorted({at for change in changes for at in (change.start, change.end)})
        pieces = [part for piece in paragraph.pieces for part in _divided(piece, cuts)]
        usual = next((p for p in pieces if p.spans[-1] == paragraph.base and p.text), pieces[0])
        for change in changes:
            first = bisect_left(pieces, change.start, key=lambda piece: piece.start)
            last = bisect_left(pieces, change.end, key=lambda piece: piece.start)
            removed = [piece for piece in pieces[first:last] if piece.text]
            if any(piece.is_locked for piece in removed):
                raise SkgError("An edit would change a field, a formula or code in the document.")
            deletions = [self._deleted(_own_run(piece.element)) for piece in removed]
            if not change.text:
                continue
            if removed:
                self._insert(change.text, removed[0], deletions[-1], after=True)
                continue
            while (
                change.side < 1
                and first < len(pieces)
                and not pieces[first].text
                and change.text[0] == " "
            ):
                first += 1  # a footnote's mark stays on the word before it
            after = first == len(pieces) or (change.side < 1 and first > 0)
            beside = pieces[first - after]
            if change.side and not beside.is_locked:
                self._insert(change.text, beside, _own_run(beside.element), after=after)
            else:
                self._insert(
                    change.text, usual, _outermost(beside.element, after=after), after=after
                )

    def _revision(self, kind: str) -> Element:
        values = {"id": str(next(self._ids)), "author": AUTHOR, "date": self._date}
        return etree.Element(W + kind, {W + name: value for name, value in values.items()})

    def _deleted(self, run: Element) -> Element:
        run.addprevious(deletion := self._revision("del"))
        deletion.append(run)
        for text in run.iterchildren(f"{W}t"):
            text.tag = f"{W}delText"
        return deletion

    def _insert(self, text: str, like: Piece, beside: Element, *, after: bool) -> None:
        insertion = self._revision("ins")
        run = _run_like(like.element.getparent())
        _set_text(etree.SubElement(run, f"{W}t"), text)
        insertion.append(run)
        if beside.getparent().tag == f"{W}del":
            beside = beside.getparent()
        beside.addnext(insertion) if after else beside.addprevious(insertion)
        if (earlier := insertion.getparent()).tag == f"{W}ins":
            # Insertions do not nest, so someone else's is divided around this one.
            rest = etree.Element(earlier.tag, {**earlier.attrib, f"{W}id": str(next(self._ids))})
            rest.extend(list(insertion.itersiblings()))
            earlier.addnext(insertion)
            if len(rest):
                insertion.addnext(rest)
            if not len(earlier):
                earlier.getparent().remove(earlier)


def _divided(piece: Piece, cuts: list[int]) -> Iterator[Piece]:
    """The piece as several elements of its run, one between each two cuts."""
    inner = cuts[bisect_right(cuts, piece.start) : bisect_left(cuts, piece.end)]
    if not inner or piece.is_locked:
        yield piece
        return
    element, whole = piece.element, piece.element.text
    for start, end in pairwise([piece.start, *inner, piece.end]):
        if start > piece.start:
            element.addnext(etree.Element(f"{W}t"))
            element = element.getnext()
        own = slice(start - piece.start, end - piece.start)
        _set_text(element, whole[own])
        yield Piece(start, piece.text[own], element, False, piece.spans)


def _own_run(element: Element) -> Element:
    """Divide the element's run, so that it has one to itself."""
    run = element.getparent()
    if run.tag != f"{W}r":
        return element
    before = [each for each in element.itersiblings(preceding=True) if each.tag != f"{W}rPr"]
    if before:
        run.addprevious(first := _run_like(run, whole=True))
        first.extend(reversed(before))
    if element.getnext() is None:
        return run
    run.addprevious(own := _run_like(run, whole=True))
    own.append(element)
    return own


def _outermost(element: Element, *, after: bool) -> Element:
    """Where to insert so as to be outside the element's link, field, comment or bookmark."""
    outer = _own_run(element)
    while outer.getparent().tag != f"{W}p":
        outer = outer.getparent()
    for sibling in outer.itersiblings(preceding=not after):
        holds_text = any(each.text for each in sibling.iter(f"{W}t", "{*}t"))
        edges = [each.get(f"{W}fldCharType") for each in sibling.iter(f"{W}fldChar")]
        is_part = (
            sibling.tag == f"{W}r" and not holds_text and ("begin" if after else "end") not in edges
        )
        if not (is_part or sibling.tag in (_CLOSERS if after else _OPENERS)):
            break
        outer = sibling
    return outer


def _run_like(run: Element, *, whole: bool = False) -> Element:
    """An empty run with the same formatting, and with its history if it is `whole`."""
    new = etree.Element(f"{W}r", run.attrib if whole else {})
    if (properties := run.find(f"{W}rPr")) is not None:
        new.append(copy := deepcopy(properties))
        if not whole:
            etree.strip_elements(copy, f"{W}rPrChange")
    return new


def _set_text(element: Element, text: str) -> None:
    element.text = text
    element.set(XML_SPACE, "preserve")
