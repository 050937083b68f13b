"""Keeps the history in step with the review."""

import asyncio

from skgtool.store import history
from skgtool.tui.jobs import Job
from skgtool.tui.session import Session
from skgtool.tui.write.review import Review
from skgtool.workspace import Workspace

_FLUSH_SECONDS = 5


class Recorder:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._ids: dict[object, int] = {}  # used in the history lane only

    def keep(self, review: Review) -> None:
        """One row for each review, holding its latest output."""

        def store(workspace: Workspace, _: Job) -> None:
            if workspace.database.read_only:
                return
            rewrite = history.PastRewrite(
                id=self._ids.get(review.identity),
                style=review.choices.style,
                graph=review.choices.graph,
                strategy=review.choices.strategy,
                model=review.model,
                source=review.source,
                output=review.output,
            )
            self._ids[review.identity] = history.remember(workspace.database, rewrite)

        if self._session.preferences.history and review.has_results:
            self._session.jobs.start("history", store, queue=True)

    async def flushed(self) -> None:
        """Wait for the last write, but not for a database that another program has locked."""
        if self._session.jobs.is_busy("history"):
            written = asyncio.Event()
            self._session.jobs.start("history", lambda *_: None, queue=True, ended=written.set)
            await asyncio.wait([asyncio.create_task(written.wait())], timeout=_FLUSH_SECONDS)
