"""Which of Datasette's databases are skgtool's, and who may see them."""

from __future__ import annotations

import sqlite3
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from datasette.database import Database

from skgtool.store.browsing_file import is_skgtool_file

if TYPE_CHECKING:
    from datasette.app import Datasette

_TABLES_ON_PAGES = (
    *("graphs", "nodes", "edges", "examples", "substitutions"),
    *("runs", "outputs", "scores"),
)
# Datasette asks for metadata many times a request.
_recognised: WeakKeyDictionary[Database, bool] = WeakKeyDictionary()


class QuotedDatabase(Database):
    """A database whose path is URI-quoted. Datasette's own misreads #, ? and % in a path."""

    def connect(self, write: bool = False) -> sqlite3.Connection:
        quoted = Path(self.path).resolve().as_uri().removeprefix("file:")
        connection = Database(self.ds, quoted, self.is_mutable).connect(write)
        self._all_file_connections.append(connection)
        return connection


def skgtool_databases(datasette: Datasette) -> dict[str, Database]:
    """The served databases that are skgtool's, by name, in the order served."""
    for database in datasette.databases.values():
        if database not in _recognised:
            _recognised[database] = bool(database.path) and is_skgtool_file(Path(database.path))
    return {name: db for name, db in datasette.databases.items() if _recognised[db]}


def quote_paths(datasette: Datasette) -> None:
    for name, database in skgtool_databases(datasette).items():
        if set("#?%") & set(str(database.path)):
            quoted = QuotedDatabase(datasette, database.path, database.is_mutable)
            quoted.name, quoted.route = name, database.route
            datasette.databases[name] = quoted


async def may_see(datasette: Datasette, actor: Any, name: str) -> bool:
    """Whether the actor may view every table that our pages join."""
    for table in _TABLES_ON_PAGES:
        checks = [("view-table", (name, table)), ("view-database", name), "view-instance"]
        visible, _ = await datasette.check_visibility(actor, permissions=checks)
        if not visible:
            return False
    return True
