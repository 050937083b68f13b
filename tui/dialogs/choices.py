"""The pickers for styles, strategies and their settings."""

from collections.abc import Mapping, Sequence

from textual.content import Content

from skgtool.strategies import STRATEGY_SUMMARIES
from skgtool.tui.dialogs.picker import Choice, Picker
from skgtool.tui.marking import line, plain, stacked
from skgtool.tui.preferences import Preferences
from skgtool.tui.styles_on_offer import Offer, the_style

STRENGTH_SUMMARIES = {
    "light": "Change only what clearly has the other style",
    "normal": "A balance of style and your own wording",
    "full": "Change as much as the style needs",
}
_NAME_WIDTH, _TEXT_WIDTH = 15, 56
_FITTING = 12  # choices that show at once in a small window


def style_choices(offers: Sequence[Offer]) -> list[Choice[Offer]]:
    return [Choice(offer, _described(offer), offer.name) for offer in offers]


def style_picker(offers: Sequence[Offer], chosen: Preferences) -> Picker[Offer]:
    current = offers.index(the_style(offers, None, None, chosen))
    return Picker("Style", style_choices(offers), current, search=True)


def strategy_picker(current: str) -> Picker[str]:
    return summary_picker("Strategy", STRATEGY_SUMMARIES, current)


def summary_picker(heading: str, summaries: Mapping[str, str], current: str) -> Picker[str]:
    width = max(map(len, summaries)) + 2
    choices = [
        Choice(name, line((name.ljust(width), "strong"), summary), name)
        for name, summary in summaries.items()
    ]
    return Picker(heading, choices, list(summaries).index(current), search=len(choices) > _FITTING)


def _described(offer: Offer) -> Content:
    mark = " (experimental)" if offer.experimental else ""
    texts = [line(offer.summary, (mark, "warning"))]
    if offer.example:
        texts.append(plain(" → ".join(offer.example), "quiet"))
    rows = [row for text in texts for row in text.wrap(_TEXT_WIDTH)]
    names = [offer.name, *[""] * len(rows)]
    return stacked(
        line((f"{name} ".ljust(_NAME_WIDTH), "strong"), row)
        for name, row in zip(names, rows, strict=False)
    )
