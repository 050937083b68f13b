"""Datasette's hooks. Every `datasette` start loads this, so the pages are imported on first use."""

from __future__ import annotations

import sqlite3
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from datasette import Request, Response, hookimpl

from skgtool.browse import raw_tables
from skgtool.browse.databases import quote_paths, skgtool_databases
from skgtool.browse.links import Links
from skgtool.store.browsing_file import CANNED_QUERIES, add_search_functions
from skgtool.store.views import renew_views

if TYPE_CHECKING:  # datasette.app is only half imported when it loads its plugins
    from datasette.app import Datasette

_DATABASE = r"/(?P<database>[^/]+)"
_GRAPH = _DATABASE + r"/graph/(?P<graph>[^/]+)"
_PAGES = {
    "": "home",
    _DATABASE: "home",
    _GRAPH: "graph",
    _GRAPH + "/search": "search",
    _GRAPH + "/evidence": "evidence",
    _GRAPH + "/words": "words",
    _GRAPH + "/substitutions": "substitutions",
    _GRAPH + r"/word/(?P<word>[^/]+)": "word",
    _GRAPH + r"/word/(?P<word>[^/]+)/edges": "edges",
    _DATABASE + "/leaderboards": "leaderboards",
    _DATABASE + r"/leaderboard/(?P<digest>[^/]+)/(?P<style>[^/]+)": "leaderboard",
    _DATABASE + r"/run/(?P<run>[^/]+)": "run",
    _DATABASE + "/compare": "compare",
    "/.*": "missing",
}


def _view(page: str) -> Callable[[Datasette, Request], Awaitable[Response]]:
    async def view(datasette: Datasette, request: Request) -> Response:
        from skgtool.browse.responses import respond

        return await respond(page, datasette, request)

    return view


@hookimpl
def startup(datasette: Datasette) -> None:
    quote_paths(datasette)


@hookimpl
def prepare_connection(conn: sqlite3.Connection, database: str, datasette: Datasette) -> None:
    if database in skgtool_databases(datasette):
        add_search_functions(conn)
        renew_views(conn, in_file=False)


@hookimpl
def register_routes() -> list[tuple[str, Any]]:
    return [(rf"^/-/skg{path}/?$", _view(page)) for path, page in _PAGES.items()]


@hookimpl
def menu_links(datasette: Datasette) -> list[dict[str, str]]:
    link = {"href": datasette.urls.path("-/skg"), "label": "skgtool: graphs and runs"}
    return [link] if skgtool_databases(datasette) else []


@hookimpl
def get_metadata(datasette: Datasette) -> dict[str, Any]:
    described = {
        name: raw_tables.metadata(Links(datasette, name)) for name in skgtool_databases(datasette)
    }
    return {"databases": described} if described else {}


@hookimpl
def canned_queries(datasette: Datasette, database: str) -> dict[str, Any]:
    if database not in skgtool_databases(datasette):
        return {}
    return {name: dict(query) for name, query in CANNED_QUERIES.items()}


@hookimpl
def render_cell(
    datasette: Datasette, database: str, table: str | None, column: str, value: Any, row: Any
) -> str | Awaitable[str] | None:
    if database not in skgtool_databases(datasette):
        return None
    if table in ("edges", "word_edges") and column == "kind" and str(value).startswith("pmi"):
        return raw_tables.pmi_cell(datasette.get_database(database), value, row)
    return raw_tables.cell(Links(datasette, database), table, column, value)
