import pytest

from skgtool.text.holes import has_a_hole


@pytest.mark.parametrize(
    ("source", "rewrite"),
    [
        ("That plan sounds stupid.", "That plan sounds."),
        ("They are too dumb to notice.", "They are too to notice."),
        ("We are dumb enough to pay.", "We are enough to pay."),
        ("Go home you clown.", "Go home you."),
        ("He is a jerk, and late.", "He is a, and late."),
    ],
)
def test_a_cut_that_its_neighbours_needed_is_a_hole(source, rewrite):
    assert has_a_hole(source, rewrite)


@pytest.mark.parametrize(
    ("source", "rewrite"),
    [
        ("Shut the damn gate.", "Shut the gate."),
        ("Who ordered this crap?", "Who ordered this?"),
        ("Go home, you clown.", "Go home."),
        ("That plan sounds stupid.", "That plan sounds risky."),
        ("I know what it is.", "I know what it is."),
    ],
)
def test_a_clean_cut_or_a_replacement_is_none(source, rewrite):
    assert not has_a_hole(source, rewrite)
