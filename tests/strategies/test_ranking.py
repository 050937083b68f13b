import pytest

from skgtool import Monitor
from skgtool.strategies.guided.fluency import clumsiness
from skgtool.strategies.guided.turnover import Turnover, words_gone


def test_a_word_is_cut_as_far_as_nothing_replaces_its_phrase():
    gone = words_gone(["a", "damn", "cat", "sat", "dead", "still"], ["a", "cat", "sat", "calmly"])
    assert gone == {"damn": 1, "dead": 0.5, "still": 0.5}


@pytest.mark.model
def test_words_that_the_writers_change_stand_out_from_those_they_keep(workspace):
    fates = Turnover(workspace.graph("reviews"), 0, Monitor()).fates(["bad", "food"])
    assert fates["bad"].changed > 0.65 > fates["food"].changed


@pytest.mark.model
def test_a_hole_is_clumsier_than_a_clean_cut():
    source = "They are too stupid to see the damn problem."
    edits = [source.replace(word, "") for word in ("stupid ", "damn ")]
    hole, clean = clumsiness([(source, edit) for edit in edits], Monitor())
    assert hole > clean + 2
