"""The graph's substitutions alone: instant, with no model."""

from collections.abc import Sequence
from dataclasses import replace

from skgtool.backends.base import OnText
from skgtool.graph.parts import Substitution
from skgtool.strategies.base import Context, Item, Strategy
from skgtool.strategies.conventions import finished
from skgtool.strategies.editing import best_edits
from skgtool.strategies.guards import NOT_ENGLISH, fault_of, left_alone
from skgtool.strategies.hints import NEAR, Swap, swaps_for
from skgtool.strategies.results import Alternative, SentenceRewrite
from skgtool.strategies.verifier import Verifier, chance
from skgtool.text.language import is_english
from skgtool.text.persons import opens_a_clause_inside_one
from skgtool.text.protected import Span, offsets_in
from skgtool.text.quotations import quoted_ranges, with_quotations_of

_PLAINLY_OUT_OF_STYLE = 0.25
_RARE = 0.15  # the share of a phrase's uses that had this replacement
_LEAST_ODDS, _LEAST_ODDS_IF_RARE = -1.0, 0.2
_RECURRING = 5  # pairs
_STRONG_MARKER = 3.0  # the log odds that a phrase alone adds to the style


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
    terms, tidy = (*settings.protect, *item.protected), item.tidy_text
    required = [each for term in item.required for each in term.spellings_in(tidy)]
    quoted = offsets_in(Span(start, end, "term") for start, end in quoted_ranges(tidy))
    swaps = swaps_for(tidy, direction, (*terms, *required))
    swaps = [
        swap
        for swap in swaps
        if swap.start not in quoted and _needs_no_check(swap, tidy, context, verifier)
    ]
    style = direction.target.lower()
    edits = [
        replace(
            each,
            text=with_quotations_of(tidy, finished(each.text, style, tidy, terms))
            if each.swaps
            else text,
        )
        for each in best_edits(tidy, swaps, verifier, settings.strength)
    ]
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


def _needs_no_check(swap: Swap, text: str, context: Context, verifier: Verifier) -> bool:
    """Whether a swap is safe to make with no model to check the result."""
    found = swap.substitution
    before = text[max(0, swap.start - NEAR) : swap.start]
    if opens_a_clause_inside_one(before, found.phrase, found.replacement):
        return False
    # A clumsy sentence is better than an insult left standing.
    if context.direction.removes_abuse or context.settings.strength == "full":
        return True
    # Writers who paraphrase freely seldom make any one swap, even "your" to "thy".
    if _brings_a_strong_marker(found, verifier):
        return True
    least_odds = _LEAST_ODDS_IF_RARE if found.confidence < _RARE else _LEAST_ODDS
    return found.evidence != "aligned" or swap.odds >= least_odds


def _brings_a_strong_marker(found: Substitution, verifier: Verifier) -> bool:
    """Whether the swap replaces a word with a strong, recurring marker of the target style."""
    replaces = not set(found.phrase.split()) <= set(found.replacement.split())
    lean = verifier.logit(found.replacement) - verifier.logit("")
    return replaces and found.support >= _RECURRING and lean >= _STRONG_MARKER


STRATEGY = Strategy(rewrite, uses_shots=False, follows_wording=True)
