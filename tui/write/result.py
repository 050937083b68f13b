"""The result beside the source, and the writer's decisions on its sentences."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.message import Message
from textual.widgets import Label

from skgtool.tui.clipboard import copy_to_desktop
from skgtool.tui.commands import COMMANDS
from skgtool.tui.dialogs.wording import WordingDialog
from skgtool.tui.session import Session
from skgtool.tui.widgets.key_button import KeyButton
from skgtool.tui.write.alternatives import alternatives_picker
from skgtool.tui.write.changes import changes_picker
from skgtool.tui.write.learning import offer_to_learn
from skgtool.tui.write.review import Entry, Review, Verdict
from skgtool.tui.write.rewriting import Rewriting
from skgtool.tui.write.sentences import SentenceList
from skgtool.tui.write.undo import Steps

_WELCOME = (
    ("Ctrl+T", "Pick a style", "run('choices', 'style')"),
    ("Ctrl+R", "Rewrite", "rewrite"),
    ("Ctrl+S", "Save the result", "save"),
)


class ResultPane(Vertical):
    HELP = """
    **Result.** New words are bold and underlined. Beside each sentence, `•` is a change that you
    have not decided on, `✓` is accepted, `✗` is rejected, `✎` is edited and `!` is a warning.
    Undecided changes are saved and copied as they stand. Rewriting again in the same style keeps
    the sentences that you decided on.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(c.key, c.action, show=False) for c in COMMANDS if c.target == "result"),
        Binding("enter", "edit", show=False),
        Binding("ctrl+z", "undo", show=False),
        Binding("ctrl+y", "redo", show=False),
        Binding("ctrl+c", "copy", show=False),
    ]

    @dataclass
    class Changed(Message):
        decided: Review | None  # set if the writer changed it, and not a strategy

    def __init__(self, session: Session) -> None:
        super().__init__(id="result", classes="pane -empty")
        self._session = session
        self._steps = Steps()
        self.review: Review | None = None
        self.sentences = SentenceList()

    def compose(self) -> ComposeResult:
        with Vertical(id="welcome"):
            yield Label("Type or paste on the left.")
            for key, label, action in _WELCOME:
                yield KeyButton(f"{key} ", label, action)
        yield self.sentences

    @property
    def entry(self) -> Entry | None:
        return self.review.entries[self.sentences.current] if self.review else None

    def reset(self) -> None:
        self._steps = Steps()
        self._show(None)

    def begin(self, review: Review) -> None:
        """Show another review. Undo brings back the one before."""
        if self.review:
            self._steps.record(self.review)
        self.sentences.drop_drafts()
        self._show(review)
        self.sentences.select(0)

    def arrived(self, entries: Mapping[int, Entry], model: str | None) -> None:
        if self.review:
            self._show(replace(self.review.changed(entries), model=model))

    def abandon(self) -> None:
        """A rewrite came to nothing: back to the result before it."""
        before = self._steps.back.pop() if self._steps.back else None
        self._show(before if isinstance(before, Review) else None)

    def action_accept(self) -> None:
        if entry := self._ready():
            edited = entry.verdict is Verdict.EDITED
            self._decide(entry if edited else replace(entry, verdict=Verdict.ACCEPTED), step=1)

    def action_reject(self) -> None:
        if entry := self._ready():
            self._decide(replace(entry, verdict=Verdict.REJECTED), step=1)

    def action_accept_all(self) -> None:
        entries = enumerate(self.review.entries if self.review else ())
        undecided = {at: e for at, e in entries if e.result and e.verdict is Verdict.OPEN}
        self._apply({at: replace(e, verdict=Verdict.ACCEPTED) for at, e in undecided.items()})

    @on(SentenceList.Opened)
    def action_edit(self) -> None:
        if entry := self._ready():
            self._edit(self.sentences.current, entry)

    @work
    async def _edit(self, at: int, entry: Entry) -> None:
        text: str | None = entry.text
        while text is not None:
            dialog = WordingDialog("Edit the sentence", entry.source, text, "Keep")
            text = await self.app.push_screen_wait(dialog)
            if text and entry.fits(text):
                self._apply({at: replace(entry, verdict=Verdict.EDITED, wording=text)})
                return
            if text is not None:
                cause = f"That {entry.sentence.misfit(text) or 'is empty'}."
                self.notify(cause, severity="warning")

    @work
    async def action_alternatives(self) -> None:
        if not (entry := self._ready()):
            return
        at, picker = self.sentences.current, alternatives_picker(entry)
        if picker is None:
            self._session.say("There is no other wording for this sentence. Press e to edit it.")
        elif chosen := await self.app.push_screen_wait(picker):
            self._apply({at: chosen})

    @work
    async def action_changes(self) -> None:
        if not (entry := self._ready()):
            return
        at, picker = self.sentences.current, changes_picker(entry)
        if picker is None:
            self._session.say("This sentence has no change that can be rejected on its own.")
        elif chosen := await self.app.push_screen_wait(picker):
            self._apply({at: chosen})

    @work
    async def action_event(self) -> None:
        entry, review, at = self._ready(), self.review, self.sentences.current
        if not (entry and entry.result and review):
            return
        if entry.result.event is None or not review.choices.strategy.endswith("ecp"):
            self._session.say("Only a rewrite by ecp or skg-ecp has an event.")
            return
        dialog = WordingDialog("Edit the event", entry.source, entry.result.event, "Rewrite")
        if event := await self.app.push_screen_wait(dialog):

            def done(new: Entry) -> None:
                if self.review and self.review.identity is review.identity:
                    self._apply({at: new})

            self._session.jobs.start(
                "model",
                lambda workspace, _: Rewriting(workspace, review).with_event(at, event),
                done,
                title="Rewriting from the event",
                queue=True,
            )

    def action_undo(self) -> None:
        self._travel(self._steps.undo(self.review) if self.review else None, "undo")

    def action_redo(self) -> None:
        self._travel(self._steps.redo(self.review) if self.review else None, "redo")

    def action_copy(self) -> None:
        if self.review is None:
            self._ready()
            return
        text = self.review.output
        self.app.copy_to_clipboard(text)
        unsure = "Copied, if your terminal allows it. If nothing pastes, save with Ctrl+S."
        self._session.jobs.start(
            "clipboard",
            lambda *_: copy_to_desktop(text),
            lambda copied: self._session.say("Copied the result." if copied else unsure),
        )

    @work
    async def action_learn(self) -> None:
        await offer_to_learn(self._session, self.review)

    def _ready(self) -> Entry | None:
        if self.entry and self.entry.result:
            return self.entry
        self._session.say("That is not rewritten yet. Ctrl+R rewrites.")
        return None

    def _decide(self, entry: Entry, step: int) -> None:
        self._apply({self.sentences.current: entry})
        self.sentences.action_step(step)

    def _apply(self, entries: Mapping[int, Entry]) -> None:
        if review := self.review:
            before = {at: review.entries[at] for at in entries}
            if before != entries:
                self._steps.record(before)
                self._show(review.changed(entries), decided=True)

    def _travel(self, moved: tuple[Review, int | None] | None, verb: str) -> None:
        if moved is None:
            self._session.say(f"There is nothing to {verb}.")
            return
        review, at = moved
        if at is None:
            self._session.jobs.stop("model")
            self.sentences.drop_drafts()
        self._show(review, decided=True)
        self.sentences.select(at or 0)

    def _show(self, review: Review | None, *, decided: bool = False) -> None:
        self.review = review
        self.set_class(review is None, "-empty")
        self.sentences.show(review)
        self.post_message(self.Changed(review if decided else None))
