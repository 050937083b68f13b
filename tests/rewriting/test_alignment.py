import pytest
from hypothesis import given
from hypothesis import strategies as st

from skgtool.rewriting.alignment import aligned, parts_of


@pytest.mark.parametrize(
    ("sources", "parts"),
    [
        (["hey Ann!", "cant come, sry"], ["Hello Ann.", "I cannot come. I am sorry."]),
        (["Can you read?", "The date is wrong.", "Fix it."], ["", "The date is wrong.", "Fix it?"]),
        (["The fee is due.", "Get a life."], ["The fee is due.", ""]),
        (["ugh.", "no way."], ["That is a pity.", "I decline."]),
        (["The bus broke.", "We walked."], ["The bus broke,", "so we walked."]),
        (["One.", "Two."], ["", ""]),
    ],
)
def test_each_sentence_gets_its_own_part(sources, parts):
    assert parts_of(sources, " ".join(filter(None, parts))) == parts


def test_merged_sentences_are_one_group():
    sources = ["Hi.", "The bus broke.", "We walked.", "Sigh."]
    groups = aligned(sources, "Hi. The bus broke, so we walked.")
    assert [(list(each.sources), each.text) for each in groups] == [
        ([0], "Hi."),
        ([1, 2], "The bus broke, so we walked."),
        ([3], ""),
    ]


@pytest.mark.parametrize(
    ("sources", "rewrite"),
    [
        (["FYI.", "Dan came by."], "For your information, Dan came by."),
        (["Hey Guy!", "How's it going?"], "Hello Guy, are you well?"),
        (
            ["Is this OK with you.", "Owe you one...Ida"],
            "Does it suit you? I am grateful to you. Ida",
        ),
        (["The Try our jam!", "part had no sources."], "The part about jam had no sources."),
    ],
)
def test_a_sentence_that_its_neighbour_took_over_is_not_left_out(sources, rewrite):
    assert [(list(each.sources), each.text) for each in aligned(sources, rewrite)] == [
        ([0, 1], rewrite)
    ]


TEXTS = st.lists(st.sampled_from(["bus", "The", "late.", "so,", "we", "🎉", "Why?"]), max_size=9)


@given(st.lists(TEXTS.map(" ".join), min_size=1, max_size=4), TEXTS)
def test_no_word_or_sentence_is_lost_or_doubled(sources, words):
    groups = aligned(sources, " ".join(words))
    assert [word for each in groups for word in each.text.split()] == words
    assert [at for each in groups for at in each.sources] == list(range(len(sources)))
