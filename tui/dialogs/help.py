"""What the view in front does, and every key."""

from collections.abc import Iterable
from inspect import cleandoc
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Markdown, Static

from skgtool.tui.commands import COMMANDS, Command
from skgtool.tui.dialogs.dialog import Dialog
from skgtool.tui.marking import line, plain, stacked
from skgtool.tui.widgets.view import View

_BUILT_IN = (
    Command("Commands", "Search every command", "", "", "ctrl+p"),
    Command("Next pane", "Move the focus", "", "", "tab"),
    Command("Quit", "Asks first if there is unsaved work", "", "", "ctrl+q"),
)


def key_name(key: str) -> str:
    if len(key) == 1:
        return f"Shift+{key}" if key.isupper() else key
    return "Esc" if key == "escape" else key.title()


class Help(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("f1,q", "cancel")]
    CANCEL = "Close"

    def __init__(self, view: View) -> None:
        super().__init__(f"Help: {view.TITLE}", "↑↓ scroll")
        self._view = view

    def body(self) -> ComposeResult:
        widgets = list(self._view.walk_children(with_self=True))
        ids = {widget.id for widget in widgets}
        local = [c for c in COMMANDS if c.key and not c.anywhere and c.target in ids]
        anywhere = [c for c in COMMANDS if c.anywhere or (c.key and not c.target)]
        with VerticalScroll():
            yield Markdown("\n\n".join(cleandoc(widget.HELP) for widget in widgets if widget.HELP))
            if local:
                yield Static(_keys("Keys here", local))
            yield Static(_keys("Keys everywhere", [*anywhere, *_BUILT_IN]))


def _keys(heading: str, commands: Iterable[Command]) -> Content:
    rows = [
        line((f"{key_name(c.key):10}", "key"), f"{c.title:16} ", (c.help, "quiet"))
        for c in commands
    ]
    return stacked([plain(heading, "heading"), *rows, plain("")])
