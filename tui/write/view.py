"""The Write view: joins the editor, the result and the why panel."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal
from textual.widgets import TextArea

from skgtool.store.evidence import Attested
from skgtool.tui.dialogs.evidence import EvidenceDialog
from skgtool.tui.jobs import Job
from skgtool.tui.marking import counted, line, plain
from skgtool.tui.session import Session
from skgtool.tui.widgets.view import View
from skgtool.tui.write.editor import SourceEditor
from skgtool.tui.write.files import Files
from skgtool.tui.write.recorder import Recorder
from skgtool.tui.write.result import ResultPane
from skgtool.tui.write.review import Review
from skgtool.tui.write.review_bar import ReviewBar
from skgtool.tui.write.rewriting import Rewriting
from skgtool.tui.write.sentences import SentenceList
from skgtool.tui.write.text_file import TextFile
from skgtool.tui.write.why import WhyPanel, sentence_at
from skgtool.workspace import Workspace

_PAIRS = 3


class WriteView(View):
    TITLE = "Write"
    HELP = """
    Type or paste a text, pick a style with Ctrl+T, and press Ctrl+R. Then step through the
    sentences with ↑ and ↓. Esc stops a rewrite, or goes back to the source.
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("w", "why", show=False)]

    def __init__(self, session: Session, file: TextFile | None) -> None:
        super().__init__(session)
        self.editor = SourceEditor(session)
        self.result = ResultPane(session)
        self.why = WhyPanel(session)
        self.files = Files(session, self.editor, self.result)
        self.recorder = Recorder(session)
        self._first_file = file

    def compose(self) -> ComposeResult:
        with Container(id="panes"):
            yield Horizontal(self.editor, self.result, id="texts")
            yield self.why
        yield ReviewBar()

    def on_mount(self) -> None:
        self.session.choices_changed.subscribe(self, lambda _: self._draw())
        self.session.graphs_changed.subscribe(self, lambda _: self._draw())
        if self._first_file:
            self._begin(self._first_file)
        self._draw()

    def source(self) -> tuple[str, TextFile | None]:
        """The text, and the file that it came from."""
        return self.editor.source, self.files.opened

    def enter(self) -> None:
        (self.result.sentences if self.result.review else self.editor).focus()

    def escape(self) -> None:
        self.editor.focus()

    def action_rewrite(self) -> None:
        (text, file), chosen = self.source(), self.session.preferences
        if not text.strip():
            self.session.say("Type or paste some text first.")
            return
        earlier = self.result.review

        def split(_: Workspace, __: Job) -> Review:
            return Review.of(text, chosen, file=file).keeping(earlier)

        self.session.jobs.start("model", split, self._fill, title="Rewriting")

    def _fill(self, blank: Review) -> None:
        due = sum(entry.result is None for entry in blank.entries)
        if not blank.entries:
            self.session.say("There is no prose to rewrite in this text.")
            return
        result, session = self.result, self.session
        result.begin(blank)
        result.sentences.focus()

        def fill(workspace: Workspace, job: Job) -> None:
            rewriting = Rewriting(workspace, blank)
            job.send(session.loaded, blank.choices, rewriting.load() if due else None)
            draft = result.sentences.show_draft
            for made in rewriting.batches(lambda at, text: job.send(draft, at, text)):
                job.send(result.arrived, made, rewriting.review.model)

        def ended() -> None:
            result.sentences.drop_drafts()
            review = result.review
            if review and review.identity is blank.identity:
                if due and review.entries == blank.entries:
                    result.abandon()
                    self._refocus()
                else:
                    self.recorder.keep(review)

        session.jobs.start(
            "model",
            fill,
            lambda _: self._finished(due),
            title="Rewriting",
            queue=True,
            ended=ended,
        )

    def _finished(self, rewritten: int) -> None:
        entries = self.result.review.entries if self.result.review else ()
        changed = [at for at, entry in enumerate(entries) if entry.text != entry.source]
        if changed and self.result.sentences.current == 0:
            self.result.sentences.select(changed[0])  # a greeting has nothing to explain
        parts = [f"Changed {len(changed)} of {counted(len(entries), 'sentence')}"]
        if warnings := sum(len(entry.warnings) for entry in entries):
            parts.append(counted(warnings, "warning"))
        if kept := len(entries) - rewritten:
            parts.append(f"kept your decision on {kept}")
        self.session.say(" · ".join(parts))

    @work
    async def take(self, review: Review) -> None:
        """Review a rewrite that comes from another view."""
        if review.source != self.editor.source:
            if not await self.files.may_discard():
                return
            self._begin(None)
            self.editor.load(review.source)
        self.session.jobs.stop("model")
        self.result.begin(review)
        self.enter()

    @work
    async def action_new(self) -> None:
        if await self.files.may_discard():
            self._begin(None)

    @work
    async def action_open(self) -> None:
        if opened := await self.files.pick():
            self._begin(opened)

    @work
    async def action_save(self, ask: bool = False) -> None:
        await self.files.save(ask=ask)
        self._draw()

    def action_why(self) -> None:
        # A narrow window has no room for the panel until there is something to explain.
        shown = not self.why.display
        self.set_class(shown, "-why-asked")
        self.session.choose(why=shown)
        if self.why.has_focus:
            self.enter()

    def action_evidence(self) -> None:
        review, entry = self.result.review, self.result.entry
        source, offset = self.editor.source, self.editor.cursor_offset
        reviewed = entry.source if entry and not self.editor.has_focus else None
        chosen = review.choices if review and reviewed else self.session.preferences

        def look(workspace: Workspace, _: Job) -> Sequence[Attested]:
            text = reviewed or sentence_at(source, offset) or ""
            found = workspace.inspect(text, chosen.style, graph=chosen.graph, pairs=_PAIRS)
            return found.substitutions

        def show(found: Sequence[Attested]) -> None:
            if found:
                self.app.push_screen(EvidenceDialog(found))
            else:
                self.session.say("The graph has no substitution for this sentence.")

        self.session.jobs.start("evidence", look, show)

    async def action_review(self, action: str) -> None:
        self.enter()
        if action:
            await self.result.run_action(action)

    def on_paste(self, event: events.Paste) -> None:
        if self.result.has_focus_within or self.why.has_focus:
            self.session.say("To paste, go to the source with Esc, or start anew with Ctrl+N.")

    def _begin(self, file: TextFile | None) -> None:
        self.session.jobs.stop("model")
        self.result.reset()
        self.files.begin(file)
        self.editor.load(file.text if file else "")
        self.editor.read_only = is_packed = bool(file and file.packed)
        self.editor.focus()
        self.session.say("This source cannot be typed in. Ctrl+R rewrites it." * is_packed)

    def _refocus(self) -> None:
        if self.display and self.result.review is None:
            self.editor.focus()

    @on(ResultPane.Changed)
    def _result_changed(self, event: ResultPane.Changed) -> None:
        if event.decided:
            self.recorder.keep(event.decided)
        self._draw()

    @on(TextArea.SelectionChanged)
    def _cursor_moved(self) -> None:
        review = self.result.review
        if review and self.editor.has_focus and review.source == self.editor.source:
            at = review.index_at(self.editor.cursor_offset)
            if at is not None:
                self.result.sentences.select(at)
        self._draw()

    @on(TextArea.Changed)
    @on(SentenceList.Moved)
    @on(events.DescendantFocus)
    @on(events.Resize)
    def _draw(self) -> None:
        review, entry, source = self.result.review, self.result.entry, self.editor.source
        stale = review is not None and review.source != source
        self.set_class(review is not None, "-reviewing")
        self.set_class(self.editor.has_focus, "-typing")
        self.set_class(not self.session.preferences.why, "-no-why")
        self.set_class(bool(entry and entry.result and entry.result.event is not None), "-event")
        self._draw_titles(review, stale)
        fresh = entry.sentence if entry and not stale else None
        self.editor.show_sentence((fresh.start, fresh.end) if fresh else None)
        if review and entry and not (stale and self.editor.has_focus):
            self.why.explain_entry(entry, review)
        elif source.strip() or self.why.has_subject:
            self.why.explain_cursor(source, self.editor.cursor_offset)

    def _draw_titles(self, review: Review | None, stale: bool) -> None:
        opened = self.files.opened
        self.editor.border_title = plain(f"Source · {opened.path.name}" if opened else "Source")
        words = counted(len(self.editor.text.split()), "word")
        self.editor.border_subtitle = words + " · unsaved" * self.files.unsaved
        self.result.border_title = plain(f"Result · {review.choices.style}" if review else "Result")
        place = f"{self.result.sentences.current + 1} of {len(review.entries)}" if review else ""
        self.result.border_subtitle = line("source changed, ^r updates · " * stale, place)
