import pytest

from skgtool.documents.document import split_document
from skgtool.text.limits import LONGEST_PART


def sentences(text):
    return [sentence.text for sentence in split_document(text).sentences]


@pytest.mark.parametrize(
    "expected",
    [
        ["ok thx.", "see u tmrw"],
        ["miss u.", "call me!!", "r u there?", "no.", "ok"],
        ["The food was bad.", "We left.", "3 of us were ill."],
        ["the food was bad .", "we left ."],
        ["We meet at 3 p.m.", "The room is booked."],
        ["We chose plan B.", "It worked."],
        ['He said "go home."', "We stayed."],
        ["that was fun! 🎉 :)", "same time next week?"],
        ["Well...", "That went badly."],
        ["it is at example.org/a.", "have a look"],
        ["It rained.[1]", "Nobody came."],
    ],
)
def test_text_is_split_where_a_sentence_ends(expected):
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "dr. okafor said 3 p.m. is kinda late, e.g. for kids",
        "come at 3p.m. or so, bring cups etc. if u can",
        "J. R. Whitlow joined Acme Inc. in the U.S. on Jan. 5, see fig. 2 and no. 7.",
        "Thanks.....T. J. Whitlow",
        '"Why not?" she asked.',
        "i mean... it was fine i guess",
        "it works (mostly. not always) on my laptop",
        "run `make all. now` and {{ a. b }} for $7.50 in v1.2",
    ],
)
def test_a_full_stop_within_a_sentence_does_not_end_it(text):
    assert sentences(text) == [text]


def test_a_run_on_of_150_words_is_one_sentence():
    text = " and ".join(["we walked along the harbour"] * 26)
    assert sentences(text) == [text]


def test_an_enormous_line_is_cut_between_clauses_and_loses_no_word():
    text = ", ".join(["then we walked along the harbour"] * 500)
    parts = sentences(text)
    assert " ".join(parts) == text
    assert max(map(len, parts)) <= LONGEST_PART
    assert all(part.endswith(",") for part in parts[:-1])


def test_an_enormous_line_is_not_cut_inside_a_protected_span():
    parts = sentences("use `a b c d e f g` " * 400)
    assert len(parts) > 1
    assert all(part.count("`") % 2 == 0 for part in parts)


def test_an_enormous_word_is_not_prose():
    assert sentences(f"the key is {'x' * 9000} keep it safe") == ["the key is", "keep it safe"]
