"""A table whose rows stand for objects."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from rich.text import Text
from textual.widgets import DataTable

from skgtool.tui.marking import cell

T = TypeVar("T")


class Table(DataTable[Text], Generic[T]):
    def __init__(self, id: str) -> None:
        super().__init__(id=id, cursor_type="row", classes="pane")
        self.items: Sequence[T] = ()

    def fill(
        self, headers: Sequence[str], items: Sequence[T], cells: Callable[[T], Sequence[Text]]
    ) -> None:
        self.items = items
        self.clear(columns=True)
        rows = [cells(item) for item in items]
        # Left to DataTable, the widths come a frame late, and it caches the cut-off rows.
        for column in zip(map(cell, headers), *rows, strict=True):
            self.add_column(column[0], width=max(text.cell_len for text in column))
        self.add_rows(rows)

    @property
    def current(self) -> T | None:
        return self.items[self.cursor_row] if 0 <= self.cursor_row < len(self.items) else None
