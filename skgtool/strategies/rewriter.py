"""Runs a strategy over sentences and documents."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from skgtool.backends import model_name
from skgtool.backends.base import Backend, ModelInfo, OnText
from skgtool.monitor import Monitor
from skgtool.strategies import strategy_named
from skgtool.strategies.base import Context, Item
from skgtool.strategies.direction import Direction
from skgtool.strategies.results import Rewrite, SentenceRewrite
from skgtool.strategies.settings import Settings
from skgtool.strategies.verifier import Verifier
from skgtool.text.documents import Document, split_document
from skgtool.text.limits import check_sentence

BATCH = 32


class Rewriter:
    def __init__(
        self,
        direction: Direction | None,
        settings: Settings,
        monitor: Monitor,
        backend: Backend | None = None,
        *,
        hold_out: bool = False,
    ) -> None:
        self.direction = direction
        self.settings = settings
        self.strategy = strategy_named(settings.strategy)
        self._context = Context(direction, settings, monitor, backend, hold_out)

    @property
    def model(self) -> str | None:
        """The model's name, without loading it."""
        if not self.strategy.uses_model:
            return None
        given = self._context.given_backend
        return given.info.name if given else model_name(self.settings.model)

    def load(self) -> ModelInfo | None:
        """Load the model now, if the strategy has one."""
        return self._context.backend.info if self.strategy.uses_model else None

    def rewrite(
        self,
        text: str,
        *,
        markdown: bool = False,
        lines: bool = False,
        on_text: OnText | None = None,
    ) -> Rewrite:
        """Rewrite a document's prose and keep every other character."""
        return self._rewritten([split_document(text, markdown=markdown, lines=lines)], on_text)[0]

    def rewrite_each(self, texts: Iterable[str]) -> list[Rewrite]:
        """Rewrite several plain texts, in shared batches."""
        return self._rewritten([split_document(text) for text in texts])

    def _rewritten(
        self, documents: Sequence[Document], on_text: OnText | None = None
    ) -> list[Rewrite]:
        made = iter([r for batch in self.batches(items_of(documents), on_text) for r in batch])
        rewrites = []
        for document in documents:
            results = tuple(islice(made, len(document.sentences)))
            output = document.join([None if r.dropped else r.output for r in results])
            rewrites.append(
                Rewrite(document.text, output, self.settings.strategy, self.model, results)
            )
        return rewrites

    def batches(
        self, items: Sequence[Item], on_text: OnText | None = None
    ) -> Iterator[list[SentenceRewrite]]:
        """`rewrite_sentences` a batch at a time, with progress."""
        monitor = self._context.monitor
        for start, end in batch_ranges(items):
            monitor.progress("Rewriting", start, len(items))
            shifted = partial(_shifted, on_text, start) if on_text else None
            yield self.rewrite_sentences(items[start:end], shifted)
        monitor.show("Rewriting", len(items), len(items))

    def rewrite_sentences(
        self, sentences: Sequence[str | Item], on_text: OnText | None = None
    ) -> list[SentenceRewrite]:
        """One batch, each text taken whole. `on_text` gets drafts, which the result may undo."""
        items = [Item(each) if isinstance(each, str) else each for each in sentences]
        for item in items:
            check_sentence(item.text)
        results = [SentenceRewrite(item.text, item.text) for item in items]
        due = [at for at, item in enumerate(items) if self._is_due(item.text)]
        if due:
            started = time.perf_counter()
            relay = (lambda at, text: on_text(due[at], text)) if on_text else None
            made = self.strategy.rewrite([items[at] for at in due], self._context, relay)
            seconds = (time.perf_counter() - started) / len(due)
            for at, result in zip(due, made, strict=True):
                results[at] = replace(result, seconds=seconds)
        return results

    def _is_due(self, text: str) -> bool:
        threshold = self.settings.threshold
        if not text.strip() or threshold is None:
            return bool(text.strip())
        return 1 - Verifier(self._context.direction).probability(text) > threshold


def items_of(documents: Iterable[Document]) -> list[Item]:
    """Every sentence, with the paragraphs numbered across the documents."""
    numbers: dict[tuple[int, int], int] = {}
    return [
        Item(
            sentence.text,
            sentence.protected,
            paragraph=None
            if sentence.paragraph is None
            else numbers.setdefault((at, sentence.paragraph), len(numbers)),
        )
        for at, document in enumerate(documents)
        for sentence in document.sentences
    ]


def batch_ranges(items: Sequence[Item]) -> Iterator[tuple[int, int]]:
    """Batches that divide a paragraph only if it is longer than a batch."""

    def is_boundary(at: int) -> bool:
        if at == len(items) or items[at].paragraph is None:
            return True
        return items[at].paragraph != items[at - 1].paragraph

    start = 0
    while start < len(items):
        limit = min(start + BATCH, len(items))
        end = next(filter(is_boundary, range(limit, start, -1)), limit)
        yield start, end
        start = end


def _shifted(on_text: OnText, start: int, at: int, text: str) -> None:
    on_text(start + at, text)
