"""A one-line button that shows the key which does the same."""

from textual.content import Content
from textual.widgets import Static

from skgtool.tui.marking import line


class KeyButton(Static):
    """Runs its action on the nearest ancestor that has it."""

    ALLOW_SELECT = False

    def __init__(self, key: str, label: str | Content, action: str, id: str | None = None) -> None:
        super().__init__(line((key, "key"), " " if key else "", label), id=id)
        self._action = action

    async def on_click(self) -> None:
        method = f"action_{self._action.partition('(')[0]}"
        owner = next(node for node in self.ancestors if hasattr(node, method))
        await self.app.run_action(self._action, owner)
