"""The box that every dialog stands in."""

from typing import ClassVar, TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import ModalScreen
from textual.widgets import Button

from skgtool.tui.marking import MARKS, plain

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    """Gives None when it is cancelled."""

    COMPONENT_CLASSES: ClassVar[set[str]] = MARKS
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "cancel", "Cancel")]
    CANCEL = "Cancel"

    def __init__(self, heading: str, hint: str = "", confirm: str = "") -> None:
        super().__init__()
        self._heading = heading
        self._hint = hint
        self._confirm = confirm

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = plain(self._heading)
            box.border_subtitle = plain(" · ".join(filter(None, (self._hint, "esc closes"))))
            yield from self.body()
            with Horizontal(id="buttons"):
                yield from self.buttons()
                yield Button(self.CANCEL, id="cancel", compact=True)

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def buttons(self) -> ComposeResult:
        if self._confirm:
            yield Button(self._confirm, "primary", id="confirm", compact=True)

    def answer(self, value: T | None) -> None:
        if self.is_active:  # a double click answers once
            self.dismiss(value)

    @on(Button.Pressed, "#confirm")
    def _confirmed(self) -> None:
        self.action_confirm()

    def action_confirm(self) -> None:
        """The main button was pressed."""

    @on(Button.Pressed, "#cancel")
    def action_cancel(self) -> None:
        self.answer(None)
