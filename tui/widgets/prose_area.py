"""A text area for prose, in which escape codes stay text."""

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widgets import TextArea

from skgtool.text.printable import printable


class ProseArea(TextArea):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+a", "select_all", show=False)]

    def __init__(self, text: str = "", placeholder: str = "", classes: str = "") -> None:
        super().__init__(
            text, placeholder=placeholder, classes=classes, highlight_cursor_line=False
        )
        self.match_cursor_bracket = False

    def get_line(self, line_index: int) -> Text:
        return Text(printable(self.document.get_line(line_index)), end="", no_wrap=True)
