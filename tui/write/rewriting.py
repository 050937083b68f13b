"""What a worker does to fill a review."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from skgtool.backends.base import ModelInfo
from skgtool.strategies.base import Item
from skgtool.tui.write.review import Entry, Review
from skgtool.workspace import Workspace


class Rewriting:
    def __init__(self, workspace: Workspace, review: Review) -> None:
        chosen = review.choices
        self._rewriter = workspace.rewriter(chosen.style, chosen.settings, graph=chosen.graph)
        self.review = replace(review, model=self._rewriter.model)

    def load(self) -> ModelInfo | None:
        return self._rewriter.load()

    def batches(self, on_draft: Callable[[int, str], None]) -> Iterator[dict[int, Entry]]:
        """Rewrite the entries that have no result yet. `review` follows along."""
        entries = self.review.entries
        due = [at for at, entry in enumerate(entries) if entry.result is None]
        sentences = [entries[at].sentence for at in due]
        items = [Item(s.text, s.protected, paragraph=s.paragraph) for s in sentences]
        places = iter(due)
        for batch in self._rewriter.batches(items, lambda at, text: on_draft(due[at], text)):
            made = {at: entries[at].rewritten(r) for r, at in zip(batch, places, strict=False)}
            self.review = self.review.changed(made)
            yield made

    def with_event(self, at: int, event: str) -> Entry:
        """ECP's second step alone."""
        entry = self.review.entries[at]
        item = Item(entry.source, entry.sentence.protected, event)
        return entry.rewritten(self._rewriter.rewrite_sentences([item])[0])
