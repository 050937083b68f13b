"""The graph's nodes: Eq. 1 of the SKG paper, and its top 20%."""

import math
from collections.abc import Mapping

from skgtool.graph.parts import BuildOptions, Node
from skgtool.text.tagging import Tagged


def polarity(count_in_style: int, count_in_other: int, smoothing: float) -> float:
    """Eq. 1."""
    return (count_in_style + smoothing) / (count_in_other + smoothing)


def select_nodes(counts: Mapping[Tagged, tuple[int, int]], options: BuildOptions) -> list[Node]:
    """The share of words whose two polarities differ most. Ties go by count, then word."""
    smoothing = options.smoothing
    candidates = [
        Node(word, pos, (a, b), (polarity(a, b, smoothing), polarity(b, a, smoothing)))
        for (word, pos), (a, b) in counts.items()
    ]
    candidates.sort(
        key=lambda n: (-abs(n.polarities[0] - n.polarities[1]), -sum(n.counts), n.word, n.pos)
    )
    # Rounded first, or 0.2 * 15 would keep four.
    return candidates[: math.ceil(round(options.keep * len(candidates), 9))]
