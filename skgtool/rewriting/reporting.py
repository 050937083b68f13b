"""Turns the chosen candidates into each item's result, with its warnings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from skgtool.rewriting.alignment import parts_of
from skgtool.rewriting.examples import own_wordings
from skgtool.rewriting.judging import (
    DOUBTFUL,
    PLAINLY_UNFINISHED,
    UNFINISHED,
    UNSURE,
    Judge,
    cost,
    is_under,
    ranked,
)
from skgtool.rewriting.segments import Candidate, Segment
from skgtool.rewriting.steering import leans_of
from skgtool.strategies.base import Context, Item
from skgtool.strategies.guards import NOT_ENGLISH, exact_fault, left_alone
from skgtool.strategies.results import Alternative, SentenceRewrite

_WORDS_NAMED = 3


@dataclass(frozen=True)
class _Share:
    """What a segment gives to one of its sentences."""

    segment: Segment
    options: list[tuple[Candidate, str]]  # best first, each with its part for this sentence
    warnings: tuple[str, ...]


def results_of(
    items: Sequence[Item], segments: Sequence[Segment], judge: Judge, context: Context
) -> list[SentenceRewrite]:
    shares: list[list[_Share]] = [[] for _ in items]
    for segment in segments:
        sources = [sentence.text for sentence in segment.sentences]
        options = [(each, parts_of(sources, each.text)) for each in ranked(segment)]
        warnings = tuple(_warnings(segment, judge, context))
        for at, sentence in enumerate(segment.sentences):
            own = [(each, parts[at]) for each, parts in options]
            shares[sentence.item].append(_Share(segment, own, () if at else warnings))
    results, wordings = [], own_wordings(context)
    for item, own_shares in zip(items, shares, strict=True):
        pair = wordings.get(item.text)
        if pair and not exact_fault(item, pair.target, context.settings.protect):
            origin = "edit" if pair.target != item.text else ""
            results.append(SentenceRewrite(item.text, pair.target, (), (pair,), origin=origin))
        else:
            results.append(_result(item, own_shares, context.settings.alternatives))
    return results


def _result(item: Item, shares: Sequence[_Share], alternatives: int) -> SentenceRewrite:
    if not shares:
        return SentenceRewrite(item.text, item.text, warnings=(NOT_ENGLISH,))
    versions: dict[str, list[Candidate]] = {}
    for rank in range(max(len(share.options) for share in shares)):
        options = [share.options[rank if rank < len(share.options) else 0] for share in shares]
        text = " ".join(part for _, part in options if part)
        is_same = text.split() == item.tidy_text.split()
        versions.setdefault(item.text if is_same else text, [each for each, _ in options])
    (output, chosen), *others = versions.items()
    runners_up = [
        Alternative(text, round(max(0, 1 - max(map(cost, used))), 3), _origin(used))
        for text, used in others
        if text and text != item.text and all(is_under(DOUBTFUL, each) for each in used)
    ]
    return SentenceRewrite(
        source=item.text,
        output=output,
        prompts=tuple(dict.fromkeys(p for share in shares for p in share.segment.prompts)),
        demonstrations=tuple(dict.fromkeys(d for s in shares for d in s.segment.demonstrations)),
        warnings=tuple(dict.fromkeys(warning for share in shares for warning in share.warnings)),
        alternatives=tuple(runners_up[:alternatives]),
        origin=_origin(chosen) if output != item.text else "",
        steered=tuple(word for each in chosen for word in each.steered),
    )


def _origin(candidates: Sequence[Candidate]) -> str:
    return next((each.origin for each in candidates if each.origin), "")


def _warnings(segment: Segment, judge: Judge, context: Context) -> Iterator[str]:
    best, first = ranked(segment)[0], next(iter(segment.candidates.values()))
    assert best.verdict
    if not is_under(UNSURE, best):
        yield f"Check the meaning: {_described(segment, best, judge)}."
    elif best.text == segment.text and best is not first and best.verdict.unfinished > UNFINISHED:
        if first.fault:
            yield left_alone(f"no rewrite was safe; one {first.fault}")
        elif not is_under(DOUBTFUL, first):
            yield left_alone(f"no rewrite was safe; in one, {_described(segment, first, judge)}")
    if judge.style and best.verdict.unfinished > PLAINLY_UNFINISHED:
        direction = context.direction
        leans = {word: lean for word, lean in leans_of(best.text, direction, ()).items() if lean}
        words = sorted(leans, key=lambda word: -leans[word])
        named = ", ".join(list(dict.fromkeys(word.text for word in words))[:_WORDS_NAMED])
        problem = "offend" if direction.removes_abuse else f"be {direction.source}"
        yield f"May still {problem}: {named or f'“{best.text}”'}."


def _described(segment: Segment, candidate: Candidate, judge: Judge) -> str:
    old, new = judge.doubtful_change(segment.text, candidate.text)
    if not (old and new):
        return f"“{old}” was left out" if old else f"“{new}” was added"
    return f"“{old}” became “{new}”"
