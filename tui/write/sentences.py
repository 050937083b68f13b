"""The result's sentences as a list. Only a sentence that changes is laid out again."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.visual import Visual

from skgtool.tui.marking import changed_words, line, one_line, plain
from skgtool.tui.write.review import Entry, Review, Verdict

_GUTTER = 3
_SIGNS = {
    Verdict.ACCEPTED: ("✓", "good"),
    Verdict.REJECTED: ("✗", "warning"),
    Verdict.EDITED: ("✎", "good"),
}


@dataclass(frozen=True)
class _Block:
    """One sentence, wrapped."""

    entry: Entry
    draft: str | None
    width: int
    sign: tuple[str, str]
    lines: list[Content]


class SentenceList(ScrollView, can_focus=True):
    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {"sentences--current"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "step(-1)", show=False),
        Binding("down,j", "step(1)", show=False),
        Binding("home", "step(-1000000)", show=False),
        Binding("end", "step(1000000)", show=False),
    ]

    class Moved(Message):
        """Another sentence is current."""

    class Opened(Message):
        """A sentence was double-clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.current = 0
        self._review: Review | None = None
        self._drafts: dict[int, str] = {}
        self._blocks: list[_Block] = []
        self._tops = [0]
        self._window = Size()

    def show(self, review: Review | None) -> None:
        self._review = review
        entries = review.entries if review else ()
        self._drafts = {
            at: text
            for at, text in self._drafts.items()
            if at < len(entries) and not entries[at].result
        }
        self.current = max(0, min(self.current, len(entries) - 1))
        self._lay_out()

    def show_draft(self, at: int, text: str) -> None:
        self._drafts[at] = text
        self._lay_out()

    def drop_drafts(self) -> None:
        self._drafts = {}
        self._lay_out()

    def select(self, at: int) -> None:
        if self._review is None:
            return
        self.current = max(0, min(at, len(self._review.entries) - 1))
        self._reveal()
        self.refresh()
        self.post_message(self.Moved())

    def action_step(self, step: int) -> None:
        self.select(self.current + step)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset and (y := offset.y + self.scroll_offset.y) < self._tops[-1]:
            self.select(bisect_right(self._tops, y) - 1)
            if event.chain == 2:
                self.post_message(self.Opened())

    def on_resize(self, event: events.Resize) -> None:
        self._lay_out()
        if event.size != self._window:  # it is also sent when only the text has grown
            self._window = event.size
            self.call_after_refresh(self._reveal)

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        width = self.scrollable_content_region.width
        at = bisect_right(self._tops, y) - 1
        if at >= len(self._blocks):
            return Strip.blank(width, self.rich_style)
        block = self._blocks[at]
        row = y - (self._tops[at + 1] - len(block.lines))
        if row < 0:  # the gap before a paragraph
            return Strip.blank(width, self.rich_style)
        current = at == self.current
        text = line(
            ("▌", "key") if current else " ", block.sign if row == 0 else " ", " ", block.lines[row]
        )
        style = self.get_visual_style("sentences--current") if current else self.visual_style
        strips = Visual.to_strips(self, text, width, 1, style, apply_selection=False, pad=True)
        return strips[0]

    def _reveal(self) -> None:
        if self._blocks:
            top, bottom = self._tops[self.current : self.current + 2]
            self.scroll_to_region(Region(0, top, 1, bottom - top), animate=False, immediate=True)

    def _lay_out(self) -> None:
        review, width = self._review, self.scrollable_content_region.width - _GUTTER
        blocks, heights = [], []
        if review and width > 0:
            for at, entry in enumerate(review.entries):
                draft = self._drafts.get(at)
                old = self._blocks[at] if at < len(self._blocks) else None
                same = old and old.entry is entry and (old.draft, old.width) == (draft, width)
                blocks.append(old if old and same else _block(entry, draft, width))
                heights.append(len(blocks[-1].lines) + review.opens_paragraph(at))
        self._blocks, self._tops = blocks, list(accumulate(heights, initial=0))
        self.virtual_size = Size(0, self._tops[-1])
        self.refresh()


def _block(entry: Entry, draft: str | None, width: int) -> _Block:
    if entry.result is None:
        sign = ("…", "quiet")
        text = (
            changed_words(entry.source, one_line(draft)) if draft else plain(entry.source, "quiet")
        )
    else:
        undecided = ("•", "key") if entry.text != entry.source else (" ", "quiet")
        sign = _SIGNS.get(entry.verdict, undecided)
        text = changed_words(entry.source, entry.text)
    lines = text.wrap(width)
    for warning in entry.warnings:
        wrapped = plain(warning, "warning").wrap(max(1, width - 2))
        lines += [line(("  " if at else "! ", "warning"), part) for at, part in enumerate(wrapped)]
    return _Block(entry, draft, width, sign, lines)
