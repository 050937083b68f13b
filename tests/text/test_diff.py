from hypothesis import given
from hypothesis import strategies as st

from skgtool.text.diff import Change, word_diff

texts = st.lists(st.sampled_from(["a", "b", "it's", ".", " ", "\r\n"]), max_size=400).map("".join)


def spelled(changes, *kinds):
    return "".join(change.text for change in changes if change.kind in kinds)


def test_changed_words_are_shown_whole():
    assert word_diff("we're gonna go, ok", "we're going to go, ok?") == [
        Change("same", "we're "),
        Change("removed", "gonna"),
        Change("added", "going to"),
        Change("same", " go, ok"),
        Change("added", "?"),
    ]


@given(texts | st.text(), texts | st.text())
def test_a_diff_spells_both_texts(old, new):
    changes = word_diff(old, new)
    assert spelled(changes, "same", "removed") == old
    assert spelled(changes, "same", "added") == new
    assert all(change.text for change in changes)


def test_a_long_text_shows_only_what_changed():
    lines = [f"box {number} is kinda late.\n" for number in range(500)]
    changes = word_diff("".join(lines), "".join(lines).replace("kinda", "rather"))
    assert spelled(changes, "removed") == "kinda" * 500
    assert spelled(changes, "added") == "rather" * 500


def test_a_long_repetitive_text_stays_in_step():
    changes = word_diff("we are gonna be late. " * 500, "we are going to be late. " * 500)
    assert spelled(changes, "removed") == "gonna" * 500


def test_a_long_deletion_does_not_hide_what_follows():
    kept = " ".join(f"kept{number}" for number in range(300))
    assert word_diff("gone " * 1000 + kept, kept) == [
        Change("removed", "gone " * 1000),
        Change("same", kept),
    ]
