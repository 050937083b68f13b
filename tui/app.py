"""The application: themes, the command palette, notices and quitting."""

import threading
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from textual import work
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.theme import Theme

from skgtool.backends.base import Backend
from skgtool.text.printable import printable
from skgtool.tui.commands import COMMANDS
from skgtool.tui.dialogs.help import key_name
from skgtool.tui.dialogs.question import Question
from skgtool.tui.jobs import JobReport
from skgtool.tui.main_screen import MainScreen
from skgtool.tui.preferences import Preferences, load_preferences
from skgtool.tui.session import Session
from skgtool.tui.themes import DARK, LIGHT
from skgtool.tui.write.text_file import TextFile


class SkgApp(App[None]):
    TITLE = "skgtool"
    CSS_PATH: ClassVar = sorted((Path(__file__).parent / "styles").glob("*.tcss"))
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+q", "quit", "Quit", priority=True)]

    def __init__(
        self,
        db: Path | None = None,
        *,
        preferences: Preferences | None = None,
        file: TextFile | None = None,
        backend: Backend | None = None,
    ) -> None:
        super().__init__()
        self.session = Session(self, db, preferences or load_preferences(), backend)
        self.main = MainScreen(self.session, file)
        self._quitting = False
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        theme = self.session.preferences.theme
        self.theme = theme if theme in self.available_themes else DARK.name

    def get_default_screen(self) -> Screen[None]:
        return self.main

    def on_mount(self) -> None:
        self.session.choose()  # so that choices from the command line are remembered
        self.theme_changed_signal.subscribe(self, self._remember_theme)
        self.call_after_refresh(_give_tqdm_a_thread_lock)

    def on_unmount(self) -> None:
        for job in self.session.jobs.all:
            job.cancel()

    def on_job_report(self, report: JobReport) -> None:
        if self.is_running and self.main.is_attached:
            report.deliver()

    def notify(self, message: str, **options: Any) -> None:
        """Notices quote users' text and paths, so none is read as markup."""
        super().notify(printable(message), **{**options, "markup": False})

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for command in super().get_system_commands(screen):
            if command.title in ("Theme", "Quit"):
                yield command
        if screen is self.main:
            for each in COMMANDS:
                described = f"{each.help} ({key_name(each.key)})" if each.key else each.help
                run = partial(self.main.call_later, self.main.action_run, each.target, each.action)
                yield SystemCommand(each.title, described, run)

    def action_help_quit(self) -> None:
        self.notify("Ctrl+Q quits.")

    def action_flip_theme(self) -> None:
        self.theme = LIGHT.name if self.current_theme.dark else DARK.name

    async def action_quit(self) -> None:
        if not self._quitting:
            self._quitting = True
            self._quit_if_allowed()

    @work
    async def _quit_if_allowed(self) -> None:
        if await self._may_stop_building() and await self.main.write.files.may_discard():
            await self.main.write.recorder.flushed()
            self.exit()
        self._quitting = False

    async def _may_stop_building(self) -> bool:
        if not self.session.jobs.is_busy("build"):
            return True
        question = Question("Quit?", "A graph is still being built.", {"yes": "Stop it and quit"})
        return await self.push_screen_wait(question) is not None

    def _remember_theme(self, theme: Theme) -> None:
        self.session.choose(theme=theme.name)


def _give_tqdm_a_thread_lock() -> None:
    # Its default lock starts a process, which fails while Textual holds stderr.
    from tqdm import tqdm

    tqdm.set_lock(threading.RLock())
