"""What rewriting, inspecting and scoring give back."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from skgtool.store.evidence import Attested

from skgtool.documents.document import Edit


@dataclass(frozen=True)
class Demonstration:
    source: str
    target: str


@dataclass(frozen=True)
class Alternative:
    text: str
    score: float
    origin: str  # edit, model or trained


@dataclass(frozen=True)
class SentenceRewrite:
    source: str
    output: str
    prompts: tuple[str, ...] = ()
    demonstrations: tuple[Demonstration, ...] = ()
    event: str | None = None
    warnings: tuple[str, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    origin: str = ""  # which proposer won, where there are several
    seconds: float = 0.0  # its share of its batch's time
    steered: tuple[str, ...] = ()  # markers that the model would have copied, but for the graph
    review: str = ""  # why a person must review it; a warning says so too

    @property
    def dropped(self) -> bool:
        """Left out on purpose. An empty output with no origin is only a failure to answer."""
        return not self.output and bool(self.origin)


@dataclass(frozen=True)
class Rewrite:
    source: str
    output: str
    strategy: str
    model: str | None
    sentences: tuple[SentenceRewrite, ...]
    edits: tuple[Edit, ...] = ()  # in order; applied to `source`, they give `output`

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(warning for sentence in self.sentences for warning in sentence.warnings)

    @property
    def unchanged(self) -> int:
        return sum(sentence.output == sentence.source for sentence in self.sentences)

    def to_json(self) -> dict[str, Any]:
        return {**asdict(self), "warnings": list(self.warnings), "unchanged": self.unchanged}


@dataclass(frozen=True)
class Marker:
    word: str
    pos: str
    start: int
    end: int
    polarity: Mapping[str, float]  # by style
    relations: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Hint:
    """A substitution of the graph that fits a place in a sentence."""

    phrase: str
    start: int
    end: int
    replacements: tuple[str, ...]  # best first; "" is a deletion
    need: float
    evidence: str
    support: int


@dataclass(frozen=True)
class Inspection:
    text: str
    graph: str
    markers: tuple[Marker, ...]
    hints: tuple[Hint, ...]
    demonstrations: tuple[Demonstration, ...]
    prompt: str  # the skg strategy's
    substitutions: "tuple[Attested, ...]" = ()  # each replacement of each hint

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class StyleScore:
    text: str
    style: str
    score: float  # 0 to 1
    words: tuple[str, ...]  # the strongest evidence for the style first

    def to_json(self) -> dict[str, Any]:
        return asdict(self)
