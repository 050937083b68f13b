"""Pick one thing from a list."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import ClassVar, Generic, TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, OptionList

from skgtool.tui.dialogs.dialog import Dialog
from skgtool.tui.widgets.field import Field

T = TypeVar("T")


@dataclass(frozen=True)
class Choice(Generic[T]):
    value: T
    shown: Content
    name: str = ""  # what the filter looks at


class Picker(Dialog[T]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("up", "move(-1)"), Binding("down", "move(1)")]

    def __init__(
        self, heading: str, choices: Sequence[Choice[T]], current: int = 0, *, search: bool = False
    ) -> None:
        super().__init__(heading, "↑↓ choose · enter picks")
        self._choices = choices
        self._listed = choices
        self._current = current
        self._search = search
        self.set_class(search, "-long")

    def body(self) -> ComposeResult:
        if self._search:
            yield Field(placeholder="Type to filter")
        options = OptionList(*(choice.shown for choice in self._choices), compact=True)
        options.can_focus = not self._search
        yield options

    def on_mount(self) -> None:
        options = self.query_one(OptionList)
        options.highlighted = self._current
        self.call_after_refresh(options.scroll_to_highlight)

    def action_move(self, step: int) -> None:
        options = self.query_one(OptionList)
        options.action_cursor_down() if step > 0 else options.action_cursor_up()

    def relist(self, choices: Sequence[Choice[T]]) -> None:
        """The choices changed while the picker was open."""
        self._choices = choices
        self.call_later(self._filter)

    @on(Input.Changed)
    def _filter(self) -> None:
        typed = self.query_one(Field).value.strip().lower()
        fitting = [choice for choice in self._choices if typed in choice.name.lower()]
        fitting.sort(key=lambda choice: not choice.name.lower().startswith(typed))
        if not fitting:  # a misspelling
            close = get_close_matches(typed, [choice.name for choice in self._choices])
            fitting = [c for name in dict.fromkeys(close) for c in self._choices if c.name == name]
        if fitting != list(self._listed):
            self._listed = fitting
            self.query_one(OptionList).set_options(c.shown for c in fitting).action_first()

    @on(Input.Submitted)
    def _submitted(self) -> None:
        self.query_one(OptionList).action_select()

    @on(OptionList.OptionSelected)
    def _picked(self, event: OptionList.OptionSelected) -> None:
        self.answer(self._listed[event.option_index].value)
