"""The protocol's handlers. None of them waits for a model."""

import asyncio
from dataclasses import replace
from importlib.metadata import version as version_of
from pathlib import Path
from typing import cast

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from skgtool.documents.document import Unit
from skgtool.errors import SkgError
from skgtool.lsp import actions, hints
from skgtool.lsp.buffer import Buffer
from skgtool.lsp.rewriting import Rewriting
from skgtool.lsp.session import Session, SettingsFor


def language_server(db: Path | None, settings_for: SettingsFor) -> LanguageServer:
    # pygls ends lines at U+2028 and form feeds too, which would corrupt incremental changes.
    full = types.TextDocumentSyncKind.Full
    server = LanguageServer("skgtool", version_of("skgtool"), text_document_sync_kind=full)
    session = Session(server, db, settings_for)
    running: set[Rewriting] = set()

    @server.feature(types.INITIALIZE)
    def met(params: types.InitializeParams) -> None:
        session.editor = params.client_info.name if params.client_info else ""

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        uri = params.text_document.uri
        text, path = server.workspace.get_text_document(uri), to_fs_path(uri)
        unit = cast(Unit, types.PositionEncodingKind(server.workspace.position_encoding).value)
        language, version = text.language_id or "", params.text_document.version
        file = Path(path) if path and Path(path).name else None
        session.buffers[uri] = Buffer(uri, file, language, version, text.source, unit)
        session.mark(uri)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(params: types.DidSaveTextDocumentParams) -> None:
        """Replace the buffer with a copy, which reads the project's settings again."""
        uri = params.text_document.uri
        if uri in session.buffers:
            session.buffers[uri] = replace(session.buffers[uri])
            session.mark(uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        session.buffers.pop(params.text_document.uri, None)
        stop(params.text_document.uri)
        session.mark(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([actions.KIND]))
    async def offer(params: types.CodeActionParams) -> list[types.CodeAction]:
        uri, only = params.text_document.uri, params.context.only
        wanted = not only or any(f"{actions.KIND.value}.".startswith(k + ".") for k in only)
        if not wanted or (buffer := session.buffers.get(uri)) is None:
            return []

        def listed() -> list[types.CodeAction]:
            with session.open_workspace() as workspace:
                return actions.rewrite_actions(workspace, buffer, params.range)

        offers = [actions.stop_action(uri)] * any(each.buffer.uri == uri for each in running)
        with session.reporting(once=True):
            offers += await asyncio.to_thread(listed)
        return offers

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> types.Hover | None:
        with session.reporting(once=True):
            if buffer := session.buffers.get(params.text_document.uri):
                return await session.look_up(lambda w: hints.hover(w, buffer, params.position))
        return None

    @server.command(actions.REWRITE)
    def rewrite(uri: str, version: int, selection: types.Range, style: str, graph: str) -> None:
        with session.reporting():
            buffer = session.buffers.get(uri)
            if buffer is None or buffer.version != version:
                raise SkgError("The text changed after it was selected.", "Select it again.")
            running.add(job := Rewriting(session, replace(buffer), style, graph or None))
            task = session.start(job.run(selection))
            task.add_done_callback(lambda _: running.discard(job))
            # Or a worker would keep the process alive after the editor has left.
            task.add_done_callback(lambda _: job.monitor.cancel())

    @server.command(actions.STOP)
    def stop(uri: str) -> None:
        for job in running:
            if job.buffer.uri == uri:
                job.monitor.cancel()

    return server
