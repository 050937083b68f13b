"""One strategy's result in the compare view."""

from collections import Counter
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from skgtool.text.tokens import bare_words
from skgtool.tui.marking import changed_words, line, one_line, plain, stacked
from skgtool.tui.widgets.view import View
from skgtool.tui.write.review import Review


@dataclass(frozen=True)
class Outcome:
    review: Review
    style_score: float
    seconds: float | None  # None for the source itself

    @property
    def kept(self) -> float:
        before, after = (Counter(bare_words(t)) for t in (self.review.source, self.review.output))
        return (before & after).total() / before.total() if before else 1.0


class Card(VerticalScroll):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "take", "Review in Write")]

    def __init__(self, title: str) -> None:
        super().__init__(classes="pane")
        self.border_title = title
        self.outcome: Outcome | None = None
        self._drafts: dict[int, str] = {}
        self._waiting = True
        self._scores = Static(classes="scores")
        self._text = Static(plain("Waiting…", "quiet"))

    def compose(self) -> ComposeResult:
        yield self._scores
        yield self._text

    def show(self, outcome: Outcome) -> None:
        self.outcome, review = outcome, outcome.review
        scores = line(("style ", "quiet"), (f"{outcome.style_score:.0%}", "strong"))
        if outcome.seconds is not None:
            kept, seconds = f"{outcome.kept:.0%}", f"{outcome.seconds:.1f} s"
            scores = line(scores, ("  kept ", "quiet"), (kept, "strong"), "  ", (seconds, "quiet"))
        self._scores.update(scores)
        warnings = dict.fromkeys(w for entry in review.entries for w in entry.warnings)
        text = changed_words(review.source, review.output)
        self._settle(stacked([text, *(plain(f"! {w}", "warning") for w in warnings)]))

    def show_draft(self, at: int, text: str) -> None:
        self._drafts[at] = one_line(text)
        self._text.update(plain(" ".join(t for _, t in sorted(self._drafts.items())), "quiet"))

    def show_problem(self, problem: str) -> None:
        self._settle(plain(problem, "warning"))

    def give_up(self) -> None:
        if self._waiting and self.is_attached:
            self._settle(plain("Stopped.", "quiet"))

    def action_take(self) -> None:
        if self.outcome and self.outcome.review.has_results:
            self.post_message(View.SendToWrite(self.outcome.review))

    def on_click(self, event: events.Click) -> None:
        if event.chain == 2:
            self.action_take()

    def _settle(self, content: Content) -> None:
        self._waiting = False
        self._text.update(content)
