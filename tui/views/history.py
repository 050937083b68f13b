"""Earlier rewrites: search them, restore one, or erase them."""

from dataclasses import replace
from datetime import datetime
from typing import ClassVar

from rich.text import Text
from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import DataTable, Input, Static

from skgtool.store import history
from skgtool.store.history import PastRewrite
from skgtool.strategies import STRATEGIES
from skgtool.tui.commands import COMMANDS
from skgtool.tui.dialogs.question import Question
from skgtool.tui.jobs import Job
from skgtool.tui.marking import cell, changed_words, counted, line, plain
from skgtool.tui.session import Session
from skgtool.tui.widgets.field import Field
from skgtool.tui.widgets.key_button import KeyButton
from skgtool.tui.widgets.table import Table
from skgtool.tui.widgets.view import View
from skgtool.tui.write.review import Review
from skgtool.workspace import Workspace

_PREVIEWED = 5000  # characters
_MOST_LISTED = 200


class HistoryView(View):
    TITLE = "History"
    HELP = """
    Each rewrite is kept in the database as you last left it, unless the history is off.
    It is never part of an exported graph. Deleting and clearing erase the text from the file.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        # Before the table's own Enter, whose message a single click sends too.
        Binding(c.key, c.action, show=False, priority=c.key == "enter")
        for c in COMMANDS
        if c.target == "history"
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table: Table[PastRewrite] = Table("past")

    def compose(self) -> ComposeResult:
        with Horizontal(classes="toolbar"):
            yield Field(placeholder="/ Search")
            yield KeyButton("enter", "Restore", "restore")
            yield KeyButton("del", "Delete", "forget")
            yield KeyButton("X", "Clear", "clear")
            yield KeyButton("h", "", "switch", id="switch")
        self.table.border_title = "History"
        yield self.table
        with Horizontal(id="preview"):
            for title in ("Source", "Result"):
                with VerticalScroll(id=f"past-{title.lower()}", classes="pane") as pane:
                    pane.border_title = title
                    yield Static()

    def enter(self) -> None:
        self.table.focus()
        self._search()

    def escape(self) -> None:
        self.table.focus()

    def action_search(self) -> None:
        self.query_one(Field).focus()

    def action_restore(self) -> None:
        if not (past := self.table.current):
            return
        chosen = replace(self.session.preferences, style=past.style, graph=past.graph)
        if past.strategy in STRATEGIES:
            chosen = replace(chosen, strategy=past.strategy)

        def restore(_: Workspace, __: Job) -> Review:
            return replace(Review.restored(past.source, past.output, chosen), model=past.model)

        self.session.jobs.start(
            "restore", restore, lambda review: self.post_message(self.SendToWrite(review))
        )

    @work
    async def action_forget(self) -> None:
        past = self.table.current
        question = Question("Delete", "Erase this rewrite from the history?", {"yes": "Delete"})
        if past is None:
            return
        if await self.app.push_screen_wait(question):
            self.session.jobs.start(
                "history",
                lambda workspace, _: history.forget(workspace.database, past),
                queue=True,
                ended=self._search,
            )

    @work
    async def action_clear(self) -> None:
        question = Question(
            "Clear the history", "Erase every rewrite?", {"yes": "Clear"}, risky=True
        )
        if await self.app.push_screen_wait(question):
            self.session.jobs.start(
                "history",
                lambda workspace, _: history.clear(workspace.database),
                lambda _: self.session.say("The history is cleared."),
                queue=True,
                ended=self._search,
            )

    def action_switch(self) -> None:
        keep = not self.session.preferences.history
        self.session.choose(history=keep)
        self.session.say("Rewrites are stored." if keep else "New rewrites are not stored.")
        self._search()

    def on_click(self, event: events.Click) -> None:
        if event.chain == 2 and event.widget is self.table:
            self.action_restore()

    @on(Input.Changed)
    def _search(self) -> None:
        state = "on" if self.session.preferences.history else "off"
        self.query_one("#switch", KeyButton).update(line(("h", "key"), f" History is {state}"))
        query = self.query_one(Field).value
        if self.display:
            # In the lane of the writes, so that it sees the latest of them.
            self.session.jobs.start(
                "history",
                lambda workspace, _: history.search(workspace.database, query, _MOST_LISTED),
                self._list,
                queue=True,
            )

    def _list(self, rewrites: list[PastRewrite]) -> None:
        def cells(past: PastRewrite) -> list[Text]:
            when = datetime.fromisoformat(past.created).astimezone()
            start = cell(past.source[:400], max(20, self.size.width - 50))
            return [
                cell(f"{when:%Y-%m-%d %H:%M}"),
                cell(past.style, 13),
                cell(past.strategy),
                start,
            ]

        self.table.fill(["When", "Style", "Strategy", "Source"], rewrites, cells)
        newest = "the newest " * (len(rewrites) == _MOST_LISTED)
        self.table.border_subtitle = newest + counted(len(rewrites), "rewrite")
        self._preview()

    @on(DataTable.RowHighlighted)
    def _preview(self) -> None:
        past = self.table.current
        source, output = (past.source[:_PREVIEWED], past.output[:_PREVIEWED]) if past else ("", "")
        nothing = "Nothing matches." if self.query_one(Field).value else "Nothing is stored yet."
        shown = plain(source) if past else plain(nothing, "quiet")
        self.query_one("#past-source Static", Static).update(shown)
        self.query_one("#past-result Static", Static).update(changed_words(source, output))
