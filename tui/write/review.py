"""A rewrite under review: each sentence's proposal and the writer's decision on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from typing import Self

from skgtool.strategies.results import SentenceRewrite
from skgtool.text.documents import Document, Sentence, split_document
from skgtool.tui.preferences import Preferences

MISFIT = "The rewrite would damage the document, so your sentence was kept."


class Verdict(Enum):
    OPEN = "open"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    EDITED = "edited"


@dataclass(frozen=True)
class Entry:
    sentence: Sentence
    result: SentenceRewrite | None = None  # None until it has been rewritten
    verdict: Verdict = Verdict.OPEN
    wording: str | None = None  # an edit or an alternative, in place of the result's

    @property
    def source(self) -> str:
        return self.sentence.text

    @property
    def proposal(self) -> str:
        return self.wording or (self.result.output if self.result else self.source)

    @property
    def text(self) -> str:
        """What goes into the document. An undecided proposal does."""
        return self.source if self.verdict is Verdict.REJECTED else self.proposal

    @property
    def warnings(self) -> tuple[str, ...]:
        """They are about the result's own wording, so they go when that does."""
        standing = self.result and self.verdict is not Verdict.REJECTED and not self.wording
        return self.result.warnings if self.result and standing else ()

    def fits(self, text: str) -> bool:
        return text == self.source or self.sentence.fitted(text) is not None

    def rewritten(self, result: SentenceRewrite) -> "Entry":
        if not (result.dropped or self.fits(result.output)):
            result = replace(result, output=self.source, warnings=(*result.warnings, MISFIT))
        return Entry(self.sentence, result)


@dataclass(frozen=True)
class Review:
    source: str
    document: Document | None  # None if the text is reviewed in one piece
    entries: tuple[Entry, ...]
    choices: Preferences
    model: str | None = None
    # Shared by every state of one review, however its entries change.
    identity: object = field(default_factory=object, compare=False)

    @classmethod
    def of(cls, text: str, choices: Preferences, *, markdown: bool = False) -> Self:
        document = split_document(text, markdown=markdown)
        return cls(text, document, tuple(map(Entry, document.sentences)), choices)

    @classmethod
    def restored(cls, source: str, output: str, choices: Preferences) -> "Review":
        """Sentence by sentence where the two texts line up, and otherwise in one piece."""
        for markdown in (False, True):
            review = cls.of(source, choices, markdown=markdown)
            outputs = split_document(output, markdown=markdown).sentences
            if len(outputs) == len(review.entries):
                pairs = enumerate(zip(review.entries, outputs, strict=True))
                review = review.changed(
                    {at: e.rewritten(SentenceRewrite(e.source, o.text)) for at, (e, o) in pairs}
                )
                if review.output == output:
                    return review
        whole = Sentence(source, ((0, len(source)),), "plain")
        return cls(source, None, (Entry(whole, SentenceRewrite(source, output)),), choices)

    @cached_property
    def output(self) -> str:
        texts = [entry.text for entry in self.entries]
        return self.document.join([text or None for text in texts]) if self.document else texts[0]

    @property
    def has_results(self) -> bool:
        return any(entry.result for entry in self.entries)

    @property
    def lessons(self) -> list[tuple[str, str]]:
        """The changes that the writer has vouched for."""
        vouched = (e for e in self.entries if e.verdict in (Verdict.ACCEPTED, Verdict.EDITED))
        return [
            (entry.source, entry.text) for entry in vouched if entry.text not in ("", entry.source)
        ]

    def changed(self, entries: Mapping[int, Entry]) -> Self:
        return replace(self, entries=tuple(entries.get(at, e) for at, e in enumerate(self.entries)))

    def keeping(self, earlier: "Review | None") -> Self:
        """With the decisions of an earlier review in the same style, where the sentence stands."""
        if earlier is None or earlier.choices.style != self.choices.style:
            return self
        waiting: dict[str, list[Entry]] = {}
        for entry in reversed(earlier.entries):
            waiting.setdefault(entry.source, []).append(entry)
        kept = {}
        for at, entry in enumerate(self.entries):
            if waiting.get(entry.source):
                old = waiting[entry.source].pop()
                if old.verdict is not Verdict.OPEN and (
                    not old.proposal or entry.fits(old.proposal)
                ):
                    kept[at] = replace(old, sentence=entry.sentence)
        return self.changed(kept)

    def index_at(self, offset: int) -> int | None:
        spans = ((entry.sentence.start, entry.sentence.end) for entry in self.entries)
        return next((at for at, (start, end) in enumerate(spans) if start <= offset <= end), None)

    def opens_paragraph(self, at: int) -> bool:
        if at == 0:
            return False
        gap = self.source[self.entries[at - 1].sentence.end : self.entries[at].sentence.start]
        return gap.count("\n") > 1
