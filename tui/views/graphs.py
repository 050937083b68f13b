"""Search a graph's words, walk its edges, and build or remove graphs."""

from collections.abc import Sequence
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import DataTable, Input, Static

from skgtool.corpus.starter_styles import STARTERS
from skgtool.graph.parts import Node
from skgtool.store.graphs import GraphInfo
from skgtool.store.sentences import spelled
from skgtool.text.searching import search_key
from skgtool.tui.commands import COMMANDS
from skgtool.tui.dialogs.choices import summary_picker
from skgtool.tui.dialogs.question import Question
from skgtool.tui.jobs import Job
from skgtool.tui.marking import cell, counted, line, number, plain
from skgtool.tui.session import Session
from skgtool.tui.styles_on_offer import styles_in, the_style
from skgtool.tui.views.building import Building
from skgtool.tui.views.edges import EdgeTable
from skgtool.tui.views.usage import Usage
from skgtool.tui.widgets.field import Field
from skgtool.tui.widgets.key_button import KeyButton
from skgtool.tui.widgets.table import Table
from skgtool.tui.widgets.view import View
from skgtool.workspace import Workspace

_MOST_WORDS = 200
_SHORT = {"noun": "noun", "verb": "verb", "adjective": "adj", "adverb": "adv"}


class GraphsView(View):
    TITLE = "Graphs"
    HELP = """
    A graph holds the words that tell two styles apart. A word's *polarity* in a style is above 1
    when it is commoner there than in the other style, and higher the more so.

    The edges of the current word stand on the right: WordNet relations, and words that occur near
    it in either style, weighed by PMI. Enter on an edge walks along it.

    Below are the substitutions and the sentences of the current word, or of any word or phrase that
    you search for. Enter on a substitution opens the pairs that show it.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(c.key, c.action, show=False) for c in COMMANDS if c.target == "graphs"
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.words: Table[Node] = Table("words")
        self.edges = EdgeTable(session)
        self.usage = Usage(session)
        self.info: GraphInfo | None = None
        self._graph: str | None = None  # None: that of the chosen style
        self._side = 0
        self._building = Building(session, self._built)

    def compose(self) -> ComposeResult:
        with Horizontal(classes="toolbar"):
            yield KeyButton("g", "Graph ▾", "pick", id="graph")
            yield Field(placeholder="/ Search words")
            yield KeyButton("s", "Sort", "sort")
            yield KeyButton("b", "Build", "build")
            yield KeyButton("del", "Remove", "remove")
        yield Static(plain("Opening the graph…", "quiet"), id="counts")
        yield Horizontal(self.words, self.edges)
        yield self.usage

    def on_mount(self) -> None:
        self.session.graphs_changed.subscribe(self, lambda _: self.display and self._search())

    def enter(self) -> None:
        self.words.focus()
        self._search()

    def escape(self) -> None:
        self.words.focus()

    def action_search(self) -> None:
        self.query_one(Field).focus()

    def action_sort(self) -> None:
        self._side = 1 - self._side
        self._search()

    def action_back(self) -> None:
        self.edges.back()

    @work
    async def action_build(self) -> None:
        await self._building.ask()

    def action_pick(self) -> None:
        self.session.jobs.start("graphs", lambda workspace, _: workspace.graphs(), self._pick)

    @work
    async def _pick(self, graphs: Sequence[GraphInfo]) -> None:
        names = {g.name: f"{' ↔ '.join(g.styles)}, your own" for g in graphs if not g.starter}
        taken = {name.lower() for name in names}
        names |= {s.name: " ↔ ".join(s.styles) for s in STARTERS if s.name not in taken}
        current = self.info.name if self.info and self.info.name in names else next(iter(names))
        if name := await self.app.push_screen_wait(summary_picker("Graph", names, current)):
            self._graph = name
            self._search()

    @work
    async def action_remove(self) -> None:
        if not (info := self.info):
            return
        if info.starter:
            self.session.say("A starter graph is part of skgtool. Only your own can be removed.")
            return
        text = f"Remove “{info.name}” and its examples? Runs that used it are kept."
        question = Question("Remove the graph", text, {"yes": "Remove"}, risky=True)

        def remove(workspace: Workspace, job: Job) -> None:
            workspace.remove(info.name)
            offers = styles_in(workspace)
            offer = the_style(offers, None, None, self.session.preferences)
            job.send(lambda: self.session.choose(style=offer.name, graph=offer.graph))

        if await self.app.push_screen_wait(question):
            self._graph = None
            self.session.jobs.start(
                "build",
                remove,
                lambda _: self.session.say(f"Removed “{info.name}”."),
                title="Removing the graph",
                queue=True,
                ended=lambda: self.session.graphs_changed.publish(None),
            )

    @property
    def _key(self) -> str:
        return search_key(self.query_one(Field).value)

    def _built(self, info: GraphInfo) -> None:
        self._graph = info.name

    @on(Input.Changed)
    def _search(self) -> None:
        name, side, chosen = self._graph, self._side, self.session.preferences
        prefix = self._key

        def search(workspace: Workspace, _: Job) -> tuple[GraphInfo, dict[Node, str]]:
            graph = workspace.graph(
                name or workspace.direction(chosen.style, chosen.graph).graph.info.name
            )
            nodes = graph.search(prefix, side, _MOST_WORDS)
            return graph.info, {node: spelled(graph, node.word) for node in nodes}

        if self.display:
            self.session.jobs.start("words", search, lambda found: self._show(*found))

    def _show(self, info: GraphInfo, nodes: dict[Node, str]) -> None:
        self.info = info
        self.query_one("#graph", KeyButton).update(line(("g ", "key"), (info.name, "strong"), " ▾"))
        sizes = (
            " ↔ ".join(info.styles),
            counted(sum(info.nodes.values()), "word"),
            counted(sum(info.edges.values()), "edge"),
            counted(sum(info.sentences), "sentence"),
        )
        self.query_one("#counts", Static).update(plain(" · ".join(sizes), "quiet"))
        styles = [f"{s[:10]}{'↓' * (at == self._side)}" for at, s in enumerate(info.styles)]
        self.words.border_title = "Words by polarity"
        shown = f"the first {_MOST_WORDS}" if len(nodes) == _MOST_WORDS else None
        self.words.border_subtitle = shown or counted(len(nodes), "word")
        self.words.fill(
            ["Word", "As", *styles],
            list(nodes),
            lambda n: [
                cell(nodes[n], 16),
                cell(_SHORT[n.pos]),
                *(number(p, ".2f") for p in n.polarities),
            ],
        )
        self._word_moved()

    @on(DataTable.RowHighlighted, "#words")
    def _word_moved(self) -> None:
        if self.info:
            node = self.words.current
            self.edges.start_at(self.info, node)
            # What was typed comes first, as it may be no node at all.
            moved_on = node and (self.words.cursor_row or not self._key)
            self.usage.look_up(self.info.name, node.word if node and moved_on else self._key)

    @on(DataTable.RowSelected, "#words")
    def _word_picked(self) -> None:
        self.edges.focus()

    @on(Input.Submitted)
    def _searched(self) -> None:
        (self.words if self.words.items else self.usage.substitutions).focus()

    @on(DataTable.HeaderSelected, "#words")
    def _header_clicked(self, event: DataTable.HeaderSelected) -> None:
        if event.column_index >= 2:
            self._side = event.column_index - 2
            self._search()
