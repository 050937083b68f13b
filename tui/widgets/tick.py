"""A check box whose state shows without colour."""

from textual.content import Content
from textual.widgets import Checkbox

from skgtool.tui.marking import line


class Tick(Checkbox):
    def __init__(self, label: str, value: bool, name: str, tooltip: str | None = None) -> None:
        super().__init__(label, value, id=f"tick-{name}", name=name, tooltip=tooltip, compact=True)

    def render(self) -> Content:
        box = line(("[", "quiet"), ("x" if self.value else " ", "good"), ("]", "quiet"))
        label = self.label.pad(1, 1).stylize_before(self.get_visual_style("toggle--label"))
        return line(box, label)
