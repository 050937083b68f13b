"""Edit a style as the text of its file, and with it undo its corrections."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from skgtool.errors import SkgError
from skgtool.styles.record import Style
from skgtool.styles.style_file import from_toml, to_toml
from skgtool.tui.dialogs.dialog import Dialog
from skgtool.tui.jobs import Job
from skgtool.tui.marking import plain
from skgtool.tui.session import Session
from skgtool.tui.widgets.prose_area import ProseArea
from skgtool.workspace import Workspace


class StyleDialog(Dialog[Style]):
    """It stays open until the style is stored, so that a mistake loses nothing."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "confirm", priority=True)]

    def __init__(self, session: Session, style: Style) -> None:
        super().__init__(f"The {style.name} style", "ctrl+s stores it", "Store")
        self._session = session
        self._style = style

    def body(self) -> ComposeResult:
        yield ProseArea(to_toml(self._style, blanks=True))
        yield Static(plain("Another name makes a new style.", "quiet"), id="remark")

    def action_confirm(self) -> None:
        text, old = self.query_one(ProseArea).text, self._style

        def store(workspace: Workspace, _: Job) -> Style | SkgError:
            try:
                style = from_toml(text, "This")
                if style.name != old.name and style.name in map(str.lower, workspace.styles()):
                    raise SkgError(f"A style named {style.name!r} exists.", "Pick another name.")
                if style.name == old.name and workspace.style(old.name) != old:
                    raise SkgError("The style was changed meanwhile.", "Open it again.")
                workspace.save_style(style, replace=True)
            except SkgError as error:
                return error
            return style

        self._session.jobs.start("build", store, self._stored, title="Storing", queue=True)

    def _stored(self, outcome: Style | SkgError) -> None:
        if isinstance(outcome, Style):
            self._session.graphs_changed.publish(None)
            self.answer(outcome)
        elif self.is_active:
            self.query_one("#remark", Static).update(plain(str(outcome), "warning"))


def edit_style(session: Session) -> None:
    name = session.preferences.style

    def stored(style: Style | None) -> None:
        if style:
            if style.name != name.lower() or style.has_corpus:
                session.choose(style=style.name, graph=style.name if style.has_corpus else None)
            session.say(f"Stored the {style.name} style.")

    def opened(style: Style) -> None:
        session.jobs.app.push_screen(StyleDialog(session, style), stored)

    session.jobs.start("style", lambda workspace, _: workspace.style(name), opened)
