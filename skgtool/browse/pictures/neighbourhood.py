"""A word among its neighbours, after Figure 3 of the SKG paper: four shapes, six colours."""

import math
from collections.abc import Callable, Sequence

from markupsafe import Markup

from skgtool.browse.links import Links
from skgtool.browse.pictures import svg
from skgtool.browse.pictures.polarity import describe
from skgtool.browse.wording import edge_name, shortened
from skgtool.graph.parts import EDGE_KINDS, Node
from skgtool.store.graphs import GraphInfo
from skgtool.store.lookups import Neighbour

_WIDTH = 820
_ROW = 27
_REACH = 265  # from the centre to the furthest neighbour, across
_SHAPES = {
    "noun": "M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0Z",
    "verb": "M-7-7H7V7H-7Z",
    "adjective": "M0-9.5L9.5 0L0 9.5L-9.5 0Z",
    "adverb": "M0-9L9 7H-9Z",
}


def node_symbol(pos: str) -> Markup:
    return svg.tag("svg", _shape(pos, "even", 0, 0), viewBox="-11 -11 22 22", class_="symbol")


def neighbourhood(
    centre: Node,
    neighbours: Sequence[Neighbour],
    graph: GraphInfo,
    links: Links,
    spelled: Callable[[str], str],
) -> Markup:
    """Each neighbour is drawn once, with a line for each of its edges."""
    edges: dict[Node, list[Neighbour]] = {}
    for neighbour in sorted(neighbours, key=lambda each: EDGE_KINDS.index(each.kind)):
        edges.setdefault(neighbour.node, []).append(neighbour)

    def draw(width: int) -> Markup:
        if width == svg.NARROW and edges:  # a ring would leave no room for its labels
            height, middle_x, letters = max(150, _ROW * len(edges)), 62.0, 10
            places = [(140.0, _ROW * (at - (len(edges) - 1) / 2)) for at in range(len(edges))]
        else:
            height = max(300, _ROW * math.ceil(len(edges) / 2) + 50) if edges else 120
            middle_x, letters, places = width / 2, 24, _ring(len(edges), height)
        middle_y = height / 2
        parts = []
        for (node, joined), (dx, dy) in zip(edges.items(), places, strict=True):
            x, y = middle_x + dx, middle_y + dy
            lines = [
                _edge(middle_x, middle_y, dx, dy, at - (len(joined) - 1) / 2, each.kind)
                for at, each in enumerate(joined)
            ]
            relations = "; ".join(_relation(each, graph.styles) for each in joined)
            label, anchor = shortened(spelled(node.word), 16), "start" if dx > 0 else "end"
            parts.append(
                svg.link(
                    links.word(graph.name, node.word, node.pos),
                    f"{describe(node, graph.styles, spelled)}\n{relations}",
                    *lines,
                    _shape(node.pos, _leaning(node), x, y),
                    svg.text(label, x + math.copysign(15, dx), y, anchor, "word"),
                    style="neighbour",
                )
            )
        word = spelled(centre.word)
        parts.append(_shape(centre.pos, _leaning(centre), middle_x, middle_y, size=2.4))
        parts.append(
            svg.text(shortened(word, letters), middle_x, middle_y + 40, "middle", "centre")
        )
        return svg.picture("neighbourhood", f"Neighbours of {word}", width, height, parts)

    return svg.at_two_widths(draw, _WIDTH)


def _ring(count: int, height: float) -> list[tuple[float, float]]:
    """Clockwise round an ellipse, at even steps down each side so that no labels overlap."""
    places = []
    for sign, on_side in ((1, math.ceil(count / 2)), (-1, count // 2)):
        for at in range(on_side):
            down = (2 * at + 1) / on_side - 1
            across = math.sqrt(1 - (0.95 * down) ** 2)
            places.append((sign * across * _REACH, sign * down * (height / 2 - 14)))
    return places


def _edge(x: float, y: float, dx: float, dy: float, bend: float, kind: str) -> Markup:
    sideways = 18 * bend / math.hypot(dx, dy)
    via = f"{dx / 2 - dy * sideways:.1f} {dy / 2 + dx * sideways:.1f}"
    return svg.tag("path", d=f"M{x:.1f} {y:.1f}q{via} {dx:.1f} {dy:.1f}", class_=f"edge {kind}")


def _relation(neighbour: Neighbour, styles: tuple[str, str]) -> str:
    name = edge_name(neighbour.kind, styles)
    return f"{name}: {neighbour.weight:.2f}" if neighbour.kind.startswith("pmi") else name


def _leaning(node: Node) -> str:
    first, second = node.polarities
    return "even" if first == second else f"style-{1 + (second > first)}"


def _shape(pos: str, style: str, x: float, y: float, size: float = 1) -> Markup:
    placed = f"translate({x:.1f} {y:.1f}) scale({size})"
    return svg.tag("path", d=_SHAPES[pos], transform=placed, class_=f"node {style}")
