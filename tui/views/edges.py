"""A word's edges, and the trail of words that led to it."""

from rich.text import Text
from textual import on
from textual.widgets import DataTable

from skgtool.graph.parts import RELATIONS, Node
from skgtool.store.graphs import GraphInfo
from skgtool.store.lookups import Neighbour
from skgtool.store.sentences import spelled
from skgtool.tui.jobs import Job
from skgtool.tui.marking import cell, number, plain
from skgtool.tui.session import Session
from skgtool.tui.widgets.table import Table
from skgtool.workspace import Workspace

_ORDER = (*RELATIONS, "pmi_1", "pmi_2")


class EdgeTable(Table[Neighbour]):
    def __init__(self, session: Session) -> None:
        super().__init__("edges")
        self._session = session
        self._info: GraphInfo | None = None
        self.trail: list[Node] = []

    def start_at(self, info: GraphInfo, node: Node | None) -> None:
        self._info, self.trail = info, [node] if node else []
        self._look_up()

    def back(self) -> None:
        if len(self.trail) > 1:
            self.trail.pop()
            self._look_up()

    @on(DataTable.RowSelected)
    def _walk(self) -> None:
        if self.current:
            self.trail.append(self.current.node)
            self._look_up()

    def _look_up(self) -> None:
        if not (self._info and self.trail):
            self._session.jobs.stop("edges")
            self._show([], {})
            return
        name, trail = self._info.name, list(self.trail)

        def look(workspace: Workspace, _: Job) -> tuple[list[Neighbour], dict[str, str]]:
            graph = workspace.graph(name)
            neighbours = graph.neighbours(trail[-1])
            words = {node.word for node in (*trail, *(edge.node for edge in neighbours))}
            return neighbours, {word: spelled(graph, word) for word in words}

        self._session.jobs.start("edges", look, lambda found: self._show(*found))

    def _show(self, neighbours: list[Neighbour], written: dict[str, str]) -> None:
        styles = self._info.styles if self._info else ("", "")
        kinds = {f"pmi_{at}": f"near, {style}" for at, style in enumerate(styles, 1)}

        def cells(edge: Neighbour) -> list[Text]:
            weight = number(edge.weight, ".2f") if edge.kind in kinds else cell("")
            return [
                cell(kinds.get(edge.kind, edge.kind), 16),
                cell(written[edge.node.word], 16),
                weight,
            ]

        ordered = sorted(neighbours, key=lambda edge: _ORDER.index(edge.kind))
        self.fill(["Edge", "Word", "PMI"], ordered, cells)
        words = [written.get(node.word, node.word) for node in self.trail]
        trail = " › ".join(["…", *words[-2:]] if len(words) > 3 else words)
        self.border_title = plain(f"Edges · {trail}" if trail else "Edges")
        hints = ["enter walks" if neighbours else "no edges", *["bksp back"] * (len(words) > 1)]
        self.border_subtitle = " · ".join(hints)
