from dataclasses import replace
from functools import cache
from math import log
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skgtool import BuildOptions, Corpus, Example, Monitor, SkgError
from skgtool.corpus.starter_styles import STARTERS
from skgtool.graph.build import build_graph
from skgtool.text import tagging

PAIRS = list(STARTERS[0].corpus().examples)


def built(examples, processes=1, **options):
    corpus = Corpus(("sour", "sweet"), examples)
    graph = build_graph(corpus, BuildOptions(**options), Monitor(), processes)
    return replace(graph, examples=())


def unpaired(pairs):
    return [half for e in pairs for half in (Example(e.first, None), Example(None, e.second))]


def test_a_whole_graph_worked_out_on_paper():
    graph = built(
        [
            Example("the food was bad", "the food was good"),
            Example("a bad room", "a good room"),
            Example("the room", None),
        ],
        keep=1,
    )
    assert [(n.word, n.pos, n.counts, n.polarities) for n in graph.nodes] == [
        ("bad", "adjective", (2, 0), (3, 1 / 3)),
        ("good", "adjective", (0, 2), (1 / 3, 3)),
        ("room", "noun", (2, 1), (3 / 2, 2 / 3)),
        ("food", "noun", (1, 1), (1, 1)),
        ("was", "verb", (1, 1), (1, 1)),
    ]
    words = [node.word for node in graph.nodes]
    edges = {(words[e.source], e.kind, words[e.target]): e.weight for e in graph.edges}
    # Sour has 4 windows: "the food was", "food was bad", "a bad room", "the room". Sweet has 3.
    assert edges == pytest.approx(
        {
            ("food", "pmi_1", "was"): log(2 * 4 / (2 * 2)),
            ("food", "pmi_2", "was"): log(2 * 3 / (2 * 2)),
            ("good", "pmi_2", "room"): log(1 * 3 / (2 * 1)),
            ("bad", "antonym", "good"): 1,
            ("good", "antonym", "bad"): 1,
        }
    )
    assert (graph.sentences, graph.pairs) == ((3, 2), 2)


def test_no_edge_reaches_a_word_that_was_not_kept(reviews):
    everything, fifth = built(reviews.examples, keep=1), built(reviews.examples)
    assert fifth.nodes == everything.nodes[: -(-len(everything.nodes) // 5)]
    size = len(fifth.nodes)
    assert fifth.edges == [e for e in everything.edges if max(e.source, e.target) < size]


def test_case_apostrophes_and_tokenising_do_not_make_new_words():
    spellings = ["we don't mind", "We DON’T mind", "we do n't mind"]
    nodes = [built([Example(text, "we are content")], keep=1).nodes for text in spellings]
    assert nodes[0] == nodes[1] == nodes[2]


@cache
def in_order(form):
    return built(form(PAIRS[:40]), keep=0.5)


@pytest.mark.parametrize("form", [list, unpaired])
@settings(max_examples=8)
@given(st.integers())
def test_the_graph_does_not_depend_on_the_order_of_the_rows(form, seed):
    examples = form(PAIRS[:40])
    Random(seed).shuffle(examples)
    assert in_order(form).substitutions
    assert built(examples, keep=0.5) == in_order(form)


def test_the_graph_does_not_depend_on_the_number_of_processes(monkeypatch):
    monkeypatch.setattr("skgtool.graph.build._CHUNK", 7)  # each process gets many turns
    examples = Random(0).sample(PAIRS, 40) + unpaired(Random(1).sample(PAIRS, 60))
    assert built(examples, processes=3) == built(examples, processes=1)


def test_each_sentence_is_tagged_once(reviews, monkeypatch):
    seen, tag = [], tagging.tag
    monkeypatch.setattr(tagging, "tag", lambda text: seen.append(text) or tag(text))
    built(reviews.examples)
    assert sorted(seen) == sorted(text for e in reviews.examples for text in (e.first, e.second))


def test_one_style_makes_no_graph():
    with pytest.raises(SkgError, match="only one style"):
        built([Example("the food was bad", None)])
