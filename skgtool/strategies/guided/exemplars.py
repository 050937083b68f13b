"""Which of a corpus's pairs are fit to teach from. A small model copies every fault it is shown."""

from collections.abc import Iterator
from difflib import SequenceMatcher

import numpy as np

from skgtool.strategies.base import Context, Item
from skgtool.strategies.guards import fault_of
from skgtool.strategies.guided.fitting import Arrays, cached, spread
from skgtool.strategies.guided.fluency import clumsiness
from skgtool.strategies.guided.meaning import drift
from skgtool.strategies.guided.style_sense import StyleSense
from skgtool.strategies.results import Demonstration
from skgtool.strategies.verifier import chance
from skgtool.text.names import FUNCTION_WORDS
from skgtool.text.natural import (
    capitalised,
    closed_like,
    respaced,
    with_apostrophes,
    without_verse_capitals,
)
from skgtool.text.tokens import bare_words

_LONGEST = 40  # words
_HANDY = range(7, 23)  # words: enough to show what stays, and quick to read
_READ = 1500
_SHORTLIST = 160


def teachable(pair: Demonstration, context: Context) -> Demonstration | None:
    """The pair in natural form, unless it is too long to show."""
    source, target = respaced(pair.source), respaced(pair.target)
    if not context.direction.graph.info.starter:
        target = capitalised(without_verse_capitals(target, source))
    fits = max(len(bare_words(source)), len(bare_words(target))) <= _LONGEST
    return Demonstration(source, target) if fits else None


def exemplary_pairs(context: Context, sense: StyleSense, count: int) -> list[Demonstration]:
    """The cleanest pairs of a large corpus, each showing a different change."""

    def choose() -> Arrays:
        chosen = _varied(_best_first(context, sense), count)
        return {"pairs": np.array([(pair.source, pair.target) for pair in chosen], str)}

    direction = context.direction
    stored = cached(f"lesson{direction.side}", direction.graph, choose)["pairs"]
    return [Demonstration(*pair) for pair in stored.tolist()]


def _best_first(context: Context, sense: StyleSense) -> list[Demonstration]:
    """The ranking's own terms, the costly ones for a shortlist only."""

    def gain(pair: Demonstration) -> float:
        return sense.cues.probability(pair.target) - sense.cues.probability(pair.source)

    def promise(pair: Demonstration) -> float:
        return gain(pair) - 0.5 * (len(bare_words(pair.source)) not in _HANDY)

    pairs = sorted(_sampled(context), key=lambda pair: -promise(pair))[:_SHORTLIST]
    logits = sense.logits([pair.target for pair in pairs])
    awkward = clumsiness([(pair.source, pair.target) for pair in pairs], context.monitor)
    merit = {
        pair: promise(pair)
        + chance(logit)
        + min(sum(sense.markers_in(pair.source).values()), 1)
        - 2 * sum(sense.markers_in(pair.target).values())
        - 0.7 * drift(pair.source, pair.target, sense, context.monitor)
        - 0.1 * nats
        for pair, logit, nats in zip(pairs, logits, awkward, strict=True)
    }
    return sorted(merit, key=lambda pair: -merit[pair])


def _sampled(context: Context) -> Iterator[Demonstration]:
    side = context.direction.side
    for example in spread(context.direction.graph, _READ):
        old, new = example.side(1 - side), example.side(side)
        pair = teachable(Demonstration(old, new), context) if old and new else None
        if pair and _is_faithful(pair, context):
            target = with_apostrophes(closed_like(pair.target, pair.source))
            yield Demonstration(pair.source, target)


def _is_faithful(pair: Demonstration, context: Context) -> bool:
    old, new = bare_words(pair.source), bare_words(pair.target)
    if old == new or SequenceMatcher(None, old, new).ratio() < 0.5:
        return False
    return not fault_of(Item(pair.source), pair.target, (), context.direction.is_sentiment)


def _varied(ranked: list[Demonstration], count: int) -> list[Demonstration]:
    """Plain cuts rank best, but the model must also see what to do where a cut will not serve."""
    chosen: list[Demonstration] = []
    shown: set[str] = set()
    cuts = 0
    for pair in ranked:
        old, new = set(bare_words(pair.source)), set(bare_words(pair.target))
        changed, is_cut = (old - new - FUNCTION_WORDS) or old - new, new <= old
        if not changed <= shown and not (is_cut and cuts >= count // 2):
            chosen.append(pair)
            shown |= old - new
            cuts += is_cut
    # A corpus that makes one change over and over still needs its lesson.
    return list(dict.fromkeys([*chosen, *ranked]))[:count]
