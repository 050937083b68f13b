"""A sentence's style markers and their WordNet neighbours: the SKG paper's subgraph."""

from dataclasses import replace

from skgtool.graph.parts import Node
from skgtool.strategies.direction import Direction
from skgtool.strategies.results import Marker
from skgtool.strategies.settings import Settings
from skgtool.text.tagging import tag
from skgtool.text.tokens import Token, split_clitic, tokenize

_MARKERS = 3
_WORDS_A_RELATION = 3


def subgraph(text: str, direction: Direction, settings: Settings) -> tuple[Marker, ...]:
    """The three words of highest polarity, each with its relatives nearest the target style."""
    graph = direction.graph
    side = direction.side if settings.markers == "target" else 1 - direction.side
    tagged = set(tag(text))
    nodes = [n for n in graph.nodes(word for word, _ in tagged) if (n.word, n.pos) in tagged]
    nodes.sort(key=lambda node: (-node.polarities[side], node.word, node.pos))
    places = {part.word: part for part in reversed(_parts(text))}
    markers: dict[str, Marker] = {}
    for node in nodes:
        if len(markers) < _MARKERS and node.word not in markers:
            related = {
                kind: graph.related(node, kind, direction.side, _WORDS_A_RELATION)
                for kind in settings.relations
            }
            words = {kind: tuple(n.word for n in found) for kind, found in related.items() if found}
            marker = _marker(node, places.get(node.word, Token("", 0, 0)), direction)
            markers[node.word] = replace(marker, relations=words)
    return tuple(markers.values())


def leaning_words(text: str, direction: Direction) -> list[Marker]:
    """Every word that leans to the source style. Nothing is tagged, so that it is instant."""
    parts = _parts(text)
    nodes = sorted(direction.graph.nodes(p.word for p in parts), key=lambda n: sum(n.counts))
    commonest = {node.word: node for node in nodes}
    return [
        _marker(node, part, direction)
        for part in parts
        if (node := commonest.get(part.word)) and node.polarities[1 - direction.side] > 1
    ]


def _parts(text: str) -> list[Token]:
    """Tokens as the graph counts them: `don't` is `do` and `n't`."""
    parts = []
    for token in tokenize(text):
        start = token.start
        for part in split_clitic(token.word):
            parts.append(Token(part, start, min(start + len(part), token.end)))
            start += len(part)
    return parts


def _marker(node: Node, place: Token, direction: Direction) -> Marker:
    polarity = dict(zip(direction.graph.info.styles, node.polarities, strict=True))
    return Marker(node.word, node.pos, place.start, place.end, polarity)
