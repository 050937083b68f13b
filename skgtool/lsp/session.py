"""What the server's handlers share: the open texts, their marks, and a way to the workspace."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from skgtool.corpus.project import PathSettings
from skgtool.documents.document import Edit
from skgtool.errors import Cancelled, SkgError, first_line
from skgtool.lsp import hints
from skgtool.lsp.buffer import Buffer
from skgtool.lsp.progress import EditorMonitor, tell
from skgtool.monitor import Monitor
from skgtool.resident.workspace import ResidentWorkspace
from skgtool.strategies.settings import Settings
from skgtool.workspace import Workspace

T = TypeVar("T")
SettingsFor = Callable[[PathSettings], Settings]
_PAUSE_SECONDS = 0.3  # in the typing, before the hints follow it


class Session:
    def __init__(self, server: LanguageServer, db: Path | None, settings_for: SettingsFor) -> None:
        self.server = server
        self.settings_for = settings_for
        self.editor = ""  # its name
        self.buffers: dict[str, Buffer] = {}
        self.doubts: dict[str, list[Edit]] = {}  # the last rewrite's edits that have warnings
        self._db = db
        # One thread, so that two lookups never both build a starter's graph.
        self._lookups = ThreadPoolExecutor(1)
        self._marking: dict[str, asyncio.Task[None]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._told: set[str] = set()

    def open_workspace(self, monitor: Monitor | None = None) -> Workspace:
        return ResidentWorkspace(self._db, monitor=monitor)

    async def look_up(self, work: Callable[[Workspace], T], monitor: Monitor | None = None) -> T:
        def run() -> T:
            with self.open_workspace(own) as workspace:
                return work(workspace)

        own = monitor or EditorMonitor(self.server)
        return await asyncio.get_running_loop().run_in_executor(self._lookups, run)

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)  # the loop holds a task only weakly
        task.add_done_callback(self._tasks.discard)
        return task

    @contextmanager
    def reporting(self, *, once: bool = False) -> Iterator[None]:
        """Show an error in the editor. What would fail at every keystroke is shown `once`."""
        try:
            yield
        except Cancelled:
            pass
        except Exception as error:
            is_plain = isinstance(error, SkgError | OSError)
            message = str(error) if is_plain else f"{type(error).__name__}: {first_line(error)}"
            if not (once and message in self._told):
                self._told.add(message)
                tell(self.server, types.MessageType.Error, message)

    def mark(self, uri: str) -> None:
        """Publish the text's hints and warnings, in place of any that are on their way."""
        if earlier := self._marking.pop(uri, None):
            earlier.cancel()
        if buffer := self.buffers.get(uri):
            self._marking[uri] = self.start(self._mark(buffer))
        else:
            self.doubts.pop(uri, None)
            self._publish(uri, [], None)

    async def _mark(self, buffer: Buffer) -> None:
        await asyncio.sleep(_PAUSE_SECONDS)
        marks: list[types.Diagnostic] = []
        with self.reporting(once=True):
            doubts = self.doubts.get(buffer.uri, [])
            marks += await asyncio.to_thread(lambda: list(_warnings(buffer, doubts)))
            settings = self.settings_for(buffer.settings)
            marks += await self.look_up(lambda w: hints.diagnostics(w, buffer, settings))
        self._publish(buffer.uri, marks, buffer.version)

    def _publish(self, uri: str, marks: list[types.Diagnostic], version: int | None) -> None:
        params = types.PublishDiagnosticsParams(uri, marks, version)
        self.server.text_document_publish_diagnostics(params)


def _warnings(buffer: Buffer, doubts: list[Edit]) -> Iterator[types.Diagnostic]:
    """A diagnostic for each warned-about sentence that still stands in the text as rewritten."""
    for edit in doubts:
        places = (buffer.text.find(edit.text, edit.start), buffer.text.rfind(edit.text))
        found = [place for place in places if place >= 0 and edit.text]
        if found:
            place = buffer.range(found[0], found[0] + len(edit.text))
            severity = types.DiagnosticSeverity.Warning
            yield types.Diagnostic(place, " ".join(edit.warnings), severity, source="skgtool")
