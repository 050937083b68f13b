"""Storing, listing and removing whole graphs."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from skgtool.corpus.examples import Example
from skgtool.errors import SkgError
from skgtool.graph.parts import EDGE_KINDS, PARTS_OF_SPEECH, BuildOptions, Graph
from skgtool.monitor import Monitor
from skgtool.store.database import Database
from skgtool.store.views import renew_views

_ROWS_A_STEP = 5000


@dataclass(frozen=True)
class GraphInfo:
    id: int
    name: str
    styles: tuple[str, str]
    starter: str | None
    options: BuildOptions
    digest: str
    builder: int
    sentences: tuple[int, int]
    pairs: int
    nodes: Mapping[str, int]
    edges: Mapping[str, int]

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "styles": list(self.styles),
            "nodes": dict(self.nodes),
            "edges": dict(self.edges),
            "sentences": list(self.sentences),
            "pairs": self.pairs,
            "digest": self.digest,
            "starter": self.starter is not None,
        }


def list_graphs(database: Database) -> list[GraphInfo]:
    return [_info(row) for row in database.rows("SELECT * FROM graphs ORDER BY name")]


def find_graph(database: Database, name: str) -> GraphInfo | None:
    rows = database.rows("SELECT * FROM graphs WHERE name = ?", [name])
    return _info(rows[0]) if rows else None


def check_name_is_free(database: Database, name: str) -> None:
    """Refuse a name that is taken, unless by a starter's graph, which can be built again."""
    existing = find_graph(database, name)
    if existing and not existing.starter:
        raise SkgError(f"A graph named {name!r} exists.", "Pass --replace, or pick another name.")


def check_still_stored(database: Database, graph: GraphInfo) -> None:
    """Raise if another process replaced or removed the graph, which would then read as empty."""
    if not database.rows("SELECT 1 FROM graphs WHERE id = ?", [graph.id]):
        raise SkgError(
            f"The graph {graph.name!r} was replaced or removed while it was in use.", "Try again."
        )


def remove_graph(database: Database, name: str) -> None:
    with database.writing() as tables:
        database.refuse_damage()
        tables.execute("DELETE FROM graphs WHERE name = ?", [name])


def save_graph(
    database: Database,
    name: str,
    graph: Graph,
    monitor: Monitor,
    *,
    replace: bool = False,
    starter: str | None = None,
) -> GraphInfo:
    """Write the graph in one transaction."""
    task = "Saving the graph"
    total = sum(map(len, (graph.nodes, graph.edges, graph.examples, graph.substitutions)))
    total += len(graph.cues)
    done = 0
    with database.writing() as tables:
        stored = find_graph(database, name)
        if starter and stored and (stored.starter, stored.builder) == (starter, graph.builder):
            return stored  # another process got here first, and is using it
        if not replace:
            check_name_is_free(database, name)
        remove_graph(database, name)
        renew_views(database.connection, in_file=True)
        graph_id = tables.table("graphs").insert(_header(name, graph, starter)).last_pk
        first_node = database.rows("SELECT coalesce(max(id), 0) + 1 FROM nodes")[0][0]
        for statement, rows in _inserts(graph, graph_id, first_node):
            for step in _steps(rows):
                tables.conn.executemany(statement, step)
                done += len(step)
                monitor.progress(task, done, total)
        return _info(database.rows("SELECT * FROM graphs WHERE id = ?", [graph_id])[0])


def _header(name: str, graph: Graph, starter: str | None) -> dict[str, Any]:
    nodes = Counter(node.pos for node in graph.nodes)
    edges = Counter(edge.kind for edge in graph.edges)
    counts = {
        "nodes": {pos: nodes[pos] for pos in PARTS_OF_SPEECH},
        "edges": {kind: edges[kind] for kind in EDGE_KINDS},
    }
    return {
        "name": name,
        "style_1": graph.styles[0],
        "style_2": graph.styles[1],
        "starter": starter,
        "window": graph.options.window,
        "smoothing": graph.options.smoothing,
        "keep": graph.options.keep,
        "digest": graph.digest,
        "builder": graph.builder,
        "sentences_1": graph.sentences[0],
        "sentences_2": graph.sentences[1],
        "pairs": graph.pairs,
        "counts": json.dumps(counts),
    }


def _inserts(graph: Graph, graph_id: Any, base: int) -> Iterator[tuple[str, Iterable[Any]]]:
    yield (
        "INSERT INTO nodes VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (base + at, graph_id, node.word, node.pos, *node.counts, *node.polarities)
            for at, node in enumerate(graph.nodes)
        ),
    )
    yield (
        "INSERT INTO edges VALUES (?, ?, ?, ?)",
        ((base + e.source, e.kind, base + e.target, e.weight) for e in graph.edges),
    )
    yield (
        "INSERT INTO substitutions VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (
                *(graph_id, s.to_side + 1, s.phrase, s.replacement),
                *(s.evidence, s.support, s.confidence, s.need),
            )
            for s in graph.substitutions
        ),
    )
    yield "INSERT INTO cues VALUES (?, ?, ?)", ((graph_id, *cue) for cue in graph.cues.items())
    yield (
        "INSERT INTO examples (graph_id, text_1, text_2) VALUES (?, ?, ?)",
        ((graph_id, example.first, example.second) for example in graph.examples),
    )


def _steps(rows: Iterable[Any]) -> Iterator[list[Any]]:
    remaining = iter(rows)
    while step := list(islice(remaining, _ROWS_A_STEP)):
        yield step


def _info(row: sqlite3.Row) -> GraphInfo:
    counts = json.loads(row["counts"])
    return GraphInfo(
        id=row["id"],
        name=row["name"],
        styles=(row["style_1"], row["style_2"]),
        starter=row["starter"],
        options=BuildOptions(row["window"], row["smoothing"], row["keep"]),
        digest=row["digest"],
        builder=row["builder"],
        sentences=(row["sentences_1"], row["sentences_2"]),
        pairs=row["pairs"],
        nodes=counts["nodes"],
        edges=counts["edges"],
    )


class StoredExamples:
    """A graph's examples in corpus order, read a page at a time so that no lock is held."""

    def __init__(self, database: Database, graph: GraphInfo) -> None:
        self._database = database
        self._graph = graph

    def __len__(self) -> int:
        return sum(self._graph.sentences) - self._graph.pairs

    def __contains__(self, example: object) -> bool:
        return any(example == stored for stored in self)

    def __iter__(self) -> Iterator[Example]:
        last = 0
        while rows := self._database.rows(
            "SELECT id, text_1, text_2 FROM examples WHERE graph_id = ? AND id > ? "
            "ORDER BY id LIMIT ?",
            [self._graph.id, last, _ROWS_A_STEP],
        ):
            last = rows[-1]["id"]
            yield from (Example(row["text_1"], row["text_2"]) for row in rows)
        check_still_stored(self._database, self._graph)
