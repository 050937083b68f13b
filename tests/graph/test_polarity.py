import pytest

from skgtool import BuildOptions, SkgError
from skgtool.graph.polarity import polarity, select_nodes


@pytest.mark.parametrize(
    ("in_style", "in_other", "smoothing", "expected"),
    [
        (9, 1, 1, 10 / 2),
        (1, 9, 1, 2 / 10),
        (4, 4, 1, 5 / 5),
        (0, 3, 1, 1 / 4),  # absent from the style, and still above 0
        (3, 0, 0.5, 3.5 / 0.5),
    ],
)
def test_eq_1(in_style, in_other, smoothing, expected):
    assert polarity(in_style, in_other, smoothing) == pytest.approx(expected)


def kept(counts, keep=0.2):
    nodes = select_nodes({(word, "noun"): n for word, n in counts.items()}, BuildOptions(keep=keep))
    return [node.word for node in nodes]


def test_the_fifth_of_words_whose_polarities_differ_most_is_kept_from_both_styles():
    even = {f"word{n}": (5, 5) for n in range(6)}
    # The differences: |1/10 - 10| = 9.9, |8 - 1/8| = 7.875, |3 - 1/3| = 2.67, |2 - 1/2| = 1.5.
    leaning = {"thou": (0, 9), "okay": (7, 0), "guy": (2, 0), "the": (199, 99)}
    assert kept(even | leaning) == ["thou", "okay"]


def test_a_node_has_its_counts_and_both_polarities():
    (node,) = select_nodes({("bad", "adjective"): (7, 1)}, BuildOptions())
    assert (node.counts, node.polarities) == ((7, 1), (4.0, 0.25))


def test_ties_go_to_the_commoner_word_and_then_by_spelling():
    counts = {"b": (1, 0), "a": (1, 0), "z": (3, 1)}  # polarity 2 for all three
    assert kept(counts, keep=1) == ["z", "a", "b"]


@pytest.mark.parametrize(("words", "nodes"), [(1, 1), (5, 1), (6, 2), (15, 3), (100, 20)])
def test_a_fifth_is_rounded_up(words, nodes):
    assert len(kept({f"word{n}": (n, 0) for n in range(words)})) == nodes


@pytest.mark.parametrize(
    "wrong", [{"window": 1}, {"smoothing": 0}, {"smoothing": float("nan")}, {"keep": 1.1}]
)
def test_settings_with_no_meaning_are_refused(wrong):
    with pytest.raises(SkgError):
        BuildOptions(**wrong)
