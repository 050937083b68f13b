"""What a worker does to fill a review."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from skgtool.backends.base import ModelInfo
from skgtool.documents.document import Document
from skgtool.strategies.base import Item
from skgtool.strategies.edits import edits_of, items_of
from skgtool.tui.write.review import Entry, Review
from skgtool.workspace import Workspace


class Rewriting:
    def __init__(self, workspace: Workspace, review: Review) -> None:
        chosen = review.choices
        settings = replace(chosen.settings, protect=review.protect)
        self._rewriter = workspace.rewriter(chosen.style, settings, graph=chosen.graph)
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

        items, places = items_of(part(due).paragraphs), iter(due)
        for batch in self._rewriter.batches(items, lambda at, text: on_draft(due[at], text)):
            own = list(islice(places, len(batch)))
            results, _ = edits_of(part(own), batch, self.review.choices.style)
            made = {at: Entry(entries[at].sentence, r) for at, r in zip(own, results, strict=True)}
            self.review = self.review.changed(made)
            yield made

    def with_event(self, at: int, event: str) -> Entry:
        """ECP's second step alone."""
        entry = self.review.entries[at]
        item = Item(entry.source, entry.sentence.protected, event)
        return entry.rewritten(self._rewriter.rewrite_sentences([item])[0])
