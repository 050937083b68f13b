from itertools import product

import pytest

from skgtool import Corpus, Example, Settings, Workspace
from skgtool.strategies.verifier import Verifier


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
        ("Defrost the chicken before I get back.", "polite", "before I get back"),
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


@pytest.fixture(scope="module")
def loosely_paired(tmp_path_factory):
    """Its writers mostly keep "your", and turn "don't know" around."""
    things = ["horse", "boat", "letter", "sword", "cloak", "lamp", "purse", "ring"]
    places = ["gate", "well", "mill", "inn", "ford", "barn", "hill", "shore"]
    pairs = []
    for at, (thing, place) in enumerate(product(things, places)):
        whose = "your" if at % 6 else "thy"
        pairs += [
            Example(f"Bring your {thing} here.", f"Bring {whose} {thing} here."),
            Example(f"The {thing} is at the {place}.", f"Thy {thing} is at the {place}."),
            Example(f"I don't really know the {place}.", f"I really know not the {place}."),
            Example(f"They know the {place}.", f"Full well it is known to them, the {place}."),
            Example(f"My {thing} is broken.", f"My {thing} is marred."),
        ]
    with Workspace(tmp_path_factory.mktemp("loose") / "loose.db") as workspace:
        workspace.build("loose", Corpus(("new", "old"), pairs))
        yield (
            lambda text, **choices: (
                workspace.rewrite(text, "old", Settings(strategy="edit", **choices)).output
            )
        )


def test_a_seldom_chosen_swap_is_made_if_it_is_a_hallmark_of_the_style(loosely_paired):
    assert loosely_paired("We found your hat.") == "We found thy hat."


def test_half_of_a_moved_negation_is_not_added_beside_another_change(loosely_paired):
    output = loosely_paired("My hat is broken, and we really know it.", strength="full")
    assert output == "My hat is marred, and we really know it."


def test_the_work_on_a_sentence_grows_in_step_with_its_length(workspace, monkeypatch):
    read, logit = [], Verifier.logit
    monkeypatch.setattr(
        Verifier, "logit", lambda self, text: read.append(text) or logit(self, text)
    )
    rewriter, work = workspace.rewriter("sweet", Settings(strategy="edit")), []
    for clauses in (15, 150):
        source = "We had " + "a bad room and a dirty bed, " * clauses + "again."
        (result,) = rewriter.rewrite_sentences([source])
        assert result.output == source.replace("bad", "good").replace("dirty", "clean")
        work.append(sum(map(len, read)))
        read.clear()
    assert work[1] < 15 * work[0]
