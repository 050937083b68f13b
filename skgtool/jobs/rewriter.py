"""Runs a strategy over sentences and documents."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING

from skgtool.backends import model_name
from skgtool.backends.base import Backend, ModelInfo, OnText
from skgtool.documents.document import Document, split_document
from skgtool.documents.sentences import Sentence
from skgtool.errors import SkgError
from skgtool.jobs.cache import ParagraphCache, identity
from skgtool.jobs.edits import edits_of, items_of
from skgtool.jobs.review import Reviewer
from skgtool.monitor import Monitor
from skgtool.strategies import strategy_named, uses_model
from skgtool.strategies.base import Context, Item, Strategy
from skgtool.strategies.direction import Direction
from skgtool.strategies.results import Rewrite, SentenceRewrite
from skgtool.strategies.settings import Settings
from skgtool.styles.record import Style
from skgtool.text.limits import check_sentence

if TYPE_CHECKING:  # a caller of the resident process does without
    from skgtool.styles.wording import Wording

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
        style: Style | None = None,
    ) -> None:
        self.direction = direction
        self.settings = settings
        self.style = style
        self._context = Context(direction, settings, monitor, backend, hold_out, style)
        drafts = uses_model(settings.strategy)
        can_draft = direction or (drafts and self._context.needs_a_prompt)
        self._is_wording_alone = bool(
            not can_draft
            and (style or settings.glossary)
            and strategy_named(settings.strategy).follows_wording
        )
        self.uses_model = drafts and not self._is_wording_alone

    @cached_property
    def strategy(self) -> Strategy:
        from skgtool.strategies.following import WORDING_ALONE

        return WORDING_ALONE if self._is_wording_alone else strategy_named(self.settings.strategy)

    @property
    def model(self) -> str | None:
        """The model's name, without loading it."""
        if not self.uses_model:
            return None
        given = self._context.given_backend
        return given.info.name if given else model_name(self.settings.model)

    @property
    def wording(self) -> "Wording":
        return self._context.wording

    @cached_property
    def reviewer(self) -> Reviewer | None:
        """Rewrites are scored again if they should remove abuse, or there is a threshold."""
        removes_abuse = self.direction is not None and self.direction.removes_abuse
        if self.settings.threshold is None and not removes_abuse:
            return None
        return Reviewer(self._context.direction, self.settings, self._context.monitor)

    def load(self) -> ModelInfo | None:
        """Load the model now, if the strategy has one."""
        return self._context.backend.info if self.uses_model else None

    def rewrite(
        self,
        text: str | Document,
        *,
        format: str | None = None,
        markdown: bool = False,
        lines: bool = False,
        on_text: OnText | None = None,
    ) -> Rewrite:
        """Rewrite a document's prose and keep every other character."""
        if isinstance(text, str):
            text = split_document(text, format, markdown=markdown, lines=lines)
        (rewrite,) = self.rewrite_documents([text], on_text=on_text)
        return rewrite

    def rewrite_each(self, texts: Iterable[str]) -> list[Rewrite]:
        """Rewrite several plain texts, in shared batches."""
        return list(self.rewrite_documents([split_document(text) for text in texts]))

    def rewrite_documents(
        self,
        documents: Sequence[Document],
        *,
        cache: bool = False,
        on_text: OnText | None = None,
        progress: Callable[[int], None] | None = None,
    ) -> Iterator[Rewrite]:
        """Each rewrite as soon as it is whole. With `cache`, a model sees no paragraph twice.

        `progress` is told how many sentences are done, in place of the monitor.
        """
        keeps = cache and self.uses_model
        known = ParagraphCache(self.identity() if keeps else None)
        due: dict[object, list[Sentence]] = {}
        for paragraph in (each for document in documents for each in document.paragraphs):
            if known.get(paragraph) is None:
                due.setdefault(known.key(paragraph) if keeps else len(due), paragraph)
        items, total = items_of(due.values()), sum(len(each.sentences) for each in documents)
        told = (lambda done: progress(total - len(items) + done)) if progress else None
        made = (result for batch in self.batches(items, on_text, told) for result in batch)
        for document in documents:
            results: list[SentenceRewrite] = []
            for paragraph in document.paragraphs:
                results += known.get(paragraph) or known.put(
                    paragraph, islice(made, len(paragraph))
                )
            yield self._rewrite_of(document, results)
        next(made, None)  # so that the progress ends

    def _rewrite_of(self, document: Document, results: Sequence[SentenceRewrite]) -> Rewrite:
        style = self.direction.target if self.direction else self.settings.describe or "the style"
        settled, edits = edits_of(document, results, self.style.name if self.style else style)
        output, strategy = document.apply(edits), self.settings.strategy
        return Rewrite(document.text, output, strategy, self.model, tuple(settled), tuple(edits))

    def identity(self) -> str:
        """A digest of everything but the text that decides a rewrite."""
        model = self.model
        is_named_by_server = model and model.startswith(("http://", "https://"))
        info = self.load() if self._context.given_backend or is_named_by_server else None
        return identity(self.settings, self.direction, model, info, self.style)

    def batches(
        self,
        items: Sequence[Item],
        on_text: OnText | None = None,
        progress: Callable[[int], None] | None = None,
    ) -> Iterator[list[SentenceRewrite]]:
        """`rewrite_sentences` a batch at a time, with progress."""
        monitor = self._context.monitor
        progress = progress or (lambda done: monitor.show("Rewriting", done, len(items)))
        for start, end in batch_ranges(items):
            monitor.check()
            progress(start)
            shifted = partial(_shifted, on_text, start) if on_text else None
            yield self.rewrite_sentences(items[start:end], shifted)
        progress(len(items))

    def rewrite_sentences(
        self, sentences: Sequence[str | Item], on_text: OnText | None = None
    ) -> list[SentenceRewrite]:
        """One batch, each text taken whole. `on_text` gets drafts, which the result may undo."""
        from skgtool.strategies.following import followed

        items = [Item(each) if isinstance(each, str) else each for each in sentences]
        for item in items:
            check_sentence(item.text)
        results = [SentenceRewrite(item.text, item.text) for item in items]
        due = self._due(items)
        if due:
            started = time.perf_counter()
            relay = (lambda at, text: on_text(due[at], text)) if on_text else None
            follows = self.strategy.follows_wording
            if self.style and self.direction is None and self.uses_model and not follows:
                raise SkgError(  # before the model is loaded
                    f"The strategy {self.settings.strategy!r} needs a graph, and the style "
                    f"{self.style.name!r} has none.",
                    "Use guided, or give the style pairs.",
                )
            rewrite = partial(followed, self.strategy) if follows else self.strategy.rewrite
            made = rewrite([items[at] for at in due], self._context, relay)
            made = self.reviewer.reviewed(made) if self.reviewer else made
            seconds = (time.perf_counter() - started) / len(due)
            for at, result in zip(due, made, strict=True):
                results[at] = replace(result, seconds=seconds)
        return results

    def _due(self, items: Sequence[Item]) -> list[int]:
        due = [at for at, item in enumerate(items) if item.text.strip()]
        if self.settings.threshold is None or not (due and self.reviewer):
            return due
        scores = self.reviewer.scorer.scores([items[at].text for at in due])
        return [at for at, p in zip(due, scores, strict=True) if p > self.settings.threshold]


def batch_ranges(items: Sequence[Item]) -> Iterator[tuple[int, int]]:
    """Batches that divide a paragraph only if it is longer than a batch."""
    first = {item.paragraph: at for at, item in reversed(list(enumerate(items)))}
    last = {item.paragraph: at for at, item in enumerate(items) if item.paragraph is not None}
    inside = {at for number, end in last.items() for at in range(first[number] + 1, end + 1)}
    start = 0
    while start < len(items):
        limit = min(start + BATCH, len(items))
        end = next((at for at in range(limit, start, -1) if at not in inside), limit)
        yield start, end
        start = end


def _shifted(on_text: OnText, start: int, at: int, text: str) -> None:
    on_text(start + at, text)
