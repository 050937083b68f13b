import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from skgtool import Corpus, Example, Settings, Workspace
from tests.models import CAUSAL, ENCODER_DECODER, Scripted
from tests.texts import RUN_ON

pytestmark = pytest.mark.model


def test_a_good_first_answer_is_taken_and_ends_the_search(guided):
    result, requests = guided("ugh the vendor totally flaked", "The vendor did not deliver.")
    assert (result.output, result.origin) == ("The vendor did not deliver.", "model")
    result, requests = guided("gonna ping the vendor tmrw", "I will contact the vendor tomorrow.")
    assert result.output == "I will contact the vendor tomorrow."
    assert result.prompts == (requests[0].prompt,) and len(requests) == 1


def test_the_model_is_asked_again_and_steered_when_it_keeps_a_marker(guided):
    def answer(request):
        return "The kiln will soon crack." if request.avoid else "The kiln is gonna crack."

    result, requests = guided("the kiln is gonna crack", answer, alternatives=5)
    assert "The kiln will soon crack." in [result.output, *(a.text for a in result.alternatives)]
    assert requests[0].avoid == () and "gonna" in requests[1].avoid


def test_an_insult_and_its_synonyms_are_barred_from_the_first_answer(guided):
    text = "They are too stupid to find the town square."
    barred = set(guided(text, text, "neutral")[1][0].avoid)
    assert {"stupid", "thick", "dense", "nincompoop"} <= barred
    assert "square" not in barred  # one of WordNet's fools, but here a place


@pytest.mark.parametrize(
    "answer",
    [
        "We sold many mugs.",
        "We sold 1,240 mugs to Acme.",
        "Sure, here is the formal version: We sold 1,240 mugs.",
        "Purple elephants juggle 1,240 flaming violins beneath volcanoes.",
        "We sold, sold, sold 1,240 mugs.",
        "We sold; we sold; 1,240 mugs.",
        "You sold 1,240 mugs.",
        "",
    ],
)
def test_an_unfaithful_answer_never_wins(guided, answer):
    result, _ = guided("we kinda sold 1,240 mugs", answer)
    assert result.origin != "model" and "1,240 mugs" in result.output


@pytest.mark.parametrize("answer", ["", "I left 2 umbrellas."])
def test_the_sure_swaps_are_made_when_all_else_fails(guided, answer):
    result, _ = guided(RUN_ON, answer)
    assert "was going to be late" in result.output and "So I got to the station" in result.output


def test_with_no_safe_rewrite_the_sentence_stays_and_a_warning_says_why(guided):
    result, _ = guided("Snorfle 17 wugs", "Please do it.", to=None, describe="polite")
    assert result.output == "Snorfle 17 wugs"
    assert result.warnings == ("Left as it was: no rewrite was safe; one lost 17.",)


def test_an_insult_that_stays_is_named_in_a_warning(guided):
    text = "Ask the idiot."
    result, _ = guided(text, text, "neutral", protect=("idiot",))
    assert result.output == text and "May still offend: idiot." in result.warnings


def test_a_slur_that_the_corpus_lacks_is_still_avoided(guided):
    _, requests = guided("Some redneck took my seat.", "Some redneck took my seat.", "neutral")
    assert "redneck" in requests[1].avoid


def test_praise_glued_onto_a_complaint_does_not_end_the_search(guided):
    text = "The soup was cold, and the waiter ignored us all evening."
    glued = "The soup was absolutely wonderful, and the waiter ignored us all evening."
    whole = "The soup was hot, and the waiter looked after us all evening."
    answers = iter([glued, whole])
    assert guided(text, lambda _: next(answers, ""), "positive")[0].output == whole


@pytest.mark.parametrize("name", ["zorbly", "Zorbly"])
def test_a_lower_case_term_may_open_the_sentence(guided, name):
    result, _ = guided("zorbly is gonna ship", f"{name} will ship soon.", protect=("zorbly",))
    assert result.output.startswith("zorbly ") and "gonna" not in result.output
    assert result.warnings == ()


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("You ordered the wrong ink.", "I'm afraid I ordered the wrong ink."),
        ("Stop sharing the code.", "I'm afraid I'm not sharing the code."),
        ("kay, please oil the hinge", "Could you please oil the hinge?"),
        ("Zuleika fix the hinge.", "Could you please oil it?"),
    ],
)
def test_an_answer_that_changes_who_is_meant_loses(guided, text, answer):
    assert guided(text, answer, "polite")[0].output != answer


