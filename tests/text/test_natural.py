import pytest

from skgtool.text.language import is_english
from skgtool.text.natural import (
    capitalised,
    cased_like,
    respaced,
    with_apostrophes,
    with_digits,
    without_verse_capitals,
)


@pytest.mark.parametrize(
    ("text", "natural"),
    [
        ("i do n't know , it 's late .", "I don't know, it's late."),
        ("well ( maybe ) i will !", "Well (maybe) I will!"),
        ("run `a , b` , i.e. this", "Run `a , b`, i.e. this"),
        ("iPhone is fine :)", "iPhone is fine :)"),
        ("ops@example.org got 5 , i think", "ops@example.org got 5, I think"),
    ],
)
def test_corpus_text_gets_natural_case_and_spacing(text, natural):
    assert capitalised(respaced(text)) == natural


def test_names_get_their_capitals_back():
    assert (
        cased_like("meet Mcallister at nasa", "c McAllister at NASA") == "meet McAllister at NASA"
    )


@pytest.mark.parametrize(
    "text",
    [
        "Das Essen war nicht gut.",
        "La comida no estaba buena.",
        "Je ne suis pas content du service.",
        "Еда была невкусной.",
        "料理はおいしくなかった。",
        "Ruoka oli todella pahaa tänään.",
    ],
)
def test_other_languages_are_noticed(text):
    assert not is_english(text)


@pytest.mark.parametrize(
    "text", ["idk tbh lol", "brb", "Los Angeles traffic sucks", "ur déjà vu again", "c u l8r m8"]
)
def test_slang_and_borrowed_words_are_english(text):
    assert is_english(text)


@pytest.mark.parametrize(
    ("text", "source", "expected"),
    [
        ("You owe two fines.", "u owe 2 fines", "You owe 2 fines."),
        ("One of us has 1 key.", "one of us got 1 key", "One of us has 1 key."),
        ("Add two cups.", "add 2.5 cups", "Add two cups."),
    ],
)
def test_a_spelt_out_number_gets_its_digits_back(text, source, expected):
    assert with_digits(text, source) == expected


def test_apostrophes_come_back_where_no_other_word_is_possible():
    text = "Youre late and it didnt run `dont`, as is its wont"
    assert with_apostrophes(text) == "You're late and it didn't run `dont`, as is its wont"


def test_capitals_of_verse_go_and_those_of_names_stay():
    verse = "Good Romeo, I know Thy heart. Farewell"
    assert without_verse_capitals(verse, "I get you, Romeo.") == verse.replace("Thy", "thy")
