import pytest

from skgtool.strategies.conventions import finished
from skgtool.strategies.guided.mending import mended


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("Enjoy thy retirment.", "Enjoy thy retirement."),
        ("He enjoyeth retirement.", "He enjoyeth retirement."),
        ("Enjoy thy retreat.", "Enjoy thy retreat."),
    ],
)
def test_only_a_misspelt_word_of_the_source_is_put_back(answer, expected):
    assert mended(answer, "Enjoy your retirement.") == expected


@pytest.mark.parametrize(
    ("text", "style", "expected"),
    [
        ("it is late", "formal", "It is late."),
        ("Sales figures", "formal", "Sales figures"),
        ("why is it late", "formal", "Why is it late?"),
        ("is it late", "formal", "Is it late?"),
        ("do it now", "formal", "Do it now."),
        ("see https://example.org/a", "formal", "See https://example.org/a"),
        ("it isnt late", "concise", "It isn't late"),
        ("it isnt late", "informal", "It isnt late"),
    ],
)
def test_each_style_has_its_own_conventions(text, style, expected):
    assert finished(text, style) == expected


@pytest.mark.parametrize(
    ("source", "answer", "expected"),
    [
        ("ask dave steiren first", "Ask Dave Steinreich first", "Ask Dave Steiren first"),
        ("the pzpr split", "The PZPPR split", "The PZPR split"),
        ("post it on insta", "Post it on Instagram", "Post it on Instagram"),
        ("a lavish abstract mural", "An abstractmural", "An abstract mural"),
        ("Take my chair.", "Take mine chair.", "Take my chair."),
        ("Look at my eyes.", "Behold mine eyes.", "Behold mine eyes."),
        ("My friend said so.", "A friend of mine said so.", "A friend of mine said so."),
    ],
)
def test_a_garbled_word_is_mended_from_the_source(source, answer, expected):
    assert mended(answer, source) == expected
