"""Styles that the model learns from its prompt: by examples, or a description."""

import re
from itertools import product

import pytest

from skgtool import Corpus, Example, Settings, Style, Workspace
from skgtool.rewriting.prompts import AdapterPrompt
from skgtool.rewriting.shipped import REWRITER
from tests.models import CAUSAL, ENCODER_DECODER, Scripted

NOUNS = "report invoice parcel ticket letter form sample receipt contract poster".split()  # noqa: SIM905
NOUNS += "manual label permit quote draft photo ledger memo survey slide".split()  # noqa: SIM905


def test_the_opening_of_the_prompt_is_the_same_for_every_sentence(guided):
    _, (first, second) = guided("Yo whats up? Nah im good.", lambda ask: ask.draft, adapter=False)
    assert first.shared == second.shared > 200 and first.adapter is None
    assert first.prompt[: first.shared] == second.prompt[: first.shared]


def test_the_graph_gives_hints_and_only_its_markers_cost_anything(guided):
    _, (request,) = guided("the kiln is gonna crack", "The kiln will crack.", adapter=False)
    assert "gonna -> " in request.prompt[request.shared :]
    assert [request.draft[at:].split()[0] for at, _ in request.copy_penalties] == ["gonna"]


def test_a_short_context_sheds_demonstrations_and_never_the_text(starters, verdicts):
    model, text = Scripted(lambda _: "", context=160), "yo " + "really " * 20 + "late"
    with Workspace(starters, backend=model) as workspace:
        workspace.rewrite(text, "formal")
    for request in model.requests:
        assert text in request.prompt
        assert model.count_tokens(request.prompt) + request.max_tokens <= 160


@pytest.mark.parametrize(("to", "adapter"), [(None, False), ("formal", False), ("formal", True)])
def test_a_description_is_shown_to_the_model(guided, to, adapter):
    result, (request,) = guided(
        "Commence it.", "Start it.", to=to, adapter=adapter, describe="plain words"
    )
    assert result.output == "Start it."
    assert "plain words" in request.prompt and request.adapter is None


def test_the_shipped_adapter_reads_a_description_as_it_was_trained_to(guided):
    _, (request,) = guided("Commence it.", "Start it.", to=None, describe="plain\nwords.")
    prompt = AdapterPrompt(description="plain words")
    assert request.prompt == prompt.instruction + prompt.question("Commence it.")
    assert "plain words" in request.prompt and request.adapter == REWRITER


def test_a_pinned_example_is_left_to_the_prompted_model(guided, db):
    with Workspace(db) as workspace:
        workspace.save_style(Style("house", "brief", examples=(("Kindly go.", "Go."),)))
    _, (request,) = guided("Kindly sit.", "Sit.", to="house", db=db)
    assert "Kindly go." in request.prompt and request.adapter is None


def test_the_shipped_adapter_reads_a_styles_pairs_as_it_was_trained_to(guided, db):
    pairs = tuple((f"Kindly remit the {each}.", f"Send the {each}.") for each in NOUNS)
    pinned = ("Kindly go.", "Go.")
    with Workspace(db) as workspace:
        workspace.save_style(Style("house", pairs=pairs, examples=(pinned,)))
    _, (request,) = guided("Kindly remit the keys.", "Send the keys.", to="house", db=db)
    prompt = AdapterPrompt(examples=(*pairs[:15], pinned))
    assert request.prompt == prompt.instruction + prompt.question("Kindly remit the keys.")
    assert request.adapter == REWRITER


@pytest.mark.default_model
def test_a_house_styles_pairs_are_followed(db):
    pairs = tuple((f"Kindly remit the {each}.", f"Please send the {each}.") for each in NOUNS)
    with Workspace(db) as workspace:
        workspace.save_style(Style("house", pairs=pairs))
        output = workspace.rewrite("Kindly remit the keys by Friday.", "house").output
    assert output == "Please send the keys by Friday."


@pytest.mark.default_model
def test_a_description_is_followed_and_the_hedge_stays(db):
    settings = Settings(describe="Library notices in full sentences, with no shorthand or slang")
    with Workspace(db) as workspace:
        output = workspace.rewrite("reading rm might b shut till 4 tmrw", None, settings).output
    assert re.fullmatch(r"The reading room (may|might) be \w+ until 4 tomorrow\.", output)


@pytest.mark.parametrize(("count", "has_adapter"), [(20, False), (400, True)])
def test_a_few_pairs_of_ones_own_outrank_the_shipped_adapter(guided, db, count, has_adapter):
    pairs = [
        Example(f"gimme the {a} n {b}", f"Send the {a} and {b}.") for a, b in product(NOUNS, NOUNS)
    ]
    with Workspace(db) as workspace:
        workspace.build("own", Corpus(("informal", "formal"), pairs[:count]))
    _, (request,) = guided("gimme the keys", "Send the keys.", db=db)
    assert bool(request.adapter) == has_adapter != ("Send the report" in request.prompt)


def test_a_crowds_pairs_that_lose_facts_are_not_shown(guided, db):
    careless = Example("The superb mill opened in 1902.", "The mill opened.")
    clean = [Example(f"A superb {a} {b}.", f"A {a} {b}.") for a, b in product(NOUNS, NOUNS)]
    with Workspace(db) as workspace:
        workspace.build("own", Corpus(("gushing", "sober"), [careless, *clean]))
    result, (request,) = guided("A superb ferry.", "A ferry.", to="sober", db=db)
    assert len(result.sentences[0].demonstrations) == 16 and "mill" not in request.prompt


def test_a_style_with_no_pairs_is_asked_for_by_name(guided, db):
    with Workspace(db) as workspace:
        texts = [Example("hello friend", None), Example(None, "ahoy matey")]
        workspace.build("own", Corpus(("plain", "pirate"), texts))
    _, requests = guided("Hello there.", "Ahoy there.", to="pirate", db=db)
    assert requests[0].prompt.endswith("Sentence: Hello there.\nStyle: pirate\nRewrite:")


@pytest.mark.model
@pytest.mark.parametrize("model", [CAUSAL, ENCODER_DECODER])
def test_twenty_pairs_make_a_style(db, model):
    pairs = [Example(f"Kindly remit the {each}.", f"Please send the {each}.") for each in NOUNS]
    with Workspace(db) as workspace:
        workspace.build("house", Corpus(("stiff", "plain"), pairs))
        result = workspace.rewrite("Kindly remit the keys.", "plain", Settings(model=model))
    assert result.output == "Please send the keys."


def test_a_sentence_of_ones_own_pairs_gets_ones_own_wording(guided, workspace, db):
    result, _ = guided("the food was bad", "The food was superb.", to="sweet", db=db)
    assert result.output == "the food was good"
