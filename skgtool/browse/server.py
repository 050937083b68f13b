"""Datasette on one database, for this computer only."""

import errno
import os
import socket
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import uvicorn
from datasette import Request, Response
from datasette.app import Datasette

from skgtool.errors import SkgError
from skgtool.store.database import Database

App = Callable[[Any, Any, Any], Awaitable[None]]

_HOST = "127.0.0.1"
# Datasette's own limits are too short to count or facet a large corpus on a laptop.
_SETTINGS = {"sql_time_limit_ms": 5000, "facet_time_limit_ms": 1000, "suggest_facets": False}


class Server:
    """Listens from the moment it is made, so that a browser can be sent to `url` at once."""

    def __init__(self, path: Path, port: int) -> None:
        # Refuses a foreign file, and makes an absent one so that its first graph shows up.
        Database(path).close()
        self._app = _for_this_computer(Datasette([str(path)], settings=_SETTINGS).app())
        self._socket = _listen(port)
        self.url = f"http://{_HOST}:{self._socket.getsockname()[1]}/-/skg"

    def run(self) -> None:
        config = uvicorn.Config(self._app, log_level="warning", interface="asgi3", ws="none")
        with self._socket:
            uvicorn.Server(config).run([self._socket])


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_HOST, port))
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE
        cause = "is in use" if busy else f"cannot be used: {os.strerror(error.errno or 0)}"
        raise SkgError(
            f"Port {port} {cause}.", "Pass another with --port, or --port 0 for any free one."
        ) from error


def _for_this_computer(app: App) -> App:
    """Refuse requests for any host name but localhost, to stop DNS rebinding."""

    async def guarded(scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "http":
            name = Request(scope, receive).host.partition(":")[0].lower()
            if name not in (_HOST, "localhost"):
                refusal = Response.text(f"Open this page at {_HOST} or localhost.", status=403)
                await refusal.asgi_send(send)
                return
        await app(scope, receive, send)

    return guarded
