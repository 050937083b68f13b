"""Opening, saving, and the question before unsaved work is lost."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from skgtool.errors import SkgError
from skgtool.files import check_no_database
from skgtool.tui.dialogs.paths import PathDialog
from skgtool.tui.dialogs.question import Question
from skgtool.tui.jobs import readable
from skgtool.tui.session import Session
from skgtool.tui.write.editor import SourceEditor
from skgtool.tui.write.result import ResultPane
from skgtool.tui.write.text_file import TextFile

T = TypeVar("T")


class Files:
    """Its coroutines wait for dialogs, so they run in workers."""

    def __init__(self, session: Session, editor: SourceEditor, result: ResultPane) -> None:
        self._session = session
        self._editor = editor
        self._result = result
        self.begin(None)

    def begin(self, opened: TextFile | None) -> None:
        """Start on another text, which is safe as it stands if it came from a file."""
        self.opened = opened
        self._saved: dict[str, TextFile] = {}  # by what was saved: source or result
        self._safe_source = opened.text if opened else ""

    @property
    def unsaved(self) -> bool:
        return self._source_unsaved or self._result_unsaved

    @property
    def _source_unsaved(self) -> bool:
        return bool(self._editor.source.strip()) and self._editor.source != self._safe_source

    @property
    def _result_unsaved(self) -> bool:
        review, saved = self._result.review, self._saved.get("result")
        return review is not None and review.output != (saved.text if saved else review.source)

    async def may_discard(self) -> bool:
        while self.unsaved:
            what = "result" if self._result_unsaved else "source"
            question = Question(
                "Unsaved work", f"The {what} is not saved.", {"save": "Save", "discard": "Discard"}
            )
            answer = await self._editor.app.push_screen_wait(question)
            if answer != "save":
                return answer == "discard"
            if not await self._save(what):
                return False
        return True

    async def pick(self) -> TextFile | None:
        path = await self._editor.app.push_screen_wait(PathDialog("Open", "Open"))
        opened = await self._tried(lambda: TextFile.read(path)) if path else None
        return opened if opened and await self.may_discard() else None

    async def save(self, *, ask: bool = False) -> None:
        review = self._result.review
        what: str | None = "result" if review else "source"
        if review and review.source != self._editor.source:
            text = "The source has changed since it was rewritten. Which do you want to save?"
            question = Question("Save", text, {"result": "Result", "source": "Source"})
            what = await self._editor.app.push_screen_wait(question)
        if what:
            await self._save(what, ask=ask)

    async def _may_save_result(self) -> bool:
        """Whether to save. It refuses a running rewrite, and asks about an unfinished one."""
        entries = self._result.review.entries if self._result.review else ()
        waiting = sum(entry.result is None for entry in entries)
        if waiting and self._session.jobs.is_busy("model"):
            notice = "The rewrite is still running. Save when it has ended, or stop it with Esc."
            self._editor.notify(notice, severity="warning")
            return False
        if not waiting:
            return True
        text = f"{waiting} of {len(entries)} sentences were not rewritten, and stand as they were."
        question = Question("Save an unfinished result?", text, {"yes": "Save"}, risky=True)
        return await self._editor.app.push_screen_wait(question) is not None

    async def _save(self, what: str, *, ask: bool = False) -> bool:
        if what == "result" and not await self._may_save_result():
            return False
        last = self._saved.get(what) or (self.opened if what == "source" else None)
        path = last.path if last and not ask else await self._ask_path(what, last)
        if path is None or not await self._may_write(path, last):
            return False
        review = self._result.review if what == "result" else None
        source = review.source if review else self._editor.source
        like = self.opened or TextFile(path, "")
        text, edits = (review.output, review.edits) if review else (source, ())
        try:
            file = await asyncio.to_thread(like.saved_as, path, text, edits)
            await asyncio.to_thread(file.write)
        except SkgError as error:
            self._session.jobs.report(error)
            self._saved.pop(what, None)  # so that the next try asks where
            return False
        self._saved[what] = file
        # A saved result stands for its source, unless that has been saved in a later state.
        if self._source_unsaved:
            self._safe_source = source
        self._session.say(f"Saved the {what} to {path}")
        return True

    async def _ask_path(self, what: str, last: TextFile | None) -> Path | None:
        review = self._result.review
        name = last.path if last else self.opened.path if self.opened else Path("untitled.txt")
        if review and what == "result" and not last:
            style = "".join(c if c.isalnum() else "-" for c in review.choices.style)
            name = name.with_name(f"{name.stem}.{style}{name.suffix}")
        dialog = PathDialog(f"Save the {what}", "Save", str(name), saving=True)
        return await self._editor.app.push_screen_wait(dialog)

    async def _may_write(self, path: Path, last: TextFile | None) -> bool:
        ours = last if last and last.path == path else None

        def is_free() -> bool:
            check_no_database(path, self._session.database)
            return not path.exists() or bool(ours and ours.is_on_disk)

        free = await self._tried(is_free)
        if free is not False:
            return bool(free)
        why = "was changed by another program" if ours else "exists"
        question = Question("Replace the file?", f"{path} {why}.", {"yes": "Replace"}, risky=True)
        return await self._editor.app.push_screen_wait(question) is not None

    async def _tried(self, step: Callable[[], T]) -> T | None:
        try:
            return await asyncio.to_thread(step)
        except (SkgError, OSError) as error:
            self._session.jobs.report(readable(error))
            return None
