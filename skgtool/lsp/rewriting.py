"""One rewrite, from the editor's command to the edit that it applies."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from lsprotocol import types

from skgtool.documents.document import Document, Edit
from skgtool.errors import SkgError
from skgtool.jobs.draft_progress import DraftProgress
from skgtool.lsp.buffer import Buffer
from skgtool.lsp.progress import EditorMonitor, tell
from skgtool.lsp.rebasing import rebased
from skgtool.lsp.session import Session
from skgtool.strategies.settings import Settings

_ATTEMPTS = 3
_ECHO_SECONDS = 2  # editors hold back their changes for a moment
_CHANGED = "The text changed meanwhile, so {} left as it is now. Rewrite it again."


class Rewriting:
    def __init__(self, session: Session, buffer: Buffer, style: str, graph: str | None) -> None:
        self.buffer = buffer
        self.monitor = EditorMonitor(session.server)
        self._session, self._style, self._graph = session, style, graph

    async def run(self, selection: types.Range) -> None:
        with self._session.reporting():
            async with self.monitor.showing(f"Rewriting as {self._style}"):
                part = await asyncio.to_thread(self.buffer.selected, selection)
                if not part.sentences:
                    raise SkgError("There is no prose here: quotations, code and markup stay.")
                settings = self._session.settings_for(self.buffer.settings)
                # A starter's graph is built here if need be, in turn with the hints.
                await self._session.look_up(
                    lambda workspace: workspace.rewriter(self._style, settings, graph=self._graph),
                    self.monitor,
                )
                edits = await asyncio.to_thread(self._edits, part, settings)
            self.monitor.check()
            await self._deliver(edits)

    def _edits(self, part: Document, settings: Settings) -> Sequence[Edit]:
        draft_progress = DraftProgress((each.text for each in part.sentences), self.monitor)
        with self._session.open_workspace(self.monitor) as workspace:
            rewriter = workspace.rewriter(self._style, settings, graph=self._graph)
            (made,) = rewriter.rewrite_documents(
                [part], on_text=draft_progress.drafted, progress=draft_progress.finished
            )
        return made.edits

    async def _deliver(self, edits: Sequence[Edit]) -> None:
        session, uri = self._session, self.buffer.uri
        if not edits:
            tell(session.server, types.MessageType.Info, f"Nothing to change for {self._style}.")
            return
        kept = await self._apply(edits)
        growth = accumulate((len(each.text) - len(each.source) for each in kept), initial=0)
        moved = (replace(e, start=e.start + by) for e, by in zip(kept, growth, strict=False))
        session.doubts[uri] = doubts = [each for each in moved if each.warnings]
        session.mark(uri)
        messages = [f"“{_opening(each)}”: {' '.join(each.warnings)}" for each in doubts[:3]]
        if len(doubts) > 3:
            messages.append(f"{len(doubts) - 3} more sentences are marked with a warning.")
        if len(kept) < len(edits):
            messages.append(_CHANGED.format("some of it was" if kept else "it was"))
        if messages:  # as one, since most editors show only the last
            tell(session.server, types.MessageType.Warning, " ".join(messages))

    async def _apply(self, edits: Sequence[Edit]) -> list[Edit]:
        """Send the edits to the editor, again if the text changed meanwhile.

        Returns those applied.
        """
        buffers, uri = self._session.buffers, self.buffer.uri
        for _ in range(_ATTEMPTS):
            if (now := buffers.get(uri)) is None:
                break
            kept = rebased(edits, self.buffer.document, now.document)
            if not any(each.is_change for each in kept):
                return kept
            answer = await self._session.server.workspace_apply_edit_async(self._request(now, kept))
            # Neovim says "applied" even then, so the text has the last word.
            for _ in range(100):
                if buffers.get(uri) is now:
                    await asyncio.sleep(_ECHO_SECONDS / 100)
            after = buffers.get(uri, now)
            if after.text == now.text and not answer.applied:
                raise SkgError("The editor did not apply the rewrite.", answer.failure_reason or "")
            if after.text == now.text or (answer.applied and _have_landed(kept, now, after)):
                return kept
        return []

    def _request(self, now: Buffer, edits: Sequence[Edit]) -> types.ApplyWorkspaceEditParams:
        """One edit of the document, which editors undo in one step."""
        changes = [types.TextEdit(now.range(e.start, e.end), e.text) for e in edits if e.is_change]
        # Neovim does not check version 0. Its first change goes past 1, which it does check.
        number = now.version or int(self._session.editor == "Neovim")
        version = types.OptionalVersionedTextDocumentIdentifier(uri=now.uri, version=number)
        edit = types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(version, changes)])
        return types.ApplyWorkspaceEditParams(edit, f"Rewrite as {self._style}")


def _have_landed(edits: Sequence[Edit], before: Buffer, after: Buffer) -> bool:
    still_due = any(each.is_change for each in rebased(edits, before.document, after.document))
    return not still_due and any(each.is_change and each.text in after.text for each in edits)


def _opening(edit: Edit) -> str:
    words = " ".join(edit.source.split())
    return words if len(words) <= 40 else f"{words[:39]}…"
