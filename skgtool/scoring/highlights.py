"""The words to underline: those that make a sentence score as the style to get away from."""

from itertools import accumulate

from skgtool.monitor import Monitor
from skgtool.scoring.model import StyleModel
from skgtool.strategies.direction import Direction
from skgtool.strategies.results import Marker


def highlights(text: str, direction: Direction, monitor: Monitor) -> list[Marker]:
    """Each line is read alone. A word that the graph lacks has no part of speech or polarity."""
    lines = text.splitlines(keepends=True)
    found = StyleModel(direction.reversed, monitor).heavy_words(lines)
    nodes = direction.graph.nodes(word.word for words in found for word in words)
    commonest = {node.word: node for node in sorted(nodes, key=lambda node: sum(node.counts))}
    markers = []
    for start, words in zip(accumulate(map(len, lines), initial=0), found, strict=False):
        for word in words:
            node, place = commonest.get(word.word), (start + word.start, start + word.end)
            polarities = zip(
                direction.graph.info.styles, node.polarities if node else (), strict=False
            )
            markers.append(Marker(word.word, node.pos if node else "", *place, dict(polarities)))
    return markers
