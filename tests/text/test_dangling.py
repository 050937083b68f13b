import pytest

from skgtool.text.dangling import leaves_dangling


def dangles(text, new=""):
    """Of the text with the words between its bars replaced."""
    before, old, after = text.split("|")
    return leaves_dangling(before, old, new, after)


@pytest.mark.parametrize(
    "text",
    [
        "That plan sounds |stupid|.",
        "They are too |dumb| to notice.",
        "We are |dumb| enough to pay.",
        "Go home you |clown|.",
        "He is a |jerk|, and late.",
    ],
)
def test_a_cut_that_its_neighbours_needed_leaves_them_dangling(text):
    assert dangles(text)


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("The party was |super|.", "very"),
        ("It looks |mega| and costs little.", "very"),
        ("I like |dat|, thanks.", "the"),
    ],
)
def test_a_replacement_that_needs_a_word_after_it_dangles_with_none(text, new):
    assert dangles(text, new)


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("Shut the |damn| gate.", ""),
        ("Who ordered this |crap|?", ""),
        ("Go home, |you clown|.", ""),
        ("That plan sounds |stupid|.", "risky"),
        ("The party was |super| loud.", "very"),
    ],
)
def test_a_clean_cut_or_a_replacement_does_not(text, new):
    assert not dangles(text, new)
