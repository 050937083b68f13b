import re
from difflib import SequenceMatcher
from itertools import combinations
from pathlib import Path

import pytest

from skgtool.corpus.reading import read_corpus
from skgtool.corpus.starter_styles import STARTERS
from skgtool.text.protected import lost_spans

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.parametrize("starter", STARTERS, ids=lambda starter: starter.name)


def words(text):
    return tuple(re.findall(r"[^\W_]+", re.sub("['’]", "", text.lower())))


def near_duplicates(pairs):
    """The pairs of texts that have over 80% of their words in common, in order."""
    return [
        (" ".join(a), " ".join(b))
        for (a, set_a), (b, set_b) in pairs
        if 2 * len(set_a & set_b) > max(len(set_a), len(set_b))
        and SequenceMatcher(None, a, b).ratio() > 0.8
    ]


def indexed(texts):
    return [(found, set(found)) for found in map(words, texts)]


def test_there_are_enough_pairs_and_some_need_little_change(starter):
    pairs = starter.corpus().examples
    assert len(pairs) >= (600 if starter.name == "formal" else 400)
    assert sum(words(pair.first) == words(pair.second) for pair in pairs) >= 5


def test_the_file_reads_as_any_users_table_would(starter):
    corpus = read_corpus(ROOT / "skgtool/corpus/starters" / f"{starter.name}.tsv")
    assert (corpus.styles, corpus.skipped) == (starter.styles, {})
    assert list(corpus.examples) == list(starter.corpus().examples)


@pytest.mark.parametrize("side", [0, 1])
def test_no_sentence_nearly_repeats_another(starter, side):
    texts = indexed(pair.side(side) for pair in starter.corpus().examples)
    assert near_duplicates(combinations(texts, 2)) == []


def test_no_pair_loses_a_number_or_a_name(starter):
    pairs = starter.corpus().examples
    assert {p.first: lost for p in pairs if (lost := lost_spans(p.first, p.second))} == {}


def test_benchmark_inputs_are_fresh(starter):
    test, dev = (
        indexed((ROOT / folder / f"{starter.name}.txt").read_text("utf-8").splitlines())
        for folder in ("benchmarks/inputs", "benchmarks/inputs/dev")
    )
    known = indexed(text for p in starter.corpus().examples for text in (p.first, p.second))
    assert len(test) >= 50
    assert near_duplicates((new, old) for new in test + dev for old in known) == []
    assert near_duplicates(combinations(test + dev, 2)) == []
