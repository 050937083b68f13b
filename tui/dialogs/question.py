"""A question with a button for each answer."""

from collections.abc import Mapping
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Button, Static

from skgtool.tui.dialogs.dialog import Dialog
from skgtool.tui.marking import plain


class Question(Dialog[str]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,up", "app.focus_previous"),
        Binding("right,down", "app.focus_next"),
    ]

    def __init__(
        self, heading: str, text: str, answers: Mapping[str, str], *, risky: bool = False
    ) -> None:
        """`answers` maps each result to its caption. If it is `risky`, a stray Enter cancels."""
        super().__init__(heading, "←→ choose · enter confirms")
        self._text = text
        self._answers = answers
        self._risky = risky

    def body(self) -> ComposeResult:
        yield Static(plain(self._text))

    def buttons(self) -> ComposeResult:
        for at, (answer, caption) in enumerate(self._answers.items()):
            yield Button(caption, name=answer, id=f"answer-{at}", classes="answer", compact=True)

    def on_mount(self) -> None:
        self.query_one("#cancel" if self._risky else "#answer-0").focus()

    @on(Button.Pressed, ".answer")
    def _answered(self, event: Button.Pressed) -> None:
        self.answer(event.button.name)
