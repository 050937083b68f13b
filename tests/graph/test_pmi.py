from collections import Counter
from itertools import combinations
from math import log

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skgtool.graph.pmi import WindowCounts, pmi

A, B, C, _ = 0, 1, 2, None


def weights(sentences, size=3):
    counts = WindowCounts(size)
    for sentence in sentences:
        counts.add(sentence)
    return {(edge.source, edge.target): edge.weight for edge in counts.edges("pmi_1")}


def test_eq_2():
    # p(m, n) = 2/20, p(m) = 4/20, p(n) = 5/20: 0.1 / (0.2 * 0.25) = 2.
    assert pmi(2, 4, 5, 20) == pytest.approx(0.693147, abs=1e-6)


def test_windows_slide_within_a_sentence_and_a_short_sentence_is_one():
    # Six windows: AB_, B__, __C | BA | _C_ | ___. A is in 2, B in 3, and both in 2.
    found = weights([[A, B, _, _, C], [B, A], [_, C, _], [_, _, _]])
    assert found == pytest.approx({(A, B): log((2 / 6) / ((2 / 6) * (3 / 6)))})


def test_a_word_counts_once_in_a_window_and_is_not_its_own_neighbour():
    assert weights([[A, A, B], [_], [_]]) == pytest.approx({(A, B): log(3)})


def test_words_that_meet_no_more_than_by_chance_get_no_edge():
    assert weights([[A, B], [A], [B], [_]]) == {}  # 1/4 = 1/2 * 1/2
    assert weights([[A, B], [A], [B]]) == {}  # 1/3 < 2/3 * 2/3


def test_a_wider_window_reaches_further():
    sentences = [[A, _, _, B], [_]]
    assert weights(sentences, size=3) == {}
    assert weights(sentences, size=4) == pytest.approx({(A, B): log(2)})


@given(st.lists(st.lists(st.sampled_from([A, B, C, _]), max_size=7)), st.integers(2, 4))
def test_sparse_counts_agree_with_a_list_of_every_window(sentences, size):
    windows = [set(s[at : at + size]) for s in sentences for at in range(len(s) - size + 1)]
    windows += [set(sentence) for sentence in sentences if len(sentence) < size]
    alone = Counter(word for window in windows for word in window)
    expected = {}
    for m, n in combinations((A, B, C), 2):
        both = sum({m, n} <= window for window in windows)
        if both * len(windows) > alone[m] * alone[n]:
            expected[m, n] = log(both * len(windows) / alone[m] / alone[n])
    assert weights(sentences, size) == pytest.approx(expected)
