"""Name a file, by typing or by walking folders."""

import os
from pathlib import Path
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, Label, OptionList

from skgtool.tui.dialogs.dialog import Dialog
from skgtool.tui.marking import plain
from skgtool.tui.widgets.field import Field

_MOST_LISTED = 500


def typed_path(text: str) -> Path:
    return Path(os.path.expanduser(text.strip()))


class PathDialog(Dialog[Path]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("up", "move(-1)"), Binding("down", "move(1)")]

    def __init__(
        self, heading: str, confirm: str, start: str = "", *, saving: bool = False
    ) -> None:
        super().__init__(heading, f"↑↓ browse · enter {confirm.lower()}s", confirm)
        self._start = start
        self._saving = saving
        self._entries: list[Path] = []
        self._file_name = Path(start).name if saving else ""

    def body(self) -> ComposeResult:
        yield Field(self._start, "Type a path, or pick below")
        yield Label(id="folder", classes="hint")
        options = OptionList(compact=True)
        options.can_focus = False
        yield options

    def on_mount(self) -> None:
        self._list()

    def action_move(self, step: int) -> None:
        options = self.query_one(OptionList)
        options.action_cursor_down() if step > 0 else options.action_cursor_up()

    @on(Input.Changed)
    def _list(self) -> None:
        folder, prefix = os.path.split(os.path.expanduser(self.query_one(Field).value))
        where = Path(os.path.abspath(folder))
        try:
            found = [p for p in where.iterdir() if prefix[:1] == "." or p.name[0] != "."]
            note = f"in {where}"
        except OSError as error:
            found, note = [], f"{where}: {error.strerror}"
        fitting = [path for path in found if path.name.lower().startswith(prefix.lower())]
        listed = sorted(fitting or found, key=lambda p: (not os.path.isdir(p), p.name.lower()))
        self._entries = [where / "..", *listed[:_MOST_LISTED]]
        self.query_one("#folder", Label).update(plain(note))
        options = self.query_one(OptionList)
        options.set_options(
            plain(f"{p.name}{os.sep}", "strong") if os.path.isdir(p) else plain(p.name)
            for p in self._entries
        )
        options.highlighted = 1 if prefix and fitting and not self._saving else None

    @on(OptionList.OptionSelected)
    def _picked(self, event: OptionList.OptionSelected) -> None:
        self._take(self._entries[event.option_index])

    @on(Input.Submitted)
    def action_confirm(self) -> None:
        at, typed = self.query_one(OptionList).highlighted, self.query_one(Field).value
        if at is not None:
            self._take(self._entries[at])
        elif typed.strip():
            self._take(typed_path(typed))

    def _take(self, path: Path) -> None:
        if not os.path.isdir(path):
            self.answer(path)
            return
        field = self.query_one(Field)
        field.value = os.path.join(os.path.abspath(path), self._file_name)
        field.action_end()
