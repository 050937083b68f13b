"""The fixed opening of guided's prompts. It is the same for every sentence, so it is read once."""

from dataclasses import dataclass
from itertools import islice

from skgtool.corpus.starter_styles import starter_for
from skgtool.strategies import prompts
from skgtool.strategies.base import Context
from skgtool.strategies.demonstrations import Demonstrations, is_wild
from skgtool.strategies.guided.exemplars import exemplary_pairs, teachable
from skgtool.strategies.guided.style_sense import StyleSense
from skgtool.strategies.hints import hints_among, swaps_for
from skgtool.strategies.results import Demonstration, Hint

_PAIRS = 15
_CONSIDERED = 300
_LENT, _OWN = 11, 6
_HINTS = 4


@dataclass(frozen=True)
class Lesson:
    heading: str
    pairs: tuple[Demonstration, ...]
    turns: tuple[str, ...]  # one for each pair


def lesson_for(context: Context, sense: StyleSense | None) -> Lesson:
    direction, description = context.chosen_direction, context.settings.describe
    if direction is None or sense is None:
        examples = prompts.DESCRIBED_EXAMPLES
        return Lesson(
            prompts.lesson_heading("to write it in the style that is named", True),
            tuple(Demonstration(source, target) for _, source, target in examples),
            tuple(f"{prompts.described_turn(style, old)} {new}" for style, old, new in examples),
        )
    starter = starter_for(direction.graph.info.styles)
    aim = f"to make it {direction.target} instead of {direction.source}, changing only what must"
    if starter and starter.styles[1] == direction.target.lower():
        aim = starter.aim
    aim += f"; {description}" if description else ""
    pairs = _teaching_pairs(context, sense)
    heading = prompts.lesson_heading(aim, not direction.is_sentiment)
    return Lesson(heading, pairs, tuple(answered_turn(pair, context) for pair in pairs))


def turn(text: str, context: Context) -> str:
    direction = context.chosen_direction
    if direction is None:
        return prompts.described_turn(context.settings.describe or "", text)
    return prompts.lesson_turn(direction.source, direction.target, text, _sure_hints(text, context))


def answered_turn(pair: Demonstration, context: Context) -> str:
    return f"{turn(pair.source, context)} {pair.target}"


def _teaching_pairs(context: Context, sense: StyleSense) -> tuple[Demonstration, ...]:
    """Pairs that show the style, and one sentence that needs no change."""
    picked = Demonstrations(context, picked=True).leading(_CONSIDERED)
    usable = filter(None, (teachable(pair, context) for pair in picked))
    chosen = list(islice(usable, _PAIRS + 1))
    if is_wild(context.direction.graph) and not context.settings.demos:
        # A starter shows the style at its clearest, and the corpus shows what its text is like.
        chosen = chosen[:_LENT]
        chosen += exemplary_pairs(context, sense, _PAIRS + 1)[: _OWN if chosen else None]
    if len(chosen) > 3 and all(pair.source != pair.target for pair in chosen):
        spare = chosen.pop().target
        chosen.insert(len(chosen) // 2, Demonstration(spare, spare))
    return tuple(chosen)


def _sure_hints(text: str, context: Context) -> list[Hint]:
    """A small model follows a wrong hint, so it gets only those that are well attested."""
    swaps = swaps_for(text, context.direction, context.settings.protect)
    hints = hints_among([swap for swap in swaps if swap.is_likely])
    strongest = sorted(hints, key=lambda hint: -hint.need)[:_HINTS]
    return [hint for hint in hints if hint in strongest]
