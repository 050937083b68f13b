"""Gathers a rewrite's terms: from its style, its settings and its graph's own pairs."""

from skgtool.strategies.direction import Direction
from skgtool.strategies.settings import Settings
from skgtool.styles.implied_terms import terms_shown
from skgtool.styles.record import Pair, Style
from skgtool.styles.terms import terms_described
from skgtool.styles.wording import Wording

PICKED = 300  # more pairs than this were not picked by one person


def wording_of(style: Style | None, settings: Settings, direction: Direction | None) -> Wording:
    terms = [*terms_described(style.description), *style.glossary] if style else []
    terms += [*terms_described(settings.describe or ""), *settings.glossary]
    shown = terms_shown(_picked_pairs(style, direction))
    spelling, corrections = (style.spelling, style.corrections) if style else ("", ())
    return Wording(terms, spelling, settings.protect, shown, corrections)


def _picked_pairs(style: Style | None, direction: Direction | None) -> list[Pair]:
    if style and style.pairs:
        return list(style.pairs[:PICKED])
    if direction is None or direction.graph.info.starter:
        return []
    if not 0 < direction.graph.info.pairs <= PICKED:
        return []
    first, _ = direction.graph.example_ids
    examples = direction.graph.examples_by_id(range(first, first + PICKED))
    both = ((each.side(1 - direction.side), each.side(direction.side)) for each in examples)
    return [(old, new) for old, new in both if old and new]
