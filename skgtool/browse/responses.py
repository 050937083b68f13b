"""From a request to a page. The database is opened for each, so every page is current."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from datasette import Forbidden, Request, Response
from datasette.utils import tilde_decode

from skgtool.browse import graph_pages, leaderboard_pages, run_pages, word_pages
from skgtool.browse.databases import may_see, skgtool_databases
from skgtool.browse.links import Links
from skgtool.browse.rendering import HEADERS, render
from skgtool.browse.visit import Context, Missing, Visit
from skgtool.errors import SkgError
from skgtool.store.database import Database

if TYPE_CHECKING:
    from datasette.app import Datasette

_PAGES: Mapping[str, Callable[[Visit], Context]] = {
    "home": leaderboard_pages.home,
    "graph": graph_pages.graph,
    "search": word_pages.search,
    "evidence": graph_pages.evidence,
    "words": graph_pages.words,
    "substitutions": graph_pages.substitutions,
    "word": word_pages.word,
    "edges": word_pages.edges,
    "leaderboards": leaderboard_pages.leaderboards,
    "leaderboard": leaderboard_pages.leaderboard,
    "run": run_pages.run,
    "compare": run_pages.compare,
}


async def respond(page: str, datasette: Datasette, request: Request) -> Response:
    served = skgtool_databases(datasette)
    visible = [name for name in served if await may_see(datasette, request.actor, name)]
    path = {name: tilde_decode(value) for name, value in request.url_vars.items()}
    name = path.get("database") or next(iter(visible or served), "")
    if name in served and name not in visible:
        raise Forbidden("view-table")
    await datasette.ensure_permissions(request.actor, [] if visible else ["view-instance"])
    links = Links(datasette, name) if name in served else None
    frame = {
        "links": links,
        "databases": [Links(datasette, each) for each in visible],
        "datasette_home": datasette.urls.instance(),
    }

    def html() -> str:
        if not served:
            raise Missing(
                "None of the databases here was made by skgtool.",
                "Run `skgtool browse`, or give `datasette` the path of a skgtool database.",
            )
        if links is None or page not in _PAGES:
            raise Missing("There is no such page.")
        query = {key: request.args[key] for key in request.args}
        with closing(Database(Path(served[name].path), read_only=True)) as database:
            visit = Visit(database, links, path, query)
            return render(page, {**frame, "visit": visit, **_PAGES[page](visit)})

    try:
        body, status = await asyncio.to_thread(html), 200
    except SkgError as error:
        body = render("problem", {**frame, "error": error})
        status = 404 if isinstance(error, Missing) else 503
    return Response.html(body, status=status, headers=dict(HEADERS))