def test_an_unknown_word_is_not_barred_since_it_may_be_a_name(guided):
    text = "nah, quuxly is gonna crash"
    barred = {word.lower() for ask in guided(text, text)[1] for word in ask.avoid}
    assert barred == {"nah", "gonna"}


def test_a_protected_term_is_hidden_from_a_model_that_loses_it(guided):
    def answer(request):
        hidden = "X1" in request.prompt
        return f"I am going to restart the {'X1' if hidden else 'computer'}."

    result, _ = guided("gonna bounce the dev box", answer, protect=("dev box",))
    assert result.output == "I am going to restart the dev box."


def test_runners_up_are_distinct_and_safe(guided):
    answers = iter(["I will be 5 minutes late.", "I will be late.", "I shall be 5 minutes late."])
    result, _ = guided("gonna be 5 mins late", lambda _: next(answers, ""), alternatives=2)
    texts = [result.output, *(each.text for each in result.alternatives)]
    assert len(set(texts)) == 3 and all("5" in text for text in texts)


def test_the_opening_of_the_prompt_is_the_same_for_every_sentence(guided):
    first, second = (guided(text, text)[1][0] for text in ("yo whats up", "nah im good"))
    assert first.shared == second.shared > 200
    assert first.prompt[: first.shared] == second.prompt[: first.shared]


def test_a_short_context_sheds_demonstrations_and_never_the_text(starters):
    model, text = Scripted(lambda _: "", context=160), "yo " + "really " * 20 + "late"
    with Workspace(starters, backend=model) as workspace:
        workspace.rewrite(text, "formal")
    for request in model.requests:
        assert text in request.prompt
        assert model.count_tokens(request.prompt) + request.max_tokens <= 160


def test_a_description_needs_no_graph(guided):
    result, requests = guided("Commence the test.", "Start the test.", None, describe="plain words")
    assert result.output == "Start the test." and "Style: plain words" in requests[0].prompt


def test_a_described_style_may_change_most_of_the_words(guided):
    text, plain = (
        "Please endeavour to commence the examination punctually.",
        "Please start the exam on time.",
    )
    assert guided(text, plain, None, describe="plain words")[0].output == plain


def test_a_threshold_spares_what_is_under_it(guided):
    result, requests = guided("The bus leaves at noon.", "It leaves.", "neutral", threshold=0.8)
    assert result.output == "The bus leaves at noon." and not requests


FACTS = ["1,240", "$7.50", "https://example.org/a_b", "ops@example.org", "{{name}}", "🎉", "NASA"]
FILLER = ["gonna", "u", "the", "sry", "Could", "you", "please", ".", "1240", "Nasa", "X1", "name"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(
    st.lists(st.sampled_from(FACTS), min_size=1, max_size=3, unique=True),
    st.lists(st.sampled_from(FACTS + FILLER), max_size=8),
)
def test_protected_spans_survive_any_candidate(guided, facts, answer):
    result, _ = guided(f"sry u gotta send {' and '.join(facts)} pls", " ".join(answer))
    assert [fact for fact in FACTS if fact in result.output] == [f for f in FACTS if f in facts]


@pytest.mark.model
@pytest.mark.parametrize("model", [CAUSAL, ENCODER_DECODER])
def test_twenty_pairs_make_a_style(db, model):
    things = """report invoice parcel ticket letter form sample receipt contract poster
        manual label permit quote draft photo ledger memo survey slide"""
    pairs = [Example(f"Kindly remit the {t}.", f"Please send the {t}.") for t in things.split()]
    with Workspace(db) as workspace:
        workspace.build("house", Corpus(("stiff", "plain"), pairs))
        result = workspace.rewrite("Kindly remit the keys.", "plain", Settings(model=model))
    assert result.output == "Please send the keys."
