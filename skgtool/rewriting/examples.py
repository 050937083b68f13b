"""The few-shot prompt, for a style that the model was not trained on."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from skgtool.corpus.starter_styles import starter_for
from skgtool.rewriting import prompts
from skgtool.strategies.base import Context, Item
from skgtool.strategies.demonstrations import Demonstrations, is_crowd_made
from skgtool.strategies.guards import exact_fault
from skgtool.strategies.hints import hints_among, swaps_for
from skgtool.strategies.prompts import one_line
from skgtool.strategies.results import Demonstration
from skgtool.text.natural import capitalised, respaced, without_verse_capitals
from skgtool.text.tokens import bare_words

_PAIRS = 16
_CONSIDERED = 300
_LONGEST = 40  # words
_HINTS = 4


@dataclass(frozen=True)
class FewShot:
    """A few-shot prompt. Its prefix is the same for every sentence, so a model reads it once."""

    context: Context
    heading: str
    turns: dict[Demonstration, str]
    asked: Callable[[str], str]  # a text as a question

    def corrections(self, text: str) -> list[Demonstration]:
        return [Demonstration(*pair) for pair in self.context.wording.corrections.like(text)]

    def question(self, text: str) -> str:
        """The prompt's last question, after the user's corrections that bear on this text."""
        shown = (
            f"{self.asked(pair.source)} {one_line(pair.target)}\n\n"
            for pair in self.corrections(text)
        )
        return "".join(shown) + self.asked(text)


def adapter_few_shot(context: Context) -> FewShot:
    """A style's description and pairs, as the shipped adapter was trained to read them."""
    prompt = prompts.AdapterPrompt(description=context.description)
    pairs = _shown_pairs(*_pinned_and_other_pairs(context))
    turns = {pair: prompt.answered(pair.source, pair.target) for pair in pairs}
    return FewShot(context, prompt.instruction, turns, prompt.question)


def few_shot_for(context: Context) -> FewShot:
    direction, description = context.chosen_direction, context.description
    pinned, pairs = _pinned_and_other_pairs(context)
    if direction is None or not pairs:
        turns = {
            Demonstration(old, new): f"{prompts.described_turn(style, old)} {new}"
            for style, old, new in prompts.DESCRIBED_EXAMPLES
        }
        heading = prompts.few_shot_heading("to write it in the style that is named", True)
        named = "; ".join(filter(None, (direction.target if direction else "", description)))
        named = named or (context.style.name if context.style else "")
        turns = turns if len(pinned) < len(turns) else {}
        turns |= {p: f"{prompts.described_turn(named, p.source)} {p.target}" for p in pinned}
        return FewShot(context, heading, turns, partial(prompts.described_turn, named))
    starter = starter_for(direction.graph.info.styles)
    aim = f"to make it {direction.target} instead of {direction.source}, changing only what must"
    if starter and starter.name == direction.target.lower():
        aim = starter.aim
    aim += f"; {description}" if description else ""
    if len(pairs) > 3 and all(pair.source != pair.target for pair in pairs):
        spare = pairs.pop().target  # shows that a sentence may need no change
        pairs.insert(len(pairs) // 2, Demonstration(spare, spare))
    pairs = _shown_pairs(pinned, pairs)
    turns = {pair: f"{_turn(pair.source, context)} {pair.target}" for pair in pairs}
    heading = prompts.few_shot_heading(aim, not direction.is_sentiment)
    return FewShot(context, heading, turns, partial(_turn, context=context))


def example_pairs(context: Context) -> list[Demonstration]:
    """The few-shot examples: the style's own pairs, else the graph's or a starter's first."""
    if context.chosen_direction is None:
        return []
    own = context.style.pairs[:_CONSIDERED] if context.style and not context.settings.demos else ()
    pairs = [Demonstration(*pair) for pair in own]
    pairs = pairs or Demonstrations(context, picked=True).leading(_CONSIDERED)
    if not pairs:
        crowd_made = Demonstrations(context).leading(_CONSIDERED)
        pairs = [each for each in crowd_made if not exact_fault(Item(each.source), each.target, ())]
    short = (p for p in pairs if max(map(len, map(bare_words, (p.source, p.target)))) <= _LONGEST)
    return [pair if own else _natural(pair, context) for pair in islice(short, _PAIRS)]


def own_wordings(context: Context) -> dict[str, Demonstration]:
    """The first pairs of a user's graph, by source. `add_examples` puts its own there."""
    direction = context.chosen_direction
    info = direction.graph.info if direction else None
    if info is None or info.starter or not info.pairs or context.hold_out:
        return {}
    pairs = reversed(Demonstrations(context).leading(_CONSIDERED))
    return {context.wording.with_terms(pair.source): pair for pair in pairs}


def _pinned_and_other_pairs(context: Context) -> tuple[list[Demonstration], list[Demonstration]]:
    pinned = [Demonstration(*pair) for pair in context.style.examples] if context.style else []
    overruled = {pair.source for pair in pinned}
    return pinned, [pair for pair in example_pairs(context) if pair.source not in overruled]


def _shown_pairs(pinned: list[Demonstration], others: list[Demonstration]) -> list[Demonstration]:
    """The pinned pairs go last, since a short context sheds the first."""
    return others[: max(0, _PAIRS - len(pinned))] + pinned


def _natural(pair: Demonstration, context: Context) -> Demonstration:
    source, target = respaced(pair.source), respaced(pair.target)
    if is_crowd_made(context.direction.graph):  # a person's own capitals are meant
        target = without_verse_capitals(target, source)
    if not context.direction.graph.info.starter:
        target = capitalised(target)
    return Demonstration(source, target)


def _turn(text: str, context: Context) -> str:
    """One question of the prompt. It has only well-attested hints: a small model follows any."""
    direction = context.direction
    swaps = swaps_for(text, direction, context.settings.protect)
    hints = hints_among([swap for swap in swaps if swap.is_likely])
    strongest = sorted(hints, key=lambda hint: -hint.need)[:_HINTS]
    shown = [
        replace(hint, replacements=(context.wording.with_terms(hint.replacements[0]),))
        for hint in hints
        if hint in strongest
    ]
    return prompts.few_shot_turn(direction.source, direction.target, text, shown)
