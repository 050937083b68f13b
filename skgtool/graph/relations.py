"""The graph's WordNet edges."""

from collections.abc import Iterator, Sequence

from skgtool.graph.parts import Edge, Node
from skgtool.monitor import Monitor
from skgtool.text.lexicon import relatives


def wordnet_edges(nodes: Sequence[Node], monitor: Monitor) -> Iterator[Edge]:
    """An edge from each node to each relative that is a node of the same part of speech."""
    positions = {(node.word, node.pos): at for at, node in enumerate(nodes)}
    for source, node in enumerate(nodes):
        for kind, words in relatives(node.word, node.pos).items():
            for word in sorted(words):
                if (word, node.pos) in positions:
                    yield Edge(source, kind, positions[word, node.pos], 1.0)
        monitor.progress("Looking words up in WordNet", source + 1, len(nodes))
