"""A rewrite under review: each sentence's proposal and the writer's decision on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from typing import Self

from skgtool.documents.document import Document, Edit, split_document
from skgtool.documents.sentences import Sentence
from skgtool.jobs.edits import fitted
from skgtool.strategies.results import SentenceRewrite
from skgtool.tui.preferences import Preferences
from skgtool.tui.write.text_file import TextFile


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
        """The result's warnings, unless the writer has rejected or reworded it."""
        standing = self.result and self.verdict is not Verdict.REJECTED and not self.wording
        return self.result.warnings if self.result and standing else ()

    def fits(self, text: str) -> bool:
        return self.sentence.misfit(text) is None

    def rewritten(self, result: SentenceRewrite) -> "Entry":
        return Entry(self.sentence, fitted(self.sentence, result))


@dataclass(frozen=True)
class Review:
    source: str
    document: Document | None  # None if the text is reviewed in one piece
    entries: tuple[Entry, ...]
    choices: Preferences
    model: str | None = None
    protect: tuple[str, ...] = ()  # the terms of the file's project
    # Shared by every state of one review, however its entries change.
    identity: object = field(default_factory=object, compare=False)

    @classmethod
    def of(
        cls,
        text: str,
        choices: Preferences,
        *,
        markdown: bool = False,
        file: TextFile | None = None,
    ) -> Self:
        document = file.document(text) if file else split_document(text, markdown=markdown)
        protect = file.settings.protect if file else ()
        return cls(text, document, tuple(map(Entry, document.sentences)), choices, protect=protect)

    @classmethod
    def restored(cls, source: str, output: str, choices: Preferences) -> "Review":
        """A review of a stored rewrite: by sentence if the texts line up, else in one piece."""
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
        whole = Sentence(source, ((0, len(source)),), paragraph=0)
        return cls(source, None, (Entry(whole, SentenceRewrite(source, output)),), choices)

    @cached_property
    def edits(self) -> list[Edit]:
        if self.document is None:
            return [Edit(0, len(self.source), self.source, self.entries[0].text)]
        return self.document.edits([entry.text or None for entry in self.entries])

    @cached_property
    def output(self) -> str:
        return self.document.apply(self.edits) if self.document else self.edits[0].text

    @property
    def has_results(self) -> bool:
        return any(entry.result for entry in self.entries)

    @property
    def corrections(self) -> list[tuple[str, str]]:
        """The (source, rewrite) pairs that the writer accepted or edited."""
        vouched = (e for e in self.entries if e.verdict in (Verdict.ACCEPTED, Verdict.EDITED))
        return [
            (entry.source, entry.text) for entry in vouched if entry.text not in ("", entry.source)
        ]

    def changed(self, entries: Mapping[int, Entry]) -> Self:
        return replace(self, entries=tuple(entries.get(at, e) for at, e in enumerate(self.entries)))

    def keeping(self, earlier: "Review | None") -> Self:
        """Take over the decisions of an earlier review in the same style, for unchanged sources."""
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
