"""The fixed opening of guided's prompts. It is the same for every sentence, so it is read once."""

from dataclasses import dataclass
from difflib import SequenceMatcher

from skgtool.corpus.starter_styles import starter_for
from skgtool.strategies import prompts
from skgtool.strategies.base import Context, Item
from skgtool.strategies.demonstrations import Demonstrations
from skgtool.strategies.guards import fault_of
from skgtool.strategies.hints import hints_among, swaps_for
from skgtool.strategies.results import Demonstration, Hint
from skgtool.strategies.verifier import Verifier
from skgtool.text.natural import capitalised, respaced, without_verse_capitals
from skgtool.text.tokens import bare_words

_PAIRS = 15
_CONSIDERED = 300
_LONGEST = 40  # words
_HINTS = 4


@dataclass(frozen=True)
class Lesson:
    heading: str
    pairs: tuple[Demonstration, ...]
    turns: tuple[str, ...]  # one for each pair


def lesson_for(context: Context) -> Lesson:
    direction, description = context.chosen_direction, context.settings.describe
    if direction is None:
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
    pairs = _teaching_pairs(context)
    heading = prompts.lesson_heading(aim, not direction.is_sentiment)
    return Lesson(heading, pairs, tuple(answered_turn(pair, context) for pair in pairs))


def turn(text: str, context: Context) -> str:
    direction = context.chosen_direction
    if direction is None:
        return prompts.described_turn(context.settings.describe or "", text)
    return prompts.lesson_turn(direction.source, direction.target, text, _sure_hints(text, context))


def answered_turn(pair: Demonstration, context: Context) -> str:
    return f"{turn(pair.source, context)} {pair.target}"


def teachable(pair: Demonstration, context: Context) -> Demonstration | None:
    """The pair in natural form, unless it would teach the model to lose or invent things."""
    source, target = respaced(pair.source), respaced(pair.target)
    if not context.direction.graph.info.starter:
        target = capitalised(without_verse_capitals(target, source))
    old, new = bare_words(source), bare_words(target)
    if max(len(old), len(new)) > _LONGEST:
        return None
    if context.direction.graph.info.pairs > _CONSIDERED and not _is_ours(context):
        if SequenceMatcher(None, old, new).ratio() < 0.5 or old == new:
            return None
        if fault_of(Item(source), target, (), context.direction.is_sentiment):
            return None
    return Demonstration(source, target)


def _is_ours(context: Context) -> bool:
    return context.direction.graph.info.starter is not None


def _teaching_pairs(context: Context) -> tuple[Demonstration, ...]:
    """The first pairs that show the style, and one sentence that needs no change."""
    verifier = Verifier(context.direction)
    leading = (teachable(pair, context) for pair in Demonstrations(context).leading(_CONSIDERED))
    chosen: list[Demonstration] = []
    for pair in filter(None, leading):
        gain = verifier.probability(pair.target) - verifier.probability(pair.source)
        if gain > 0.5 or _is_ours(context) or context.direction.graph.info.pairs <= _CONSIDERED:
            chosen.append(pair)
        if len(chosen) > _PAIRS:
            break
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
