"""The source text, with the graph's markers lit while it is typed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, islice
from typing import ClassVar

from rich.text import Text
from textual.document._document import Location

from skgtool.errors import SkgError
from skgtool.tui.jobs import Job
from skgtool.tui.preferences import Preferences
from skgtool.tui.session import Session
from skgtool.tui.widgets.prose_area import ProseArea
from skgtool.workspace import Workspace

_LINES_A_JOB = 200


@dataclass(frozen=True)
class Lit:
    start: int  # in its line
    text: str


class SourceEditor(ProseArea):
    HELP = """
    **Source.** Underlined words lean to the style that you are leaving. They come from the graph
    and need no model. Ctrl+A selects all; Ctrl+Z and Ctrl+Y undo and redo typing.
    """
    COMPONENT_CLASSES: ClassVar[set[str]] = {"source--marker", "source--current"}

    def __init__(self, session: Session) -> None:
        super().__init__(placeholder="Type or paste your text here.", classes="pane")
        self._session = session
        self._loaded = ("", "")
        self._lit: dict[str, tuple[Lit, ...]] = {}  # by the line's text
        self._lit_rows: dict[int, tuple[Lit, ...]] = {}  # stands in while a line is being typed
        self._lit_for: tuple[str, str | None] | None = None
        self._looking: Job | None = None
        self._current: tuple[Location, Location] | None = None

    @property
    def source(self) -> str:
        """The text.

        Until it is edited, it has the line ends it was loaded with, unlike TextArea's.
        """
        exact, shown = self._loaded
        text = self.text
        return exact if text == shown else text

    def load(self, text: str) -> None:
        self.load_text(text)
        self._loaded = text, self.text

    def on_mount(self) -> None:
        self._session.choices_changed.subscribe(self, lambda _: self._light())
        self._session.graphs_changed.subscribe(self, self._graphs_changed)

    def on_text_area_changed(self) -> None:
        self._light()

    @property
    def cursor_offset(self) -> int:
        row, column = self.cursor_location
        return sum(map(len, self.source.splitlines(keepends=True)[:row])) + column

    def show_sentence(self, span: tuple[int, int] | None) -> None:
        """Shade a part of the source, and bring it into view unless the user is typing."""
        current = (self._location(span[0]), self._location(span[1])) if span else None
        if current == self._current:
            return
        self._current = current
        self._reveal()
        self._redraw()

    def on_resize(self) -> None:
        self.call_after_refresh(self._reveal)

    def _reveal(self) -> None:
        if self._current and not self.has_focus:
            top, bottom = (self.wrapped_document.location_to_offset(at).y for at in self._current)
            lowest = min(top, max(self.scroll_offset.y, bottom - self.size.height + 1))
            self.scroll_to(y=lowest, animate=False)

    def get_line(self, line_index: int) -> Text:
        line = super().get_line(line_index)
        if self._current:
            (first, start), (last, end) = self._current
            if first <= line_index <= last:
                shade = self.get_component_rich_style("source--current", partial=True)
                line.stylize(
                    shade, start * (line_index == first), end if line_index == last else None
                )
        text = self.document.get_line(line_index)
        if text in self._lit:
            self._lit_rows[line_index] = self._lit[text]
        marker = self.get_component_rich_style("source--marker", partial=True)
        for lit in self._lit_rows.get(line_index, ()):
            if text.startswith(lit.text, lit.start):
                line.stylize(marker, lit.start, lit.start + len(lit.text))
        return line

    def _location(self, offset: int) -> Location:
        lines = f"{self.source[:offset]}.".splitlines()
        return len(lines) - 1, len(lines[-1]) - 1

    def _redraw(self) -> None:
        self.notify_style_update()  # the public way to empty TextArea's cache of lines
        self.refresh()

    def _graphs_changed(self, _: None) -> None:
        self._lit_for = None
        self._light()

    def _light(self) -> None:
        """Look up the lines that are new. Keystrokes during a lookup share the next one."""
        chosen = self._session.preferences
        if self._lit_for != (chosen.style, chosen.graph):
            self._lit_for, self._lit, self._lit_rows = (chosen.style, chosen.graph), {}, {}
            self._session.jobs.stop("markers")
            self._looking = None
            self._redraw()
        if self._looking and self._looking in self._session.jobs.all:
            return
        lines = dict.fromkeys(self.document.lines)
        self._lit = {line: self._lit[line] for line in lines if line in self._lit}
        unseen = (line for line in lines if line.strip() and line not in self._lit)
        if due := list(islice(unseen, _LINES_A_JOB)):
            self._looking = self._session.jobs.start(
                "markers",
                lambda workspace, _: markers_by_line(workspace, due, chosen),
                self._found,
                failed=self._failed,
            )

    def _found(self, lit: dict[str, tuple[Lit, ...]]) -> None:
        self._lit |= lit
        self._looking = None
        self._redraw()
        self._light()

    def _failed(self, error: SkgError) -> None:
        self._session.say(f"No markers: {error}")  # a notice at each keystroke would bury the text


def markers_by_line(
    workspace: Workspace, lines: Sequence[str], chosen: Preferences
) -> dict[str, tuple[Lit, ...]]:
    text = "\n".join(lines)
    markers = workspace.highlights(text, chosen.style, graph=chosen.graph)
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    return {
        line: tuple(
            Lit(marker.start - start, text[marker.start : marker.end])
            for marker in markers
            if start <= marker.start < start + len(line)
        )
        for line, start in zip(lines, starts, strict=False)
    }
