"""The decisions as buttons, which also teach their keys."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from skgtool.tui.widgets.key_button import KeyButton

_BUTTONS = (
    ("a", "Accept", "accept"),
    ("r", "Reject", "reject"),
    ("e", "Edit", "edit"),
    ("o", "Others", "alternatives"),
    ("v", "Event", "event"),
    ("u", "Undo", "undo"),
    ("c", "Copy", "copy"),
    ("l", "Learn", "learn"),
)


class ReviewBar(Horizontal):
    def compose(self) -> ComposeResult:
        yield KeyButton("tab", "Review", "review('')", id="to-result")
        yield KeyButton("↑↓", "", "review('')", id="stepping")
        for key, label, action in _BUTTONS:
            yield KeyButton(key, label, f"review({action!r})", id=f"review-{action}")
        yield KeyButton("w", "Why", "why")
