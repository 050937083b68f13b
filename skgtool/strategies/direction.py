"""One of the two ways through a graph."""

from dataclasses import dataclass

from skgtool.store.lookups import StoredGraph

_SENTIMENTS = {"positive", "negative", "pos", "neg"}
_ABUSIVE = {"toxic", "offensive", "abusive", "hateful", "profane"}


def is_abusive(style: str) -> bool:
    return style.lower() in _ABUSIVE


@dataclass(frozen=True)
class Direction:
    graph: StoredGraph
    side: int  # of the target style

    @property
    def source(self) -> str:
        return self.graph.info.styles[1 - self.side]

    @property
    def target(self) -> str:
        return self.graph.info.styles[self.side]

    @property
    def reversed(self) -> "Direction":
        return Direction(self.graph, 1 - self.side)

    @property
    def is_sentiment(self) -> bool:
        """Then the opinion is the style, and negation may come and go."""
        return {self.source.lower(), self.target.lower()} <= _SENTIMENTS

    @property
    def removes_abuse(self) -> bool:
        return is_abusive(self.source)
