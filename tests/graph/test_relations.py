from skgtool import Monitor
from skgtool.graph.parts import Node
from skgtool.graph.relations import wordnet_edges


def related(*words):
    nodes = [Node(*word.split("/"), (1, 0), (2.0, 0.5)) for word in words]
    edges = wordnet_edges(nodes, Monitor())
    return {(nodes[e.source].word, e.kind, nodes[e.target].word) for e in edges}


def test_synonyms_and_antonyms_point_both_ways():
    assert related("big/adjective", "large/adjective", "small/adjective") == {
        *(("big", "synonym", "large"), ("large", "synonym", "big")),
        *(("big", "antonym", "small"), ("small", "antonym", "big")),
        *(("large", "antonym", "small"), ("small", "antonym", "large")),
    }


def test_the_target_is_a_hyponym_or_a_hypernym_of_the_source():
    assert related("soup/noun", "chowder/noun") == {
        ("soup", "hyponym", "chowder"),
        ("chowder", "hypernym", "soup"),
    }


def test_relatives_must_have_the_same_part_of_speech():
    assert ("love", "antonym", "hate") in related("love/verb", "hate/verb")
    assert related("love/verb", "hate/noun") == set()


def test_a_word_that_wordnet_lacks_has_no_relatives():
    assert related("zorbly/noun", "soup/noun") == set()
