"""A graph's strongest markers, and the spread of its polarities."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from markupsafe import Markup

from skgtool.browse.links import Links
from skgtool.browse.pictures import svg
from skgtool.browse.wording import shortened
from skgtool.graph.parts import Node
from skgtool.store.graphs import GraphInfo

_ROW = 25


def marker_bars(
    markers: Sequence[Sequence[Node]], graph: GraphInfo, links: Links, spelled: Callable[[str], str]
) -> list[Markup]:
    """A picture for each style, on one logarithmic scale. Empty where a style has no marker."""
    longest = max((math.log(max(n.polarities)) for nodes in markers for n in nodes), default=1)

    def draw(side: int, width: int) -> Markup:
        rows = []
        for at, node in enumerate(markers[side]):
            polarity, y = node.polarities[side], (at + 0.5) * _ROW
            length = (width - 250) * math.log(polarity) / longest
            rows.append(
                svg.link(
                    links.word(graph.name, node.word, node.pos),
                    describe(node, graph.styles, spelled),
                    svg.text(shortened(spelled(node.word), 16), 120, y, "end", "word"),
                    svg.text(node.pos, 128, y, style="tick"),
                    svg.tag("rect", x=190, y=y - 8, width=length, height=16, rx=3),
                    svg.text(f"{polarity:,.1f}×", 196 + length, y, style="tick"),
                    style=f"style-{side + 1}",
                )
            )
        label = f"Strongest markers of {graph.styles[side]}"
        return svg.picture("markers", label, width, len(rows) * _ROW, rows)

    return [
        svg.at_two_widths(partial(draw, side), svg.HALF) if nodes else Markup()
        for side, nodes in enumerate(markers)
    ]


def describe(node: Node, styles: tuple[str, str], spelled: Callable[[str], str]) -> str:
    uses = ", ".join(f"{n:,} in {style}" for n, style in zip(node.counts, styles, strict=True))
    return f"{spelled(node.word)} ({node.pos}): {uses}"


def polarity_histogram(counts: Mapping[float, int], styles: tuple[str, str]) -> Markup:
    """Nodes by the logarithm of their polarity, so that the two styles mirror each other."""
    return svg.at_two_widths(partial(_histogram, counts, styles), svg.FULL) if counts else Markup()


def _histogram(counts: Mapping[float, int], styles: tuple[str, str], across: int) -> Markup:
    left, right, top, bottom = 60, across - 24, 12, 200
    is_narrow = across == svg.NARROW
    reach = max(1, math.ceil(max(abs(math.log2(polarity)) for polarity in counts)))
    per_doubling = max(1, (12 if is_narrow else 24) // reach)
    bins: Counter[int] = Counter()
    for polarity, count in counts.items():
        # Bin n > 0 leans to the second style and bin -n as far to the first; 0 is even.
        doublings = round(math.log2(polarity), 9)
        bins[int(math.copysign(math.ceil(abs(doublings) * per_doubling), doublings))] += count
    x = svg.Scale((-reach, reach), left, right)
    y = svg.Scale.covering([0, *bins.values()], bottom, top, smallest_step=1)
    parts = svg.y_axis(y, left, right, "nodes")
    width = (x(1) - x(0)) / per_doubling
    for number, count in sorted(bins.items()):
        low, high = (2 ** (end / per_doubling) for end in (abs(number) - 1, abs(number)))
        leaning = f"{low:,.1f}× to {high:,.1f}× in {styles[number > 0]}" if number else "even"
        middle = x(0) + width * (number - math.copysign(0.5, number) if number else 0)
        height = max(1.5, bottom - y(count))
        parts.append(
            svg.tag(
                "rect",
                svg.tag("title", f"{count:,} at {leaning}"),
                x=middle - width / 2 + 1,
                y=bottom - height,
                width=width - 2,
                height=height,
                class_=f"style-{1 + (number > 0)}" if number else "even",
            )
        )
    parts.append(svg.line(x(0), top, x(0), bottom, "rule"))
    every = math.ceil(reach / (2 if is_narrow else 9))
    for power in range(-(reach // every) * every, reach + 1, every):
        parts.append(svg.text(f"{2 ** abs(power):,}×", x(power), bottom + 14, "middle", "tick"))
    first, second = (shortened(style, 16 if is_narrow else 36) for style in styles)
    commoner = "" if is_narrow else "commoner in "
    parts.append(svg.text(f"← {commoner}{first}", x(0) - 16, bottom + 38, "end", "style-1"))
    parts.append(svg.text(f"{commoner}{second} →", x(0) + 16, bottom + 38, style="style-2"))
    return svg.picture("histogram", "Distribution of polarity", across, bottom + 50, parts)
