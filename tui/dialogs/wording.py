"""Edit one sentence, or one event."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from skgtool.tui.dialogs.dialog import Dialog
from skgtool.tui.marking import line, one_line
from skgtool.tui.widgets.prose_area import ProseArea


class WordingDialog(Dialog[str]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,ctrl+s", "confirm", priority=True)]

    def __init__(self, heading: str, source: str, text: str, confirm: str) -> None:
        super().__init__(heading, "enter confirms", confirm)
        self._source = source
        self._text = text

    def body(self) -> ComposeResult:
        yield Static(line(("You wrote  ", "quiet"), one_line(self._source)[:400]), id="original")
        yield ProseArea(self._text)

    def on_mount(self) -> None:
        area = self.query_one(ProseArea)
        area.move_cursor(area.document.end)

    def action_confirm(self) -> None:
        cancelled = self.focused is self.query_one("#cancel")
        self.answer(None if cancelled else self.query_one(ProseArea).text.strip())
