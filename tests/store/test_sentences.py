"""Searching a graph's corpus, and the evidence for its substitutions."""

import sqlite3
from contextlib import closing

import pytest

from skgtool import BuildOptions, Corpus, Example, Workspace
from skgtool.store.browsing_graphs import find_substitutions, find_words
from skgtool.store.evidence import EvidencePair, evidence_for
from skgtool.store.sentences import sentences_with, spelled
from skgtool.text.searching import search_key
from tests.conftest import PAIRS
from tests.graph.test_aligned import THOU

ODD = [
    ("I ca n't see the CAFÉ .", "I cannot see the tavern ."),
    ("We won't go, and we can't stay.", "We will not go, nor stay."),
    ("the cafe can wait", "the tavern can wait"),
]


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("plays") / "test.db") as workspace:
        examples = [Example(*pair) for pair in (*THOU, *ODD)]
        workspace.build("plays", Corpus(("new", "old"), examples), BuildOptions(keep=1))
        yield workspace.graph("plays")


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        (" “You”? ", "you"),
        ("CAFE\u0301,", "café"),
        ("Can’t", "can't"),
        ("canʼt!", "can't"),
        ("ca n't", "can't"),
        ("You,  ARE", "you are"),
        ("’s", "'s"),
        ("..", ".."),
    ],
)
def test_a_search_ignores_case_apostrophes_and_stray_punctuation(typed, key):
    assert search_key(typed) == key


@pytest.mark.parametrize(
    ("key", "rows"), [("can't", [0, 1]), ("café", [0]), ("can", [2]), ('"', []), ("", [])]
)
def test_sentences_have_the_very_word_however_the_corpus_is_tokenised(graph, key, rows):
    assert sentences_with(graph, key, 0, 9) == [Example(*ODD[row]) for row in rows]


def test_a_word_that_is_no_node_has_its_replacements_first(graph):
    assert graph.nodes(["you"]) == []
    first = find_substitutions(graph, "you", None).items[0]
    assert (first.phrase, first.replacement) == ("you", "thou")


def test_a_contraction_finds_its_nodes_before_words_that_only_contain_it(graph):
    assert {node.word for node in graph.search("Can’t")} == {"ca", "n't"}
    assert [node.word for node in find_words(graph, "can", None, "", 1).items] == ["can", "cannot"]
    assert graph.search("CAN.", side=1)[0].word == "can"


def test_fragments_are_shown_as_their_words(graph):
    shown = [spelled(graph, word) for word in ("ca", "wo", "n't", "see")]
    assert shown == ["can't", "won't", "can't, won't", "see"]


def test_a_fragment_is_spelled_as_in_the_style_that_uses_it_most(workspace):
    pairs = [("Wo ho, think on't", "We won't go"), ("We will not stay", "We won't stay")]
    corpus = Corpus(("old", "new"), [Example(*pair) for pair in pairs])
    workspace.build("cries", corpus, BuildOptions(keep=1))
    assert [spelled(workspace.graph("cries"), word) for word in ("wo", "n't")] == ["won't"] * 2


def test_the_whole_list_starts_with_what_most_pairs_show(graph):
    supports = [found.support for found in find_substitutions(graph, "", 1).items]
    assert supports == sorted(supports, reverse=True) and supports[0] > supports[-1]


def test_every_substitution_opens_as_many_pairs_as_support_it(graph):
    everything = find_substitutions(graph, "", None, size=1000).items
    assert {found.to_side for found in everything} == {0, 1}
    for found in everything:
        assert len(set(evidence_for(graph, found, 1000))) == found.support, found


def test_the_plainest_pair_comes_first(graph):
    (found,) = graph.substitutions(["thou"], 0)
    assert evidence_for(graph, found, 1) == [EvidencePair("thou fool", "you fool")]


def test_with_no_pairs_the_evidence_is_two_sentences_with_a_context_in_common(db):
    halves = [Example(old, None) for old, _ in PAIRS] + [Example(None, new) for _, new in PAIRS]
    with Workspace(db) as workspace:
        workspace.build("loose", Corpus(("grim", "glad"), halves))
        graph = workspace.graph("loose")
        (found,) = (s for s in graph.substitutions(["bad"], 1) if s.replacement == "good")
        assert evidence_for(graph, found, 1) == [EvidencePair(*PAIRS[1])]


def test_inspect_shows_whole_words_and_the_pairs_of_each_substitution(graph, skgtool):
    where = ["--to", "old", "--db", graph.database.path]
    lines = skgtool("inspect", "You can't", "--pairs", 1, *where).stdout.splitlines()
    assert lines[1].startswith("  can't (")
    at = lines.index("    thou: 25 pairs")
    assert lines[at + 1 : at + 3] == ["      - you fool", "      + thou fool"]


def test_an_older_files_view_is_corrected_when_a_graph_is_saved(workspace, db, reviews):
    def edges():
        return workspace.database.rows("SELECT count(*) FROM word_edges")[0][0]

    expected = edges()
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript("DROP VIEW word_edges; CREATE VIEW word_edges AS SELECT 1")
    workspace.rebuild("reviews")
    assert edges() == expected > 1
