"""One graph to and from a file of its own. The file is an ordinary skgtool database."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from skgtool.errors import SkgError
from skgtool.files import check_writable, replacing, reported_as
from skgtool.graph.parts import Edge, Graph
from skgtool.monitor import Monitor
from skgtool.store.database import Database, UnusableFile
from skgtool.store.graphs import GraphInfo, list_graphs, save_graph
from skgtool.store.lookups import StoredGraph, node_from, substitution_from
from skgtool.text.limits import MAX_ROW

_TABLES = ("graphs", "nodes", "edges", "examples", "substitutions", "cues")
# What a column of each declared type may hold. SQLite itself lets any column hold anything.
_FITS = {
    "TEXT": f"typeof({{0}}) = 'text' AND length({{0}}) <= {MAX_ROW}",
    "INTEGER": "typeof({0}) = 'integer'",
    "REAL": "typeof({0}) IN ('real', 'integer') AND abs({0} * 1.0) < 1e300",
}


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
    check_writable(path)
    if path.exists() and path.samefile(stored.database.path):
        raise SkgError(f"{path} is the database itself.", "Name another file.")
    if path.exists() and not replace:
        raise SkgError(f"{path} exists.", "Pass --replace, or name another file.")
    with replacing(path) as scratch, reported_as(scratch, path):
        try:
            with closing(Database(scratch)) as target:
                save_graph(target, stored.info.name, load_graph(stored), monitor)
        finally:  # on a full disk SQLite may be unable to finish with its journal
            Path(f"{scratch}-journal").unlink(missing_ok=True)


def import_graph(
    database: Database, path: Path, monitor: Monitor, *, name: str | None, replace: bool
) -> GraphInfo:
    """Copy the one graph of an export. Only rows are read, never its schema, views or triggers."""
    if not path.is_file():
        raise SkgError(f"There is no file {path}.", "Check the path.")
    if path.samefile(database.path):
        raise SkgError(f"{path} is the database itself.", "Name a file made by `skgtool export`.")
    with closing(_open_export(path)) as source:
        own_name, graph = _read_export(source, database)
        try:
            return save_graph(database, name or own_name, graph, monitor, replace=replace)
        except SkgError as error:
            if isinstance(error.__cause__, sqlite3.IntegrityError):
                raise _not_whole(path) from error
            raise


def _open_export(path: Path) -> Database:
    try:
        return Database(path, read_only=True)
    except UnusableFile as error:
        raise SkgError(error.cause, "Name a file made by `skgtool export`.") from error


def _read_export(source: Database, model: Database) -> tuple[str, Graph]:
    try:
        if not all(_is_plain_data(source, model, table) for table in _TABLES) or source.problems():
            raise _not_whole(source.path)
        graphs = list_graphs(source)
        graph = load_graph(StoredGraph(source, graphs[0])) if len(graphs) == 1 else None
    except (SkgError, LookupError, TypeError, ValueError, RecursionError) as error:
        raise _not_whole(source.path) from error
    if graph is None:
        raise SkgError(
            f"{source.path} holds {len(graphs)} graphs, not one.",
            f"Take one out with `skgtool export NAME FILE --db {source.path}`." if graphs else "",
        )
    counted = source.rows(
        "SELECT count(text_1), count(text_2), count(text_1 || text_2) FROM examples"
    )[0]
    named = all(text.strip() for text in (graphs[0].name, *graph.styles))
    # The digest names the graph's files in the cache, so it must not be a path.
    has_digest = re.fullmatch("[0-9a-f]{64}", graph.digest)
    if not (named and has_digest and tuple(counted) == (*graph.sentences, graph.pairs)):
        raise _not_whole(source.path)
    return graphs[0].name, graph


def _is_plain_data(source: Database, model: Database, table: str) -> bool:
    """A real table with our columns, none of them computed, and values of their types."""
    describe = 'SELECT name, type, hidden, "notnull" OR pk FROM pragma_table_xinfo(?)'
    ours, theirs = ({tuple(row) for row in db.rows(describe, [table])} for db in (model, source))
    stored = "SELECT 1 FROM sqlite_master WHERE type = 'table' AND rootpage AND name = ?"
    if theirs != ours or not source.rows(stored, [table]):
        return False
    fits = " AND ".join(
        f"({_FITS[kind]}{'' if required else ' OR {0} IS NULL'})".format(f'"{column}"')
        for column, kind, _, required in ours
    )
    return not source.rows(f"SELECT 1 FROM {table} WHERE NOT ({fits}) LIMIT 1")


def _not_whole(path: Path) -> SkgError:
    return SkgError(f"{path} does not hold a whole graph.", "Export it again.")
