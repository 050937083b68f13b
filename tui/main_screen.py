"""The frame around the views, and the routing of commands to them."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.screen import Screen
from textual.widgets import ContentSwitcher, Footer, Label, Tab, Tabs

from skgtool.tui.commands import COMMANDS
from skgtool.tui.dialogs.help import Help
from skgtool.tui.marking import MARKS, line
from skgtool.tui.session import Session
from skgtool.tui.views.compare import CompareView
from skgtool.tui.views.graphs import GraphsView
from skgtool.tui.views.history import HistoryView
from skgtool.tui.views.runs import RunsView
from skgtool.tui.widgets.choice_bar import ChoiceBar
from skgtool.tui.widgets.status_bar import StatusBar
from skgtool.tui.widgets.view import View
from skgtool.tui.write.text_file import TextFile
from skgtool.tui.write.view import WriteView

_WIDE = 130  # columns


class MainScreen(Screen[None]):
    COMPONENT_CLASSES: ClassVar[set[str]] = MARKS
    AUTO_FOCUS = "SourceEditor"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (_WIDE, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            Binding(
                each.key,
                f"run({each.target!r}, {each.action!r})",
                each.footer,
                tooltip=each.help,
                show=bool(each.footer),
                priority=True,
            )
            for each in COMMANDS
            if each.anywhere
        ),
        Binding("escape", "stop", show=False),
    ]

    def __init__(self, session: Session, file: TextFile | None) -> None:
        super().__init__()
        self.session = session
        self.write = WriteView(session, file)

    def compose(self) -> ComposeResult:
        # The breakpoints apply only after a first frame, which would flicker.
        self.add_class("-wide" if self.app.size.width >= _WIDE else "-narrow")
        views = [
            self.write,
            CompareView(self.session, self.write.source),
            GraphsView(self.session),
            RunsView(self.session),
            HistoryView(self.session),
        ]
        with Horizontal(id="top"):
            yield Label("skgtool", id="brand")
            tabs = Tabs(
                *(
                    Tab(line((f"F{at} ", "quiet"), view.TITLE), id=f"tab-{view.id}")
                    for at, view in enumerate(views, 2)
                )
            )
            tabs.can_focus = False
            yield tabs
        yield ChoiceBar(self.session)
        yield ContentSwitcher(*views, initial="write", id="views")
        yield StatusBar(self.session)
        yield Footer(compact=True)

    @property
    def view(self) -> View:
        return self.query_one(f"#{self.query_one('#views', ContentSwitcher).current}", View)

    def action_show(self, name: str) -> None:
        self.query_one(Tabs).active = f"tab-{name}"
        if name != self.view.id:
            self.query_one("#views", ContentSwitcher).current = name
            self.session.say("")
        self.set_class(name not in ("write", "compare"), "-no-choices")
        self.view.enter()

    @on(Tabs.TabActivated)
    def _tab_clicked(self, event: Tabs.TabActivated) -> None:
        name = event.tabs.active.removeprefix("tab-")
        if name != self.view.id:
            self.action_show(name)

    async def action_run(self, target: str, action: str) -> None:
        """Run a widget's action, after bringing its view to the front."""
        widget = self.query_one(f"#{target}") if target else self
        view = next((w for w in widget.ancestors_with_self if isinstance(w, View)), self.view)
        if view is not self.view:
            self.action_show(str(view.id))
        await widget.run_action(action)

    async def action_rewrite(self) -> None:
        comparing = isinstance(self.view, CompareView)
        await self.action_run(*(("compare", "run") if comparing else ("write", "rewrite")))

    def action_stop(self) -> None:
        if self.session.jobs.stop_visible():
            self.session.say("Stopped.")
        else:
            self.app.clear_notifications()
            self.view.escape()

    def action_help(self) -> None:
        self.app.push_screen(Help(self.view))

    def on_view_send_to_write(self, event: View.SendToWrite) -> None:
        self.action_show("write")
        self.write.take(event.review)
