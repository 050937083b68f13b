"""Plots of runs' scores. Every mark links to its run. With nothing to show, a plot is empty."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from markupsafe import Markup

from skgtool.browse import metrics
from skgtool.browse.links import Links
from skgtool.browse.pictures import svg
from skgtool.browse.wording import shortened
from skgtool.store.runs import Run, Score

_COLOURS = 6
_LETTER = 6.8  # about the width of one in a label
_ROW = 25


def interval_strips(scores: Sequence[Score | None]) -> list[Markup]:
    """One small picture for each row of a table, all on one scale."""
    x = svg.Scale.covering(_ends(score for score in scores if score), 6, 194)
    return [
        svg.picture(
            "strip",
            _described(score),
            200,
            16,
            [svg.line(x.start, 8, x.end, 8, "grid"), *_across(score, x, 8)],
        )
        if score
        else Markup()
        for score in scores
    ]


def trade_off(runs: Sequence[Run], content: str, links: Links) -> Markup:
    """Style accuracy against content kept. Where labels would collide, earlier runs keep theirs."""
    runs = [run for run in runs if {"acc", content} <= run.scores.keys()]
    if not runs:
        return Markup()
    width, height = 1080, 420
    x = svg.Scale.covering(_ends(run.scores[content] for run in runs), 60, width - 30)
    y = svg.Scale.covering(_ends(run.scores["acc"] for run in runs), height - 48, 20)
    parts = svg.x_axis(x, y.end, y.start, f"content kept ({metrics.name(content)}) →")
    parts += svg.y_axis(y, x.start, x.end, "style accuracy →")
    points = [(x(run.scores[content].value), y(run.scores["acc"].value)) for run in runs]
    taken = [_Box(px - 5, py, 10) for px, py in points]
    strategies = list(dict.fromkeys(run.strategy for run in runs))
    marks = []
    for run, (px, py) in zip(runs, points, strict=True):
        across, _ = _across(run.scores[content], x, py)
        mark = [across, *_upright(run.scores["acc"], px, y)]
        label = shortened(run.label, 32)
        if box := _Box.free_beside(px, py, len(label) * _LETTER, taken, x):
            taken.append(box)
            mark.append(svg.text(label, box.left, box.y, style="label"))
        colour = strategies.index(run.strategy)
        marks.append(_link(run, ("acc", content), links, colour, mark))
    return svg.picture(
        "trade-off", "Style accuracy against content kept", width, height, parts + marks[::-1]
    )


def shots(series: Sequence[Sequence[Run]], metric: str, links: Links) -> Markup:
    """A line for each system, through its scores at each number of shots."""
    if not series:
        return Markup()
    runs = [run for each in series for run in each]
    x = svg.Scale.covering((run.shots or 0 for run in runs), 84, 490, smallest_step=1)
    y = svg.Scale.covering(_ends(run.scores[metric] for run in runs), 250, 14)
    parts = svg.x_axis(x, y.end, y.start, "shots") + svg.y_axis(y, 60, 514, metrics.name(metric))
    for at, each in enumerate(series):
        colour = f"series-{at % _COLOURS}"
        nudge = (at - (len(series) - 1) / 2) * min(6, 30 / len(series))  # to part the intervals
        points = [(x(run.shots or 0) + nudge, y(run.scores[metric].value)) for run in each]
        through = " ".join(f"{px:.1f},{py:.1f}" for px, py in points)
        parts.append(svg.tag("polyline", points=through, class_=colour))
        for run, (px, _) in zip(each, points, strict=True):
            parts.append(_link(run, [metric], links, at, _upright(run.scores[metric], px, y)))
        name = " · ".join(filter(None, (each[0].strategy, each[0].ablation, each[0].model)))
        parts.append(svg.text(f"● {shortened(name, 64)}", 60, 312 + 20 * at, style=colour))
    return svg.picture("shots", "Score by number of shots", 520, 306 + 20 * len(series), parts)


def ablation(runs: Sequence[Run], metric: str, links: Links) -> Markup:
    """A row for each choice of relations, with a rule at the score for all of them."""
    bottom = len(runs) * _ROW + 6
    x = svg.Scale.covering(_ends(run.scores[metric] for run in runs), 110, 460)
    parts = svg.x_axis(x, 0, bottom, metrics.name(metric))
    for at, run in enumerate(runs):
        score, y = run.scores[metric], (at + 0.5) * _ROW + 3
        if run.ablation == "all SR":
            parts.append(svg.line(x(score.value), 0, x(score.value), bottom, "rule"))
        mark = [
            svg.text(shortened(run.ablation or "", 14), 98, y, "end", "word"),
            *_across(score, x, y),
            svg.text(f"{score.value:,.1f}", 516, y, "end", "tick"),
        ]
        parts.append(_link(run, [metric], links, 0, mark))
    return svg.picture("ablation", "Score by relations in the prompt", 520, bottom + 48, parts)


@dataclass(frozen=True)
class _Box:
    """The room that one line of text takes."""

    left: float
    y: float
    width: float

    def overlaps(self, other: "_Box") -> bool:
        across = self.left < other.left + other.width and other.left < self.left + self.width
        return across and abs(self.y - other.y) < 12 + 2 * (other.width > 10)

    @classmethod
    def free_beside(
        cls, x: float, y: float, width: float, taken: Sequence["_Box"], within: svg.Scale
    ) -> Self | None:
        for dy in (-12, 12):
            for left in (x + 8, x - 8 - width):
                box = cls(left, y + dy, width)
                inside = within.start <= left <= within.end + 28 - width
                if inside and not any(box.overlaps(other) for other in taken):
                    return box
        return None


def _ends(scores: Iterable[Score]) -> list[float]:
    return [end for s in scores for end in (s.low, s.value, s.high) if end is not None]


def _across(score: Score, x: svg.Scale, y: float) -> list[Markup]:
    ends = _ends([score])
    return [svg.line(x(min(ends)), y, x(max(ends)), y, "interval"), _dot(x(score.value), y)]


def _upright(score: Score, x: float, y: svg.Scale) -> list[Markup]:
    ends = _ends([score])
    return [svg.line(x, y(min(ends)), x, y(max(ends)), "interval"), _dot(x, y(score.value))]


def _dot(x: float, y: float) -> Markup:
    return svg.tag("circle", cx=x, cy=y, r=5)


def _described(score: Score) -> str:
    if score.low is None or score.high is None:
        return f"{score.value:,.1f}"
    return f"{score.value:,.1f} ({score.low:,.1f} to {score.high:,.1f})"


def _link(run: Run, shown: Sequence[str], links: Links, colour: int, mark: list[Markup]) -> Markup:
    lines = [run.label, *(f"{metrics.name(m)} {_described(run.scores[m])}" for m in shown)]
    return svg.link(links.run(run.id), "\n".join(lines), *mark, style=f"series-{colour % _COLOURS}")
