"""Plots of runs' scores. Every mark links to its run. With nothing to show, a plot is empty."""

import math
import re
from collections.abc import Iterable, Sequence

from markupsafe import Markup

from skgtool.browse import metrics
from skgtool.browse.links import Links
from skgtool.browse.pictures import svg
from skgtool.browse.wording import shortened
from skgtool.store.runs import Run, Score

Point = tuple[float, float]
_COLOURS = 6
_BADGE = 10  # its radius
_PLACES_TRIED = 4000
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
    """Style accuracy against content kept. A run's number moves aside where points crowd."""
    runs = [run for run in runs if {"acc", content} <= run.scores.keys()]
    if not runs:
        return Markup()
    strategies = list(dict.fromkeys(run.strategy for run in runs))
    colours = {run.id: strategies.index(run.strategy) for run in runs}

    def draw(width: int) -> Markup:
        height = 400
        x = svg.Scale.covering(_ends(run.scores[content] for run in runs), 52, width - 16)
        y = svg.Scale.covering(_ends(run.scores["acc"] for run in runs), height - 48, 20)
        parts = svg.x_axis(x, y.end, y.start, f"content kept ({metrics.name(content)}) →")
        parts += svg.y_axis(y, x.start, x.end, "style accuracy →")
        points = [(x(run.scores[content].value), y(run.scores["acc"].value)) for run in runs]
        badges = []
        for run, (px, py), (bx, by) in zip(runs, points, _apart(points, x, y), strict=True):
            whiskers = _across(run.scores[content], x, py)[0], _upright(run.scores["acc"], px, y)[0]
            leader = svg.line(px, py, bx, by, "leader")
            parts.append(svg.tag("g", *whiskers, leader, class_=_series(colours[run.id])))
            badge = [
                svg.tag("circle", cx=bx, cy=by, r=_BADGE),
                svg.text(str(run.id), bx, by, "middle", "numeral"),
            ]
            badges.append(_link(run, ("acc", content), links, colours[run.id], badge))
        label = "Style accuracy against content kept"
        return svg.picture("trade-off", label, width, height, parts + badges[::-1])

    key = _key((colours[run.id], str(run.id), run.label) for run in runs)
    return svg.at_two_widths(draw, svg.FULL) + key


def shots(series: Sequence[Sequence[Run]], metric: str, links: Links) -> Markup:
    """A line for each system, through its scores at each number of shots."""
    if not series:
        return Markup()
    runs = [run for each in series for run in each]

    def draw(width: int) -> Markup:
        x = svg.Scale.covering((run.shots or 0 for run in runs), 84, width - 34, smallest_step=1)
        y = svg.Scale.covering(_ends(run.scores[metric] for run in runs), 250, 14)
        parts = svg.x_axis(x, y.end, y.start, "shots")
        parts += svg.y_axis(y, 56, width - 6, metrics.name(metric))
        for at, each in enumerate(series):
            nudge = (at - (len(series) - 1) / 2) * min(11, 50 / len(series))  # to part the points
            points = [(x(run.shots or 0) + nudge, y(run.scores[metric].value)) for run in each]
            through = " ".join(f"{px:.1f},{py:.1f}" for px, py in points)
            parts.append(svg.tag("polyline", points=through, class_=_series(at)))
            for run, (px, _) in zip(each, points, strict=True):
                parts.append(_link(run, [metric], links, at, _upright(run.scores[metric], px, y)))
        return svg.picture("shots", "Score by number of shots", width, 298, parts)

    names = (re.sub(r" \d-shot", "", each[-1].label) for each in series)
    return svg.at_two_widths(draw, svg.HALF) + _key((at, "", name) for at, name in enumerate(names))


def ablation(runs: Sequence[Run], metric: str, links: Links) -> Markup:
    """A row for each choice of relations, with a rule at the score for all of them."""
    bottom = len(runs) * _ROW + 6

    def draw(width: int) -> Markup:
        x = svg.Scale.covering(_ends(run.scores[metric] for run in runs), 90, width - 60)
        parts = svg.x_axis(x, 0, bottom, metrics.name(metric))
        for at, run in enumerate(runs):
            score, y = run.scores[metric], (at + 0.5) * _ROW + 3
            if run.ablation == "all SR":
                parts.append(svg.line(x(score.value), 0, x(score.value), bottom, "rule"))
            mark = [
                svg.text(shortened(run.ablation or "", 10), 78, y, "end", "word"),
                *_across(score, x, y),
                svg.text(f"{score.value:,.1f}", width - 4, y, "end", "tick"),
            ]
            parts.append(_link(run, [metric], links, 0, mark))
        label = "Score by relations in the prompt"
        return svg.picture("ablation", label, width, bottom + 48, parts)

    return svg.at_two_widths(draw, svg.HALF)


def _apart(points: Sequence[Point], x: svg.Scale, y: svg.Scale) -> list[Point]:
    """For each point in turn, the nearest place in the plot that no earlier badge covers."""
    placed: list[Point] = []
    for px, py in points:
        spiral = (
            (px + 3 * math.sqrt(n) * math.cos(2.4 * n), py + 3 * math.sqrt(n) * math.sin(2.4 * n))
            for n in range(_PLACES_TRIED)
        )
        free = (
            (bx, by)
            for bx, by in spiral
            if x.start - 1 <= bx <= x.end + 1 and y.end - 1 <= by <= y.start + 1
            if all(math.dist((bx, by), other) > 2 * _BADGE + 1 for other in placed)
        )
        placed.append(next(free, (px, py)))
    return placed


def _key(entries: Iterable[tuple[int, str, str]]) -> Markup:
    """Each entry is a colour, what its badge says, and a name. As HTML, long names can wrap."""
    items = (
        svg.tag("li", svg.tag("i", svg.tag("b", badge), class_=_series(colour)), name)
        for colour, badge, name in entries
    )
    return svg.tag("ul", *items, class_="key")


def _series(colour: int) -> str:
    return f"series-{colour % _COLOURS}"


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
    return svg.link(links.run(run.id), "\n".join(lines), *mark, style=_series(colour))
