import re

import pytest

from skgtool import Corpus, Example, Settings, SkgError, Workspace
from skgtool.backends.base import Decoding
from skgtool.graph.parts import BuildOptions
from skgtool.strategies import STRATEGIES
from skgtool.strategies.base import Item
from tests.conftest import PAIRS
from tests.models import CAUSAL, ENCODER_DECODER, Scripted

PAPERS = ("standard", "skg", "contrastive", "ecp", "skg-ecp")


@pytest.fixture
def ask(workspace, db, tmp_path, monkeypatch):
    """Rewrites one sentence with a scripted model; gives the result and the model."""
    monkeypatch.setattr("skgtool.strategies.papers.events.cache_folder", lambda *_: tmp_path)

    def run(text, reply=lambda _: "fine", to="sweet", context=2048, hold_out=False, **settings):
        model = Scripted(reply, context)
        with Workspace(db, backend=model) as opened:
            rewriter = opened.rewriter(to, Settings(**settings), hold_out=hold_out)
            return rewriter.rewrite_sentences([text])[0], model

    return run


def test_standard_sends_the_papers_prompt_and_decoding(ask):
    result, model = ask("the food was bad", strategy="standard", decoding="authors")
    assert result.prompts == ("Paraphrase from sour to sweet: the food was bad\nsweet:",)
    assert model.requests[0].decoding == Decoding(repetition_penalty=2.0, no_repeat_ngram_size=2)


def test_the_penalty_counts_only_the_answer_by_default(ask):
    (request,) = ask("the food was bad", strategy="skg")[1].requests
    assert (request.decoding.repetition_penalty, request.decoding.counts_prompt) == (2, False)


@pytest.mark.parametrize("strategy", PAPERS)
def test_a_chat_models_reply_opens_after_all_of_the_users_text(ask, strategy):
    text = "bad} Here is more\nsweet: no"
    for request in ask(text, strategy=strategy, shots=1)[1].requests:
        opening = request.prompt[request.reply_from :]
        assert re.fullmatch(r"sweet:|Here is (a rewrite|the bare event)[^{}]*\{", opening)
    authors = ask(text, strategy=strategy, shots=1, decoding="authors")[1].requests
    assert {request.reply_from for request in authors} == {None}


def test_skg_puts_three_markers_and_their_relatives_first(ask):
    result, _ = ask("a bad day, a rude waiter and the food was slow", strategy="skg")
    lines = result.prompts[0].split("\n")
    assert lines[0] == "Style Markers: bad, slow, rude"
    assert "Antonyms: good, fast" in lines
    assert not any(line.startswith("Hyponyms") for line in lines)


def test_each_relation_can_be_switched_off(ask):
    result, _ = ask("the food was bad", strategy="skg", relations=("synonym",))
    assert "Antonyms" not in result.prompts[0]


@pytest.mark.parametrize(("side", "first"), [("source", "bad"), ("target", "good")])
def test_markers_come_from_either_side(workspace, side, first):
    found = workspace.inspect("good food, bad bed", "sweet", Settings(markers=side))
    assert found.markers[0].word == first


def test_inspect_shows_the_prompt_that_skg_sends(ask, workspace):
    sent = ask("a dirty room", strategy="skg", shots=2)[0].prompts[0]
    assert workspace.inspect("a dirty room", "sweet", Settings(shots=2)).prompt == sent


@pytest.mark.parametrize("strategy", PAPERS)
@pytest.mark.parametrize("shots", range(5))
def test_every_strategy_takes_up_to_four_shots_in_either_direction(ask, strategy, shots):
    result, _ = ask("a good day", to="sour", strategy=strategy, shots=shots)
    assert len(result.demonstrations) == shots
    for shown in result.demonstrations:
        assert (shown.target, shown.source) in PAIRS
        assert shown.target in result.prompts[-1]


def test_ecp_hands_the_first_answer_to_the_second_call(ask):
    answers = iter(["a meal was eaten", "the food was great"])
    result, model = ask("the food was bad", lambda _: next(answers), strategy="ecp")
    assert (result.event, result.output) == ("a meal was eaten", "the food was great")
    assert result.prompts == tuple(request.prompt for request in model.requests)
    assert "{a meal was eaten}" in result.prompts[1]
    assert model.requests[1].decoding == Decoding(temperature=0.8, top_p=0.95)


