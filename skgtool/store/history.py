"""The terminal UI's history of rewrites."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import sqlite_utils

from skgtool.store.database import Database


@dataclass(frozen=True, kw_only=True)
class PastRewrite:
    style: str
    graph: str | None
    strategy: str
    model: str | None
    source: str
    output: str
    id: int | None = None  # None until it is stored
    created: str = ""


def remember(database: Database, rewrite: PastRewrite) -> int:
    """Store a rewrite, or correct the output of the one that has its id. Returns the id."""
    with _erasing(database) as tables:
        # An id is used again once its row is gone, so the source has to agree too.
        corrected = tables.execute(
            "UPDATE rewrites SET output = ? WHERE id = ? AND source = ?",
            [rewrite.output, rewrite.id, rewrite.source],
        )
        if rewrite.id is not None and corrected.rowcount:
            return rewrite.id
        added = tables.execute(
            "INSERT INTO rewrites (style, graph, strategy, model, source, output) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            [
                *(rewrite.style, rewrite.graph, rewrite.strategy, rewrite.model),
                *(rewrite.source, rewrite.output),
            ],
        )
        return int(added.lastrowid or 0)


def search(database: Database, query: str = "", limit: int = 200) -> list[PastRewrite]:
    """The newest rewrites whose style, source or output has every word of the query."""
    words = query.casefold().split()
    # SQLite's own LIKE and lower() know the case of ASCII letters only.
    database.tables.conn.create_function(
        "matches_query", 1, lambda text: all(word in text.casefold() for word in words)
    )
    rows = database.rows(
        "SELECT * FROM rewrites WHERE matches_query(style || ' ' || source || ' ' || output) "
        "ORDER BY id DESC LIMIT ?",
        [limit],
    )
    return [_rewrite(row) for row in rows]


def forget(database: Database, rewrite: PastRewrite) -> None:
    with _erasing(database) as tables:
        tables.execute("DELETE FROM rewrites WHERE id = ?", [rewrite.id])


def clear(database: Database) -> None:
    with _erasing(database) as tables:
        tables.execute("DELETE FROM rewrites")


@contextmanager
def _erasing(database: Database) -> Iterator[sqlite_utils.Database]:
    """A transaction whose deleted text does not linger in the file's free pages."""
    database.rows("PRAGMA secure_delete = ON")
    with database.writing() as tables:
        yield tables


def _rewrite(row: sqlite3.Row) -> PastRewrite:
    return PastRewrite(**dict(row))
