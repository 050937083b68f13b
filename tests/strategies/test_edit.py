import pytest

from skgtool import Settings, Workspace


@pytest.fixture
def edit(starters):
    with Workspace(starters) as workspace:
        yield (
            lambda text, to, **choices: (
                workspace.rewrite(text, to, Settings(strategy="edit", **choices)).output
            )
        )


@pytest.mark.parametrize(
    ("text", "to", "expected"),
    [
        ("i do n't wanna go , sry .", "formal", "I do not want to go, I am sorry."),
        ("can u leave it on the porch", "formal", "Could you leave it on the porch?"),
        ("Give me a bag for these.", "polite", "Could you give me a bag for these?"),
        ("the shelf is oak .", "formal", "the shelf is oak ."),
    ],
)
def test_only_a_changed_sentence_gets_natural_case_and_spacing(edit, text, to, expected):
    assert edit(text, to) == expected


@pytest.mark.parametrize(
    ("text", "to", "kept"),
    [
        ("omg a raccoon got into the attic", "formal", "raccoon got into"),
        ("Oksana n Pedro cant agree", "formal", "Pedro cannot agree"),
        ("We don't do alterations.", "polite", "We don't do alterations"),
        ("You put the shelves up crooked.", "polite", "put the shelves up crooked"),
    ],
)
def test_a_swap_is_not_carried_to_a_place_that_it_does_not_fit(edit, text, to, kept):
    assert kept in edit(text, to)


def test_two_ways_to_the_same_words_count_as_the_better_one(edit):
    assert edit("im not allergic, its sesame", "formal") == "I am not allergic, it is sesame."


def test_a_term_keeps_its_spelling(edit):
    output = edit("zorbly is gonna ship dont", "formal", protect=("zorbly", "dont"))
    assert output == "zorbly is going to ship dont."


def test_a_negated_opinion_is_not_swapped_for_its_opposite(edit):
    assert "terrible" not in edit("The soup was terrible.", "positive")
    assert "terrible" in edit("It was not terrible.", "positive")
