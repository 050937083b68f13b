"""What a graph is made of. A side is 0 for the first style and 1 for the second."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from skgtool.corpus.examples import Example
from skgtool.errors import SkgError

# Raise this when the same corpus would give another graph: starter graphs are then rebuilt.
BUILDER_VERSION = 2
MAX_PHRASE = 5  # words in a substitution's phrase
PARTS_OF_SPEECH = ("noun", "verb", "adjective", "adverb")
RELATIONS = ("synonym", "antonym", "hyponym", "hypernym")
EDGE_KINDS = ("pmi_1", "pmi_2", *RELATIONS)


@dataclass(frozen=True)
class BuildOptions:
    window: int = 3
    smoothing: float = 1.0
    keep: float = 0.2

    def __post_init__(self) -> None:
        if self.window < 2:
            raise SkgError("The window must hold at least 2 tokens.")
        if not 0 < self.smoothing < float("inf"):
            raise SkgError("The smoothing must be a number above 0.")
        if not 0 < self.keep <= 1:
            raise SkgError("The share of words to keep must be above 0 and at most 1.")


@dataclass(frozen=True, slots=True)
class Node:
    word: str
    pos: str
    counts: tuple[int, int]
    polarities: tuple[float, float]


@dataclass(frozen=True, slots=True)
class Edge:
    """Its ends are positions in the graph's list of nodes."""

    source: int
    kind: str
    target: int
    weight: float


@dataclass(frozen=True, slots=True)
class Substitution:
    to_side: int
    phrase: str
    replacement: str
    evidence: str
    support: int
    confidence: float
    need: float


@dataclass(frozen=True)
class Graph:
    styles: tuple[str, str]
    options: BuildOptions
    digest: str
    sentences: tuple[int, int]
    pairs: int
    nodes: Sequence[Node]
    edges: Sequence[Edge]
    substitutions: Sequence[Substitution]
    cues: Mapping[str, float]
    examples: Collection[Example]
    builder: int = BUILDER_VERSION
