"""What every view of the main screen has in common."""

from dataclasses import dataclass
from typing import ClassVar

from textual.containers import Vertical
from textual.message import Message

from skgtool.tui.session import Session
from skgtool.tui.write.review import Review


class View(Vertical):
    TITLE: ClassVar[str]

    @dataclass
    class SendToWrite(Message):
        review: Review

    def __init__(self, session: Session) -> None:
        super().__init__(id=self.TITLE.lower())
        self.session = session

    def enter(self) -> None:
        """The view came to the front: take the focus and catch up."""

    def escape(self) -> None:
        """Esc was pressed, and there was nothing to stop."""
