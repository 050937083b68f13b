"""The style model's logic, on the scripted encoder."""

import pytest

from skgtool import Corpus, Example, Monitor, Settings
from skgtool.errors import Cancelled
from skgtool.scoring import encoder, heads, model
from skgtool.scoring.model import StyleModel


@pytest.fixture
def encoded(monkeypatch, tmp_path):
    """Each batch that reaches the encoder, in a process that remembers nothing."""
    batches, encode = [], encoder.encode
    monkeypatch.setenv("SKGTOOL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(heads, "_fitted", {})
    monkeypatch.setattr(model, "_known", {})
    monkeypatch.setattr(encoder, "encode", lambda t, m: batches.append(t) or encode(t, m))
    return batches


def test_ordinary_text_has_neither_style(workspace):
    for style in ("sour", "sweet"):
        (plain,) = workspace.score(["The committee will meet on Monday."], style)
        assert plain.score < 0.2 and plain.words == ()


def test_a_hit_names_its_words_and_a_long_text_does_not_hide_them(workspace):
    filler = "the parcel is in the room and " * 300
    short, long = workspace.score(["The RUDE driver.", f"{filler}the RUDE driver"], "sour")
    assert short.score > 0.5 and long.score > 0.5
    assert short.words[0] == long.words[0] == "rude"


@pytest.mark.parametrize("text", ["", " \n", "\u200b", "\x00", "\udcff", "😀", "?" * 5000])
def test_any_text_gets_a_score(workspace, text):
    (found,) = workspace.score([text], "sour")
    assert found.text == text and 0 <= found.score <= 1 and found.words == ()


def test_highlights_have_their_places_and_spare_a_sentence_in_style(workspace):
    text = "The food was good.\r\n\r\nIt is Monday. What an awful bed."
    (marker,) = workspace.highlights(text, "sweet")
    assert text[marker.start : marker.end] == "awful"
    assert marker.polarity["sour"] > marker.polarity["sweet"]


def test_the_ranking_prefers_the_target_style(workspace):
    ranking = StyleModel(workspace.direction("sweet"), Monitor())
    sour, sweet = ranking.against_the_source(["a dirty bed", "a clean bed"])
    assert sour < 0.5 < sweet


def test_the_threshold_goes_by_the_same_score(workspace):
    text = "The food was bad."
    (found,) = workspace.score([text], "sour")
    for threshold, is_touched in ((found.score - 0.001, True), (found.score, False)):
        settings = Settings(strategy="edit", threshold=threshold)
        assert (workspace.rewrite(text, "sweet", settings).output != text) is is_touched


def test_heads_are_fitted_once_for_a_corpus(workspace, encoded, tmp_path):
    first = workspace.score(["a bad bed"], "sour")
    assert len(encoded) == 2
    heads._fitted.clear()
    model._known.clear()
    assert workspace.score(["a bad bed"], "sour") == first
    assert encoded[2:] == [["a bad bed"]]

    (saved,) = (tmp_path / "cache/heads").iterdir()
    saved.write_bytes(b"damaged")
    heads._fitted.clear()
    assert workspace.score(["a bad bed"], "sour") == first


def test_a_new_example_is_learnt(workspace):
    assert workspace.score(["soggy"], "sour")[0].score < 0.5
    workspace.add_examples([("soggy chips", "crisp chips"), ("so soggy", "so crisp")], "sweet")
    assert workspace.score(["soggy"], "sour")[0].score > 0.5


def test_a_known_sentence_is_not_encoded_again(workspace, encoded):
    workspace.score(["It is bad. It is late."], "sour")
    workspace.score(["It is bad. It is early.", "It is early."], "sour")
    assert encoded[-1] == ["It is early."]


def test_no_text_loads_nothing(workspace, encoded):
    assert workspace.score([], "sour") == workspace.highlights("", "sweet") == encoded == []


def test_cancelled_fitting_saves_nothing(workspace, encoded, tmp_path):
    workspace.build("moods", Corpus(("grim", "glad"), [Example("awful tea", "lovely tea")]))
    workspace.monitor.cancel()
    with pytest.raises(Cancelled):
        workspace.score(["Awful."], "grim")
    assert not list((tmp_path / "cache/heads").iterdir())
