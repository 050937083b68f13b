"""Example pairs to show a model: those nearest to the sentence in hand."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from skgtool.corpus.examples import Corpus, Example
from skgtool.corpus.starter_styles import starter_for
from skgtool.errors import SkgError
from skgtool.store.lookups import StoredGraph
from skgtool.strategies.base import Context
from skgtool.strategies.house_wording import PICKED
from skgtool.strategies.results import Demonstration
from skgtool.text.tokens import bare_words, folded_tokens

_SHORTLIST = 24
_WORDS_SEARCHED = 40


def is_crowd_made(graph: StoredGraph) -> bool:
    """Whether it has too many pairs for one person to have picked them as examples."""
    return graph.info.pairs > PICKED and graph.info.starter is None


class Demonstrations:
    """From `--demos`, else the graph's pairs, else a starter's, else neighbours in each style."""

    def __init__(self, context: Context, *, picked: bool = False) -> None:
        """With `picked`, a crowd-made corpus counts as having no pairs."""
        self._context = context
        self._graph = context.direction.graph
        self._side = context.direction.side
        self._has_own = bool(self._graph.info.pairs) and not (picked and is_crowd_made(self._graph))

    def nearest(self, text: str, count: int) -> list[Demonstration]:
        """The pairs most like the text, nearest first, with no source twice."""
        if not count:
            return []
        own = bare_words(text) if self._context.hold_out else None
        shortlist = self._borrowed or self._oriented(self._search(text, 1 - self._side))
        by_source: dict[str, str] = {}
        for source, target in [*shortlist, *self._oriented(self._earliest(2 * count + 2))]:
            usable = target or not (self._graph.info.pairs or self._borrowed)
            if source and usable and own not in (bare_words(source), bare_words(target)):
                by_source.setdefault(source, target)
        sources = self._ranked(text, list(by_source))[:count]
        return [Demonstration(s, by_source[s] or self._counterpart(s)) for s in sources]

    def leading(self, count: int) -> list[Demonstration]:
        """The first real pairs. A user's latest corrections stand first in a graph."""
        pairs = self._borrowed or self._oriented(self._earliest(count) if self._has_own else [])
        return [Demonstration(*pair) for pair in pairs[:count] if all(pair)]

    @cached_property
    def _borrowed(self) -> list[tuple[str, str]]:
        path, info = self._context.settings.demos, self._graph.info
        if path:
            from skgtool.corpus.reading import read_corpus

            pairs = self._pairs_of(read_corpus(path))
            if not pairs:
                raise SkgError(f"{path} has no pairs.", "--demos needs a table with two columns.")
            return pairs
        starter = None if self._has_own else starter_for(info.styles)
        return self._pairs_of(starter.corpus()) if starter else []

    def _pairs_of(self, corpus: Corpus) -> list[tuple[str, str]]:
        """The corpus as (source, target), by its style names or else in column order."""
        styles = [style.lower() for style in corpus.styles]
        direction = self._context.direction
        backwards = styles[0] == direction.target.lower() or styles[1] == direction.source.lower()
        pairs = [(e.first, e.second) for e in corpus.examples if e.first and e.second]
        return [(b, a) for a, b in pairs] if backwards else pairs

    def _oriented(self, examples: Iterable[Example]) -> list[tuple[str, str]]:
        return [(e.side(1 - self._side) or "", e.side(self._side) or "") for e in examples]

    def _earliest(self, count: int) -> list[Example]:
        """The first examples, and with no pairs the last too, as one style may fill the start."""
        first, last = self._graph.example_ids
        ids = [*range(first, min(first + count, last + 1))]
        if not self._graph.info.pairs:
            ids += range(max(last + 1 - count, first + count), last + 1)
        return self._graph.examples_by_id(ids)

    def _search(self, text: str, side: int) -> list[Example]:
        """A full-text shortlist, in which rare words count most."""
        words = [token for token in folded_tokens(text) if token[0].isalnum()]
        votes: Counter[int] = Counter()
        for word in list(dict.fromkeys(words))[:_WORDS_SEARCHED]:
            found = self._graph.containing(word, side)
            for at in found:
                votes[at] += 1 + round(40 * self._rarity(found))
        return self._graph.examples_by_id(at for at, _ in votes.most_common(_SHORTLIST))

    def _rarity(self, found: Sequence[int]) -> float:
        """From 0 to 1: how far apart a word's first examples lie."""
        first, last = self._graph.example_ids
        spacing = (found[-1] - first + 1) / len(found) if len(found) > 3 else last - first + 1
        return math.log1p(spacing) / math.log1p(last - first + 1)

    def _ranked(self, text: str, others: list[str]) -> list[str]:
        wanted = set(bare_words(text))
        words = {other: set(bare_words(other)) for other in others}
        # Longer words are rarer, which is enough to order a shortlist.
        weight = {word: min(len(word), 6) ** 2 for word in wanted.union(*words.values())}

        def overlap(other: str) -> float:
            size = sum(weight[word] for word in words[other])
            return sum(weight[word] for word in wanted & words[other]) / math.sqrt(size + 100)

        ranked = sorted(others, key=lambda other: -overlap(other))[:_SHORTLIST]
        if not self._context.settings.embed_demos:
            return ranked
        from skgtool.strategies.embedding import embed

        vectors = embed([text, *ranked], self._context.monitor)
        return [ranked[at] for at in (-vectors[1:] @ vectors[0]).argsort(kind="stable")]

    def _counterpart(self, source: str) -> str:
        found = self._oriented([*self._search(source, self._side), *self._earliest(2)])
        return next(iter(self._ranked(source, [target for _, target in found if target])), source)
