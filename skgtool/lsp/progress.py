"""A monitor that shows a worker thread's progress in the editor, and lets the editor cancel."""

import asyncio
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from skgtool.monitor import Monitor


def tell(server: LanguageServer, kind: types.MessageType, message: str) -> None:
    # VS Code would make a link, even to a command, of the user's own [text](target).
    server.window_show_message(types.ShowMessageParams(kind, message.replace("](", "] (")))


class EditorMonitor(Monitor):
    def __init__(self, server: LanguageServer) -> None:
        super().__init__()
        self._server = server
        self._loop = asyncio.get_running_loop()
        self._token: str | None = None
        self._shown = types.WorkDoneProgressReport()

    def show(self, task: str, done: float, total: float | None) -> None:
        percentage = int(100 * done / total) if total else None
        report = types.WorkDoneProgressReport(message=task, percentage=percentage)
        if report != self._shown and (total is None or done < total):
            self._shown = report
            self._loop.call_soon_threadsafe(self._report, report)

    def note(self, message: str) -> None:
        self._loop.call_soon_threadsafe(tell, self._server, types.MessageType.Info, message)

    def warn(self, message: str) -> None:
        self._loop.call_soon_threadsafe(tell, self._server, types.MessageType.Warning, message)

    @asynccontextmanager
    async def showing(self, title: str) -> AsyncIterator[None]:
        progress, window = self._server.work_done_progress, self._server.client_capabilities.window
        if window and window.work_done_progress:
            with suppress(JsonRpcException):  # an editor may decline
                await progress.create_async(token := str(uuid.uuid4()))
                progress.tokens[token].add_done_callback(lambda _: self.cancel())
                begin = types.WorkDoneProgressBegin(title, cancellable=True, percentage=0)
                progress.begin(token, begin)
                self._token = token
        try:
            yield
        finally:
            if self._token:
                progress.end(self._token, types.WorkDoneProgressEnd())
                self._token = None

    def _report(self, report: types.WorkDoneProgressReport) -> None:
        if self._token:
            self._server.work_done_progress.report(self._token, report)
