"""SVG elements, with all text escaped, and the scale of an axis."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self

from markupsafe import Markup

NARROW, HALF, FULL = 340, 520, 940  # the widths of a phone, a column and a page


def tag(name: str, /, *children: str, **attributes: str | float) -> Markup:
    """In an attribute's name, a last underscore is dropped and the others become hyphens."""
    written = Markup().join(
        Markup(' {}="{}"').format(
            key.rstrip("_").replace("_", "-"),
            f"{value:.1f}" if isinstance(value, float) else value,
        )
        for key, value in attributes.items()
    )
    return Markup("<{0}{1}>{2}</{0}>").format(name, written, Markup().join(children))


def picture(name: str, label: str, width: float, height: float, parts: Iterable[str]) -> Markup:
    box = f"0 0 {width:.0f} {height:.0f}"
    return tag("svg", *parts, viewBox=box, class_=f"picture {name}", role="group", aria_label=label)


def at_two_widths(draw: Callable[[int], Markup], wide: int) -> Markup:
    """The style sheet shows the one that fits, since text shrinks with its picture."""
    size = "small" if wide == HALF else "large"
    drawings = tag("div", draw(wide), class_="wide"), tag("div", draw(NARROW), class_="narrow")
    return tag("div", *drawings, class_=f"fitted {size}")


def text(words: str, x: float, y: float, anchor: str = "start", style: str = "") -> Markup:
    return tag("text", words, x=x, y=y, text_anchor=anchor, class_=style)


def line(x1: float, y1: float, x2: float, y2: float, style: str) -> Markup:
    return tag("line", x1=x1, y1=y1, x2=x2, y2=y2, class_=style)


def link(href: str, tooltip: str, *children: str, style: str = "") -> Markup:
    return tag("a", tag("title", tooltip), *children, href=href, class_=style)


@dataclass(frozen=True)
class Scale:
    """Takes values, from the first tick to the last, to positions from `start` to `end`."""

    ticks: tuple[float, ...]
    start: float
    end: float

    @classmethod
    def covering(
        cls, values: Iterable[float], start: float, end: float, smallest_step: float = 0
    ) -> Self:
        """With about five round ticks."""
        known = list(values)
        low, high = min(known), max(known)
        if math.isclose(low, high):
            low, high = max(low - 1, min(low, 0)), high + 1
        rough = max((high - low) / 6, smallest_step)
        unit = 10 ** math.floor(math.log10(rough))
        step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough)
        places = range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)
        return cls(tuple(round(place * step, 9) for place in places), start, end)

    def __call__(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return self.start + share * (self.end - self.start)


def x_axis(scale: Scale, top: float, bottom: float, title: str) -> list[Markup]:
    parts = [text(title, (scale.start + scale.end) / 2, bottom + 36, "middle", "axis")]
    for tick in scale.ticks:
        parts.append(line(scale(tick), top, scale(tick), bottom, "grid"))
        parts.append(text(f"{tick:,g}", scale(tick), bottom + 14, "middle", "tick"))
    return parts


def y_axis(scale: Scale, left: float, right: float, title: str) -> list[Markup]:
    turned = f"translate(10 {(scale.start + scale.end) / 2:.0f}) rotate(-90)"
    parts = [tag("g", text(title, 0, 0, "middle", "axis"), transform=turned)]
    for tick in scale.ticks:
        parts.append(line(left, scale(tick), right, scale(tick), "grid"))
        parts.append(text(f"{tick:,g}", left - 8, scale(tick), "end", "tick"))
    return parts
