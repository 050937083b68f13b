"""Finding words in a graph's corpus, whether or not they are nodes."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice

from skgtool.corpus.examples import Example
from skgtool.store.lookups import StoredGraph
from skgtool.text.searching import is_fragment, spans_of, spellings

_ROWS_A_STEP = 200
_SPELLINGS_SHOWN = 2


def examples_with(graph: StoredGraph, phrases: Mapping[int, str]) -> Iterator[Example]:
    """In corpus order, the examples that have each side's folded phrase."""
    query = " AND ".join(f"text_{side + 1:d} : ({_terms(p)})" for side, p in phrases.items())
    first, last = graph.example_ids
    while ids := graph.database.rows(
        "SELECT rowid FROM examples_fts WHERE examples_fts MATCH ? AND rowid BETWEEN ? AND ? "
        "ORDER BY rowid LIMIT ?",
        [query, first, last, _ROWS_A_STEP],
    ):
        first = ids[-1][0] + 1
        # The index knows no apostrophes or accents, so some of its matches are other words.
        for example in graph.examples_by_id(row[0] for row in ids):
            if all(spans_of(phrase, example.side(side) or "") for side, phrase in phrases.items()):
                yield example


def sentences_with(graph: StoredGraph, phrase: str, side: int, limit: int) -> list[Example]:
    """Up to `limit` examples that have the phrase on one side, each sentence once."""
    found: dict[str | None, Example] = {}
    for example in examples_with(graph, {side: phrase}):
        found.setdefault(example.side(side), example)
        if len(found) == limit:
            break
    return list(found.values())


def spelled(graph: StoredGraph, word: str) -> str:
    """A node as the corpus writes it: `ca` is `can't`, and `n't` the commonest words with it."""
    if not is_fragment(word):
        return word
    # Where it is rare it is often another word, as in Shakespeare's "on't" and "Wo ho".
    side = int(sum(node.counts[1] - node.counts[0] for node in graph.nodes([word])) > 0)
    counts: Counter[str] = Counter()
    for example in islice(examples_with(graph, {side: word}), _ROWS_A_STEP // 2):
        counts.update(spellings(word, example.side(side) or ""))
    commonest = [spelling for spelling, _ in counts.most_common(_SPELLINGS_SHOWN)]
    return ", ".join(commonest) + "…" * (len(counts) > _SPELLINGS_SHOWN) or word


def _terms(phrase: str) -> str:
    """A full-text query for a phrase, with contractions both whole and tokenised ("do n't")."""
    forms = {phrase, phrase.replace("n't", " n't")}
    if phrase == "n't":
        forms = {"t"}
    elif " " not in phrase:
        forms.add(f"{phrase}n't")
    quoted = (form.replace("\0", " ").replace('"', '""') for form in sorted(forms))
    return " OR ".join(f'"{form}"' for form in quoted)
