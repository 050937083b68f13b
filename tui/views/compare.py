"""Several strategies on one text, side by side."""

import time
from collections.abc import Callable
from dataclasses import replace
from statistics import fmean
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, ItemGrid
from textual.widgets import Static

from skgtool.errors import Cancelled
from skgtool.strategies import STRATEGIES
from skgtool.tui.dialogs.choices import STRATEGY_SUMMARIES
from skgtool.tui.jobs import Job, readable
from skgtool.tui.marking import line
from skgtool.tui.session import Session
from skgtool.tui.views.compare_card import Card, Outcome
from skgtool.tui.widgets.tick import Tick
from skgtool.tui.widgets.view import View
from skgtool.tui.write.review import Review
from skgtool.tui.write.rewriting import Rewriting
from skgtool.tui.write.text_file import TextFile
from skgtool.workspace import Workspace

_TICKED = ("guided", "edit", "skg")
_CARD_WIDTH = 36


class CompareView(View):
    TITLE = "Compare"
    HELP = """
    Tick strategies and press Ctrl+R to run each on the source from the Write view.

    *Style* is how likely the graph finds the text to be in the chosen style, averaged over its
    sentences. *Kept* is the share of your words that stand. The time leaves out loading the model.
    Enter on a result, or a double click, takes it to Write for review.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,up", "app.focus_previous", show=False),
        Binding("right,down", "app.focus_next", show=False),
    ]

    def __init__(self, session: Session, source: Callable[[], tuple[str, TextFile | None]]) -> None:
        super().__init__(session)
        self._source = source

    def compose(self) -> ComposeResult:
        with ItemGrid(id="strategies", min_column_width=18, regular=True):
            for name in STRATEGIES:
                yield Tick(name, name in _TICKED, name, STRATEGY_SUMMARIES.get(name))
        invitation = line(
            ("Space", "key"), " ticks a strategy. ", ("Ctrl+R", "key"), " runs them on your source."
        )
        yield Static(invitation, classes="empty")
        yield Grid(id="cards")

    def enter(self) -> None:
        self.query_one(Tick).focus()

    def on_resize(self) -> None:
        cards = self.query_one(Grid)
        count = max(1, len(cards.children))
        rows = -(-count // max(1, self.size.width // _CARD_WIDTH))
        cards.styles.grid_size_columns = -(-count // rows)

    async def action_run(self) -> None:
        (text, file), chosen = self._source(), self.session.preferences
        names = [str(box.name) for box in self.query(Tick) if box.value]
        if not text.strip() or not names:
            self.session.say("Tick a strategy first." if text.strip() else "Write has no text yet.")
            return
        self.session.jobs.stop("model")
        original, cards = Card("source"), {name: Card(name) for name in names}
        grid = self.query_one(Grid)
        await grid.remove_children()
        await grid.mount(original, *cards.values())
        self.add_class("-filled")
        self.on_resize()

        def compare(workspace: Workspace, job: Job) -> None:
            blank = Review.of(text, chosen, file=file)
            job.send(original.show, Outcome(blank, _style_score(workspace, blank), None))
            for name, card in cards.items():
                review = replace(blank, choices=replace(chosen, strategy=name), identity=object())
                try:
                    job.send(card.show, self._outcome(workspace, job, review, card))
                except Cancelled:
                    raise
                except Exception as error:  # the other strategies may still work
                    job.send(card.show_problem, str(readable(error)))

        def ended() -> None:
            for card in (original, *cards.values()):
                card.give_up()

        self.session.jobs.start("model", compare, title="Comparing", ended=ended)

    def _outcome(self, workspace: Workspace, job: Job, review: Review, card: Card) -> Outcome:
        rewriting = Rewriting(workspace, review)
        job.send(self.session.loaded, review.choices, rewriting.load())
        started = time.perf_counter()
        for _ in rewriting.batches(lambda at, text: job.send(card.show_draft, at, text)):
            job.check()
        seconds = time.perf_counter() - started
        return Outcome(rewriting.review, _style_score(workspace, rewriting.review), seconds)


def _style_score(workspace: Workspace, review: Review) -> float:
    texts, chosen = [entry.text for entry in review.entries] or [review.source], review.choices
    return fmean(each.score for each in workspace.score(texts, chosen.style, graph=chosen.graph))
