"""One graph to and from a file of its own. The file is an ordinary skgtool database."""

from contextlib import closing
from pathlib import Path

from skgtool.errors import SkgError
from skgtool.files import replacing
from skgtool.graph.parts import Edge, Graph
from skgtool.monitor import Monitor
from skgtool.store.database import Database
from skgtool.store.graphs import GraphInfo, list_graphs, save_graph
from skgtool.store.lookups import StoredGraph, node_from, substitution_from

_TABLES = ("graphs", "nodes", "edges", "examples", "substitutions", "cues")


def load_graph(stored: StoredGraph) -> Graph:
    info, rows = stored.info, stored.database.rows
    nodes = rows("SELECT * FROM nodes WHERE graph_id = ? ORDER BY id", [info.id])
    at = {row["id"]: position for position, row in enumerate(nodes)}
    edges = rows(
        "SELECT edges.* FROM nodes JOIN edges ON source = id WHERE graph_id = ? ORDER BY 1, 2, 3",
        [info.id],
    )
    mined = rows("SELECT * FROM substitutions WHERE graph_id = ? ORDER BY 2, 3, 4", [info.id])
    cues = rows("SELECT cue, weight FROM cues WHERE graph_id = ?", [info.id])
    return Graph(
        styles=info.styles,
        options=info.options,
        digest=info.digest,
        sentences=info.sentences,
        pairs=info.pairs,
        nodes=[node_from(row) for row in nodes],
        edges=[Edge(at[e["source"]], e["kind"], at[e["target"]], e["weight"]) for e in edges],
        substitutions=[substitution_from(row) for row in mined],
        cues={row["cue"]: row["weight"] for row in cues},
        examples=stored.examples,
        builder=info.builder,
    )


def export_graph(stored: StoredGraph, path: Path, monitor: Monitor, *, replace: bool) -> None:
    if path.exists() and path.samefile(stored.database.path):
        raise SkgError(f"{path} is the database itself.", "Name another file.")
    if path.exists() and not replace:
        raise SkgError(f"{path} exists.", "Pass --replace, or name another file.")
    with replacing(path) as scratch, closing(Database(scratch)) as target:
        save_graph(target, stored.info.name, load_graph(stored), monitor)


def import_graph(
    database: Database, path: Path, monitor: Monitor, *, name: str | None, replace: bool
) -> GraphInfo:
    """Only rows cross over. Nothing of the file's own schema, views or triggers does."""
    if not path.is_file():
        raise SkgError(f"There is no file {path}.")
    if path.samefile(database.path):
        raise SkgError(f"{path} is the database itself.", "Name a file made by `skgtool export`.")
    damaged = SkgError(f"{path} does not hold a whole graph.", "Export it again.")
    with closing(Database(path, read_only=True)) as source:
        tables = source.rows("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage")
        if not {row[0] for row in tables}.issuperset(_TABLES) or source.problems():
            raise damaged
        try:
            graphs = list_graphs(source)
            if len(graphs) != 1:
                raise SkgError(
                    f"{path} holds {len(graphs)} graphs, not one.",
                    f"Take one out with `skgtool export NAME FILE --db {path}`.",
                )
            graph = load_graph(StoredGraph(source, graphs[0]))
            return save_graph(database, name or graphs[0].name, graph, monitor, replace=replace)
        except (LookupError, TypeError, ValueError) as error:
            raise damaged from error
