"""The progress of what is running, or the last thing the app had to say."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Label, ProgressBar

from skgtool.tui.marking import one_line, plain
from skgtool.tui.session import Session
from skgtool.tui.widgets.key_button import KeyButton


class StatusBar(Horizontal):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._said = ""

    def compose(self) -> ComposeResult:
        yield Label(id="status")
        yield ProgressBar(show_eta=False)
        yield KeyButton("esc", "Stop", "stop")

    def on_mount(self) -> None:
        self._session.jobs.changed.subscribe(self, self._draw)
        self._session.said.subscribe(self, self._hear)

    def _hear(self, message: str) -> None:
        self._said = message
        self._draw(None)

    def _draw(self, _: None) -> None:
        jobs = self._session.jobs.visible
        running = next((job for job in jobs if not job.stopped), None)
        text = "Stopping…" if jobs else self._said
        if running:
            progress = running.latest
            text = f"{progress.task}…"
            # Until a first step is done, a moving bar says more than 0%.
            total = progress.total if progress.done else None
            self.query_one(ProgressBar).update(total=total, progress=progress.done)
            self.set_class(total is None, "-unmeasured")
        self.set_class(bool(running), "-busy")
        self.query_one("#status", Label).update(plain(one_line(text)), layout=False)
