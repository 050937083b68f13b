"""What to write instead of a word, and the sentences that use it."""

from dataclasses import dataclass

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import DataTable, Static

from skgtool.corpus.examples import Example
from skgtool.graph.parts import Substitution
from skgtool.store.browsing_graphs import find_substitutions
from skgtool.store.evidence import attested, support_in_words
from skgtool.store.graphs import GraphInfo
from skgtool.store.sentences import sentences_with, spelled
from skgtool.tui.dialogs.evidence import EvidenceDialog
from skgtool.tui.jobs import Job
from skgtool.tui.marking import cell, line, plain, stacked, with_phrase
from skgtool.tui.session import Session
from skgtool.tui.widgets.table import Table
from skgtool.workspace import Workspace

_SENTENCES = 8
_PAIRS = 50


@dataclass(frozen=True)
class _Found:
    info: GraphInfo
    key: str
    shown: str
    substitutions: list[Substitution]
    uses: list[list[Example]]  # by side


class Usage(Horizontal):
    def __init__(self, session: Session) -> None:
        super().__init__(id="usage")
        self._session = session
        self._graph = ""
        self.substitutions: Table[Substitution] = Table("substitutions")
        self._uses = VerticalScroll(Static(), id="uses", classes="pane")

    def compose(self) -> ComposeResult:
        yield self.substitutions
        yield self._uses

    def look_up(self, name: str, key: str) -> None:
        def look(workspace: Workspace, _: Job) -> _Found:
            graph = workspace.graph(name)
            uses = [sentences_with(graph, key, side, _SENTENCES) for side in (0, 1)]
            found = list(find_substitutions(graph, key, None).items)
            return _Found(graph.info, key, spelled(graph, key), found, uses)

        self._session.jobs.start("usage", look, self._show)

    def _show(self, found: _Found) -> None:
        styles, self._graph = found.info.styles, found.info.name

        def cells(each: Substitution) -> list[Text]:
            words = cell(each.phrase, 18), cell(each.replacement or "(nothing)", 18)
            return [*words, cell(support_in_words(each)), cell(styles[each.to_side], 14)]

        table = self.substitutions
        table.fill(["Instead of", "Write", "Evidence", "To"], found.substitutions, cells)
        table.border_title = plain(f"Substitutions · {found.shown}".rstrip(" ·"))
        table.border_subtitle = "enter opens the pairs" if found.substitutions else "none"
        rows = []
        for side, examples in enumerate(found.uses):
            rows += [plain(styles[side], "heading")] * bool(examples)
            texts = (example.side(side) or "" for example in examples)
            rows += [line(("· ", "quiet"), with_phrase(t, found.key, "marker")) for t in texts]
        self._uses.border_title = plain(f"Sentences · {found.shown}".rstrip(" ·"))
        self._uses.query_one(Static).update(stacked(rows or [plain("None.", "quiet")]))
        self._uses.scroll_home(animate=False)

    @on(DataTable.RowSelected)
    def _open(self) -> None:
        name, chosen = self._graph, self.substitutions.current
        if chosen:
            self._session.jobs.start(
                "evidence",
                lambda workspace, _: attested(workspace.graph(name), chosen, _PAIRS),
                lambda found: self.app.push_screen(EvidenceDialog([found])),
            )
