"""What a corpus is, once read."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Example:
    """A pair, or a sentence in one style with None on the other side."""

    first: str | None
    second: str | None

    def side(self, index: int) -> str | None:
        return self.second if index else self.first


@dataclass(frozen=True)
class Corpus:
    styles: tuple[str, str]
    # Can be iterated many times, and may live on disk.
    examples: Collection[Example]
    rows_read: int = 0
    skipped: Mapping[str, int] = field(default_factory=dict)  # reason -> rows


@dataclass(frozen=True, slots=True)
class EvalRow:
    source: str
    references: tuple[str, ...] = ()
