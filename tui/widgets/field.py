"""One line of input."""

from textual.widgets import Input

from skgtool.text.printable import printable


class Field(Input):
    def __init__(self, value: str = "", placeholder: str = "", id: str | None = None) -> None:
        super().__init__(value, placeholder, id=id, compact=True)

    def validate_value(self, value: str) -> str:
        return printable(value)