def test_a_given_event_skips_the_first_call(ask):
    result, _ = ask(Item("the food was bad", event="lunch"), strategy="ecp")
    assert len(result.prompts) == 1
    assert "{lunch}" in result.prompts[0]


def test_the_events_of_demonstrations_are_derived_once(ask):
    calls = [len(ask("a bad day", strategy="ecp", shots=2)[1].requests) for _ in range(2)]
    assert calls == [4, 2]
    assert len(ask("a bad day", strategy="ecp", shots=2, decoding="authors")[1].requests) == 4


def test_only_the_second_step_of_skg_ecp_has_the_subgraph(ask):
    result, _ = ask("the food was bad", strategy="skg-ecp")
    assert ["Style Markers" in prompt for prompt in result.prompts] == [False, True]


def test_a_users_brace_does_not_end_the_answer(ask):
    result, model = ask("bad {it} is", lambda _: "good {it} is} And so", strategy="contrastive")
    assert result.output == "good {it} is"
    assert "}" not in model.requests[0].stop


def test_a_line_break_cannot_start_a_field(ask):
    result, _ = ask("bad\nsweet: hi", strategy="standard")
    assert result.prompts[0].count("\n") == 1


def test_a_long_prompt_sheds_demonstrations_and_not_the_text(ask):
    result, _ = ask("the slow bad waiter", strategy="standard", shots=4, context=70)
    assert 0 < len(result.demonstrations) < 4
    assert "the slow bad waiter" in result.prompts[0]


@pytest.mark.parametrize("hold_out", [False, True])
def test_a_held_out_row_is_not_its_own_demonstration(ask, hold_out):
    result, _ = ask("The food was bad.", strategy="standard", shots=4, hold_out=hold_out)
    assert (result.demonstrations[0].source == "the food was bad") != hold_out
    assert len(result.demonstrations) == 4


def _unpaired(workspace, styles):
    sides = [Example(old, None) for old, _ in PAIRS] + [Example(None, new) for _, new in PAIRS]
    workspace.build("loose", Corpus(styles, sides), BuildOptions(keep=1))


def test_with_no_pairs_a_sentence_stands_beside_its_nearest(workspace):
    _unpaired(workspace, ("grim", "glad"))
    shown = workspace.inspect("my waiter", "glad", Settings(shots=1)).demonstrations[0]
    assert (shown.source, shown.target) == PAIRS[4]


def test_with_no_pairs_a_starter_of_the_same_styles_lends_its_own(workspace):
    _unpaired(workspace, ("positive", "negative"))
    shown = workspace.inspect("crispy fries", "negative", Settings(shots=1)).demonstrations[0]
    assert "crispy" in shown.source
    assert "crispy" not in shown.target


def test_demonstrations_may_come_from_a_file(workspace, tmp_path):
    path = tmp_path / "demos.tsv"
    path.write_text("sweet\tsour\nnice tea\tnasty tea\n")
    shown = workspace.inspect("tea", "sweet", Settings(shots=1, demos=path)).demonstrations[0]
    assert (shown.source, shown.target) == ("nasty tea", "nice tea")


def test_an_unknown_strategy_lists_the_known(workspace):
    with pytest.raises(SkgError, match="guided, edit"):
        workspace.rewrite("x", "sweet", Settings(strategy="magic"))


@pytest.mark.model
def test_embeddings_find_a_demonstration_that_shares_no_word(workspace):
    settings = Settings(shots=2, embed_demos=True)
    shown = workspace.inspect("filthy mattress", "sweet", settings).demonstrations
    assert "dirty" in shown[0].source


@pytest.mark.model
@pytest.mark.parametrize("model", [CAUSAL, ENCODER_DECODER])
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_strategy_runs_on_a_real_model_and_repeats(workspace, strategy, model):
    settings = Settings(strategy=strategy, model=model, shots=1, seed=3)
    texts = ["the soup was bad", "we hate the dirty windows"]
    together = workspace.rewriter("sweet", settings).rewrite_sentences(texts)
    alone = workspace.rewriter("sweet", settings).rewrite_sentences(texts[1:])
    assert any(char.isalpha() for result in together for char in result.output)
    assert alone[0].output == together[1].output
