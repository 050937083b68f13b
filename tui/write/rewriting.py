"""What a worker does to fill a review."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from skgtool.backends.base import ModelInfo
from skgtool.documents.document import Document
from skgtool.jobs.draft_progress import DraftProgress
from skgtool.jobs.edits import edits_of, items_of
from skgtool.jobs.rewriter import batch_ranges
from skgtool.strategies.base import Item
from skgtool.tui.write.review import Entry, Review
from skgtool.workspace import Workspace


class Rewriting:
    def __init__(self, workspace: Workspace, review: Review) -> None:
        chosen = review.choices
        settings = replace(chosen.settings, protect=review.protect)
        self._rewriter = workspace.rewriter(chosen.style, settings, graph=chosen.graph)
        self._monitor = workspace.monitor
        self.review = replace(review, model=self._rewriter.model)

    def load(self) -> ModelInfo | None:
        return self._rewriter.load()

    def batches(self, on_draft: Callable[[int, str], None]) -> Iterator[dict[int, Entry]]:
        """Rewrite the entries that have no result yet. `review` follows along."""
        entries = self.review.entries
        due = [at for at, entry in enumerate(entries) if entry.result is None]
        whole = self.review.document or Document(self.review.source, ())

        def part(indexes: list[int]) -> Document:
            return replace(whole, sentences=tuple(entries[at].sentence for at in indexes))

        items, done = items_of(part(due).paragraphs), 0
        draft_progress = DraftProgress((item.text for item in items), self._monitor)

        def drafted(at: int, text: str) -> None:
            on_draft(due[done + at], text)
            draft_progress.drafted(done + at, text)

        for end in _growing_batches(items):
            self._monitor.check()
            draft_progress.finished(done)
            own, batch = due[done:end], self._rewriter.rewrite_sentences(items[done:end], drafted)
            results, _ = edits_of(part(own), batch, self.review.choices.style)
            made = {at: Entry(entries[at].sentence, r) for at, r in zip(own, results, strict=True)}
            self.review, done = self.review.changed(made), end
            yield made
        draft_progress.finished(done)

    def with_event(self, at: int, event: str) -> Entry:
        """ECP's second step alone."""
        entry = self.review.entries[at]
        item = Item(entry.source, entry.sentence.protected, event)
        return entry.rewritten(self._rewriter.rewrite_sentences([item])[0])


def _growing_batches(items: Sequence[Item]) -> Iterator[int]:
    """Where each ends. The first is small, to be read soon; larger ones are quicker in all."""
    wanted = 2
    for start, stop in batch_ranges(items):
        for end in range(start + 1, stop):
            paragraph = items[end].paragraph
            is_whole = paragraph is None or all(e.paragraph != paragraph for e in items[start:end])
            if is_whole and end - start >= wanted:
                yield end
                start, wanted = end, 2 * wanted
        yield stop
