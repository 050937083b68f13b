"""The panel that explains the current sentence."""

import re
from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from skgtool.documents.document import split_document
from skgtool.tui.jobs import Job
from skgtool.tui.marking import plain, stacked
from skgtool.tui.preferences import Preferences
from skgtool.tui.session import Session
from skgtool.tui.write.explanation import Section, explain
from skgtool.tui.write.review import Entry, Review
from skgtool.workspace import Workspace

_WAITING = "What the graph sees in the current sentence shows here, and why each word changed."
_PARAGRAPH_END = re.compile(r"\n\s*\n|\Z")


class WhyPanel(VerticalScroll):
    HELP = """
    **Why.** For the current sentence: each change with its reason, the markers with their
    polarity in both styles, the subgraph, the demonstrations and the exact prompts.
    Tab into the panel to scroll it; in a small window it grows.
    """

    def __init__(self, session: Session) -> None:
        super().__init__(id="why", classes="pane")
        self._session = session
        self._subject: object = None
        self.border_title = "Why"

    def compose(self) -> ComposeResult:
        yield Static(plain(_WAITING, "quiet"))

    def on_mount(self) -> None:
        self._session.graphs_changed.subscribe(self, lambda _: setattr(self, "_subject", object()))
        for state in ("has_focus", "show_vertical_scrollbar"):
            self.watch(self, state, self._hint)

    @property
    def has_subject(self) -> bool:
        return self._subject is not None

    def explain_entry(self, entry: Entry, review: Review) -> None:
        self._look_up(
            (entry, review.identity),
            lambda workspace, _: _sections(workspace, entry.source, review.choices, entry, review),
        )

    def explain_cursor(self, text: str, offset: int) -> None:
        chosen = self._session.preferences

        def look(workspace: Workspace, _: Job) -> list[Section]:
            sentence = sentence_at(text, offset)
            return _sections(workspace, sentence, chosen, None, None) if sentence else []

        self._look_up((text, offset, chosen), look)

    def _look_up(self, subject: object, look: Callable[[Workspace, Job], list[Section]]) -> None:
        if subject != self._subject:
            self._subject = subject
            self._session.jobs.start(
                "why",
                look,
                self._show,
                failed=lambda error: self._put(plain(str(error), "warning")),
            )

    def _hint(self) -> None:
        hint = "↑↓ scroll · shift+tab back" if self.has_focus else "tab in for more"
        self.border_subtitle = hint if self.show_vertical_scrollbar else ""

    def _show(self, sections: list[Section]) -> None:
        blocks = [stacked([plain(each.title, "heading"), *each.lines]) for each in sections]
        self._put(Content("\n\n").join(blocks) if blocks else plain(_WAITING, "quiet"))

    def _put(self, content: Content) -> None:
        self.query_one(Static).update(content)
        self.scroll_home(animate=False)


def _sections(
    workspace: Workspace, text: str, chosen: Preferences, entry: Entry | None, review: Review | None
) -> list[Section]:
    inspection = workspace.inspect(text, chosen.style, chosen.settings, graph=chosen.graph)
    # The subgraph's markers, and then the other words that are lit in the source.
    lit = workspace.highlights(text, chosen.style, graph=chosen.graph)
    markers = {(marker.word, marker.pos): marker for marker in (*inspection.markers, *lit)}
    return explain(inspection, list(markers.values()), entry, review)


def sentence_at(text: str, offset: int) -> str | None:
    """The sentence at an offset. Only its paragraph is split, so a long text costs no more."""
    start = 0
    for found in _PARAGRAPH_END.finditer(text):
        if offset < found.end() or found.end() == len(text):
            sentences = split_document(text[start : found.start()]).sentences
            begun = [each for each in sentences if each.start <= offset - start] or sentences[:1]
            return begun[-1].text if begun else None
        start = found.end()
    return None
