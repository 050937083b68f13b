"""The graph's PMI edges: Eq. 2 to 4 of the SKG paper, from sparse counts."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from skgtool.graph.parts import Edge


def pmi(windows_with_both: int, windows_with_m: int, windows_with_n: int, windows: int) -> float:
    """Eq. 2, with Eq. 3 and 4 put in."""
    return math.log(windows_with_both * windows / (windows_with_m * windows_with_n))


class WindowCounts:
    """The sliding windows of one style."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.windows = 0
        self.with_node: Counter[int] = Counter()
        self.with_pair: Counter[tuple[int, int]] = Counter()

    def add(self, sentence: Sequence[int | None]) -> None:
        """Count a sentence of nodes, with None for each other token. A short one is one window."""
        starts = range(max(1, len(sentence) - self.size + 1))
        self.windows += len(starts)
        for start in starts:
            nodes = {node for node in sentence[start : start + self.size] if node is not None}
            for node in nodes:
                self.with_node[node] += 1
            if len(nodes) > 1:
                self.with_pair.update(combinations(sorted(nodes), 2))

    def edges(self, kind: str) -> Iterator[Edge]:
        for (m, n), both in sorted(self.with_pair.items()):
            weight = pmi(both, self.with_node[m], self.with_node[n], self.windows)
            if weight > 0:
                yield Edge(m, kind, n, weight)
