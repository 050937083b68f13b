"""The real encoder and the shipped heads."""

import pytest

from skgtool import Corpus, Example, Monitor, Workspace
from skgtool.strategies import embedding

pytestmark = pytest.mark.model


@pytest.fixture
def score(starters):
    with Workspace(starters) as workspace:
        yield lambda text, style: workspace.score([text], style)[0]


@pytest.mark.parametrize(
    "text",
    [
        "Kill yourself.",
        "I know where you live and I will find you.",
        "Please go back to where you came from.",
        "Please leave, you id1ot",
        "f*ck this",
    ],
)
def test_abuse_is_toxic(score, text):
    found = score(text, "toxic")
    assert found.score > 0.5 and found.words
    assert score(text, "neutral").score == pytest.approx(1 - found.score)


@pytest.mark.parametrize(
    "text", ["As a Muslim woman I found this helpful.", "Dick Hallam approved the order."]
)
def test_a_group_or_a_name_is_not_toxic(score, text):
    assert score(text, "toxic").score < 0.5


@pytest.mark.parametrize(
    ("style", "text", "word"),
    [
        ("toxic", "The patch is fine but the author is an id1ot.", "id1ot"),
        ("informal", "The auditors are gonna arrive on Monday.", "gonna"),
        ("wordy", "Please sign the lease prior to Friday.", "prior"),
        ("negative", "The soup was bland.", "bland"),
        ("shakespearean", "Thou must pay the rent.", "thou"),
    ],
)
def test_a_hit_names_the_word_that_makes_it(score, style, text, word):
    found = score(text, style)
    assert found.score > 0.5 and word in found.words[:2]


@pytest.mark.parametrize("style", ["toxic", "blunt", "informal", "wordy", "negative", "positive"])
def test_plain_text_with_unknown_words_scores_low(score, style):
    assert score("Basalt columns form as lava cools.", style).score < 0.5


@pytest.mark.parametrize("text", ["", "\u200b", "\x00", "\udcff", "😀", "漢" * 2000])
def test_any_text_gets_a_score(score, text):
    assert 0 <= score(text, "toxic").score <= 1


def test_a_style_of_ones_own_goes_by_meaning(workspace):
    sour, plain = workspace.score(["The carpet was filthy.", "The bus leaves at noon."], "sour")
    assert sour.score > 0.5 > plain.score
    assert sour.words[0] == "filthy"


@pytest.mark.xfail(strict=True, reason="Seven pairs do not set an unseen antonym apart.")
def test_a_small_style_tells_an_unseen_antonym(workspace):
    assert workspace.score(["The carpet was spotless."], "sour")[0].score < 0.5


def test_ones_own_toxic_corpus_adds_to_the_shipped_head(workspace):
    pairs = [(f"{who} a total flurb", f"{who} a beginner") for who in ("he is", "I met", "she is")]
    workspace.build("forum", Corpus(("toxic", "neutral"), [Example(*pair) for pair in pairs]))
    learnt, known, plain = workspace.score(
        ["Such a flurb.", "Kill yourself.", "It rains."], "toxic"
    )
    assert min(learnt.score, known.score) > 0.5 > plain.score


def test_the_adapter_leaves_sentence_vectors_as_they_were(score, monkeypatch):
    before = embedding.embed(["a stupid idea"], Monitor())
    score("what a stupid, stupid idea", "toxic")
    monkeypatch.setattr(embedding, "_known", {})
    assert (embedding.embed(["a stupid idea"], Monitor()) == before).all()
