"""The corpus's sentences that show a substitution."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from skgtool.corpus.examples import Example
from skgtool.graph.aligned import makes_the_change, trades_the_words
from skgtool.graph.parts import RELATIONS, Substitution
from skgtool.store.lookups import StoredGraph
from skgtool.store.sentences import examples_with
from skgtool.text.tokens import folded_tokens, split_clitic

_SENTENCES_COMPARED = 400


@dataclass(frozen=True)
class EvidencePair:
    source: str  # has the phrase
    target: str  # has the replacement


@dataclass(frozen=True)
class Attested:
    """A substitution with some of its evidence."""

    phrase: str
    replacement: str
    evidence: str
    support: int
    pairs: tuple[EvidencePair, ...]


def attested(graph: StoredGraph, found: Substitution, limit: int) -> Attested:
    pairs = tuple(evidence_for(graph, found, limit))
    return Attested(found.phrase, found.replacement, found.evidence, found.support, pairs)


def support_in_words(found: Substitution | Attested) -> str:
    noun = "pair" if found.evidence == "aligned" else "context"
    relation = f", {found.evidence}" if found.evidence in RELATIONS else ""
    return f"{found.support:,} {noun}{'s' * (found.support != 1)}{relation}"


def evidence_for(graph: StoredGraph, found: Substitution, limit: int) -> list[EvidencePair]:
    """The plainest first, and no more than its support.

    A corpus with no pairs gives two sentences that have the two words beside the same word.
    """
    pairs = _rewrites(graph, found) if found.evidence == "aligned" else _alike(graph, found)
    return list(islice(pairs, min(limit, found.support)))


def _rewrites(graph: StoredGraph, found: Substitution) -> Iterator[EvidencePair]:
    side = found.to_side

    def turned(example: Example) -> EvidencePair:
        return EvidencePair(example.side(1 - side) or "", example.side(side) or "")

    phrases = {1 - side: found.phrase} | ({side: found.replacement} if found.replacement else {})
    looser = []
    for example in examples_with(graph, phrases):
        if example.first and example.second and makes_the_change(example, found):
            yield turned(example)
        elif trades_the_words(example, found):
            looser.append(turned(example))
    yield from sorted(looser, key=lambda pair: len(pair.source) + len(pair.target))


def _alike(graph: StoredGraph, found: Substitution) -> Iterator[EvidencePair]:
    sources = _by_context(graph, found.phrase, 1 - found.to_side)
    targets = _by_context(graph, found.replacement, found.to_side)

    def closeness(context: tuple[str | None, str | None]) -> tuple[int, int, str]:
        on_both_sides = -sum(map(bool, context))
        return on_both_sides, len(sources[context]) + len(targets[context]), repr(context)

    shared = sorted(sources.keys() & targets.keys(), key=closeness)
    yield from dict.fromkeys(EvidencePair(sources[each], targets[each]) for each in shared)


def _by_context(
    graph: StoredGraph, word: str, side: int
) -> dict[tuple[str | None, str | None], str]:
    """The shortest sentence for what stands before the word, after it, and both."""
    examples = islice(examples_with(graph, {side: word}), _SENTENCES_COMPARED)
    found: dict[tuple[str | None, str | None], str] = {}
    for text in sorted((example.side(side) or "" for example in examples), key=len):
        words = ["", *(part for token in folded_tokens(text) for part in split_clitic(token)), ""]
        for before, this, after in zip(words, words[1:], words[2:], strict=False):
            for context in ((before, after), (before, None), (None, after)) if this == word else ():
                found.setdefault(context, text)
    return found
