"""Runs a strategy over sentences and documents."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from skgtool.backends import model_name
from skgtool.backends.base import Backend, ModelInfo, OnText
from skgtool.monitor import Monitor
from skgtool.strategies import strategy_named
from skgtool.strategies.base import Context, Item
from skgtool.strategies.direction import Direction
from skgtool.strategies.results import Rewrite, SentenceRewrite
from skgtool.strategies.settings import Settings
from skgtool.strategies.verifier import Verifier
from skgtool.text.documents import split_document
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
        document = split_document(text, markdown=markdown, lines=lines)
        items = [Item(sentence.text, sentence.protected) for sentence in document.sentences]
        results: list[SentenceRewrite] = []
        for batch in self.batches(items, on_text):
            results += batch
        output = document.join([result.output for result in results])
        return Rewrite(text, output, self.settings.strategy, self.model, tuple(results))

    def batches(
        self, items: Sequence[Item], on_text: OnText | None = None
    ) -> Iterator[list[SentenceRewrite]]:
        """`rewrite_sentences` a batch at a time, with progress."""
        monitor = self._context.monitor
        for start in range(0, len(items), BATCH):
            monitor.progress("Rewriting", start, len(items))
            shifted = partial(_shifted, on_text, start) if on_text else None
            yield self.rewrite_sentences(items[start : start + BATCH], shifted)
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


def _shifted(on_text: OnText, start: int, at: int, text: str) -> None:
    on_text(start + at, text)
