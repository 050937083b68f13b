"""The graph's substitutions alone: instant, with no model."""

from collections.abc import Sequence

from skgtool.backends.base import OnText
from skgtool.strategies.base import Context, Item, Strategy
from skgtool.strategies.editing import best_edits
from skgtool.strategies.guards import NOT_ENGLISH, fault_of, left_alone
from skgtool.strategies.hints import swaps_for
from skgtool.strategies.results import Alternative, SentenceRewrite
from skgtool.strategies.verifier import Verifier, chance
from skgtool.text.language import is_english

_PLAINLY_OUT_OF_STYLE = 0.25


def rewrite(items: Sequence[Item], context: Context, _: OnText | None) -> list[SentenceRewrite]:
    verifier = Verifier(context.direction)
    results = []
    for item in items:
        context.monitor.check()
        results.append(_edited(item, context, verifier))
    return results


def _edited(item: Item, context: Context, verifier: Verifier) -> SentenceRewrite:
    text, direction, settings = item.text, context.direction, context.settings
    if not is_english(text):
        return SentenceRewrite(text, text, warnings=(NOT_ENGLISH,))
    swaps = swaps_for(text, direction, (*settings.protect, *item.protected))
    edits = best_edits(text, swaps, verifier, settings.strength)
    faults = {
        edit.text: fault_of(item, edit.text, settings.protect, direction.is_sentiment)
        for edit in edits
        if edit.text != text
    }
    safe = [edit for edit in edits if not faults.get(edit.text)]
    output = safe[0].text if safe else text
    others = [Alternative(e.text, chance(e.score), "edit") for e in safe[1:] if e.text != text]
    warnings = []
    if output == text and (fault := faults.get(edits[0].text)):
        warnings.append(left_alone(f"the best rewrite {fault}"))
    elif output == text and verifier.probability(text) < _PLAINLY_OUT_OF_STYLE:
        warnings.append(left_alone("the graph has no substitution that fits"))
    return SentenceRewrite(
        text,
        output,
        warnings=tuple(warnings),
        alternatives=tuple(others[: settings.alternatives]),
        origin="edit" if output != text else "",
    )


STRATEGY = Strategy(rewrite, uses_model=False, uses_shots=False)
