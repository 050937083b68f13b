"""Views hold no data, so correcting one needs no new format: an older file gets today's text."""

import re
import sqlite3
from contextlib import closing
from functools import cache
from importlib.resources import files


def renew_views(connection: sqlite3.Connection, *, in_file: bool) -> None:
    """In the file, or only for this connection, where a temporary view hides the file's own."""
    stored = dict(_views_of(connection))
    for name, sql in _views().items():
        if stored.get(name, sql) != sql:
            if in_file:
                connection.execute(f"DROP VIEW {name}")
            connection.execute(sql if in_file else re.sub("^CREATE", "CREATE TEMP", sql))


@cache
def _views() -> dict[str, str]:
    with closing(sqlite3.connect(":memory:")) as new:
        new.executescript(files("skgtool").joinpath("schema.sql").read_text(encoding="utf-8"))
        return dict(_views_of(new))


def _views_of(connection: sqlite3.Connection) -> list[tuple[str, str]]:
    rows = connection.execute("SELECT name, sql FROM sqlite_master WHERE type = 'view'")
    return [(name, sql) for name, sql in rows]
