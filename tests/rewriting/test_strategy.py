"""The default strategy's logic, with a scripted model and a scripted checker."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from skgtool import Term, Workspace
from skgtool.rewriting import checker
from skgtool.rewriting.shipped import REWRITER
from skgtool.scoring.model import StyleModel
from skgtool.text.tokens import bare_words
from tests.models import Scripted
from tests.texts import RUN_ON


def costs(request):
    """The penalty on copying each word."""
    words = {at: request.draft[at:].split()[0].strip(".,") for at, _ in request.copy_penalties}
    return {words[at]: cost for at, cost in request.copy_penalties}


def test_a_paragraph_is_drafted_whole_and_comes_back_by_sentence(guided):
    result, (request,) = guided(
        "the vendor flaked. gonna ping them tmrw",
        "The vendor did not deliver. I will contact them tomorrow.",
    )
    assert [(each.output, each.origin) for each in result.sentences] == [
        ("The vendor did not deliver.", "model"),
        ("I will contact them tomorrow.", "model"),
    ]
    assert request.adapter == REWRITER and result.sentences[1].prompts == (request.prompt,)
    assert result.warnings == ()


def test_paragraphs_are_drafted_apart_and_a_long_one_in_parts(guided):
    long = " ".join(["The kiln and the wheel are both in the shed."] * 8)
    _, requests = guided(f"It is late.\n\n{long}", lambda request: request.draft)
    assert [len(each.draft.split()) for each in requests] == [3, 70, 10]


def test_a_draft_streams_into_its_sentences(guided):
    shown = {}
    guided("its late. gotta go", "It is late. I must go.", on_text=shown.__setitem__)
    assert shown == {0: "It is late.", 1: "I must go."}


def test_a_sneer_may_be_dropped_but_never_a_whole_paragraph(guided):
    result, _ = guided("Can you even read? The date is wrong.", "The date is wrong.", to="polite")
    assert result.output == "The date is wrong." and result.sentences[0].dropped
    assert guided("Can you even read? Wow.", "", to="polite")[0].output.endswith("Wow.")


def test_merged_sentences_are_kept_or_refused_together(guided, verdicts):
    text, merged = "The bus broke. We walked home.", "Since the bus broke, we walked home."
    assert guided(text, merged)[0].output == merged
    verdicts["wrong"] = {"Since"}
    assert guided(text, merged)[0].output == text


def test_a_doubtful_sentence_is_drafted_again_without_its_suspect_word(guided, verdicts):
    verdicts["wrong"] = {"delay"}
    result, requests = guided(
        "need it by noon. sorry for the rush",
        "I need it by noon. I apologize for the delay.",
        "I apologize for the short notice.",
    )
    assert result.output == "I need it by noon. I apologize for the short notice."
    assert (requests[1].draft, requests[1].avoid) == (" sorry for the rush", ("delay",))
    assert costs(requests[1])["rush"] < costs(requests[0]).get("rush", 0)
    assert result.warnings == ()


def test_a_near_copy_is_drafted_when_two_drafts_break_a_guard(guided):
    result, requests = guided(
        "thats 12 mugs", "That is many mugs.", "That is a dozen mugs.", "That is 12 mugs."
    )
    assert (result.output, result.sentences[0].origin) == ("That is 12 mugs.", "model")
    assert costs(requests[2])["mugs"] < costs(requests[1])["mugs"] < 0


def test_a_near_copy_is_drafted_when_two_drafts_change_the_meaning(guided, verdicts):
    verdicts["wrong"] = {"cups", "bowls"}
    result, _ = guided("thats my mugs", "Those are cups.", "Those are bowls.", "That is my mugs.")
    assert (result.output, result.warnings) == ("That is my mugs.", ())


def test_a_change_that_stays_doubtful_is_dropped_and_the_others_stay(guided, verdicts):
    verdicts.update(wrong={"delay"}, unfinished={"rush"})
    result, _ = guided(
        "need it by noon. Sorry for the rush.",
        "I need it by noon. Sorry for the delay.",
        "Sorry for the delay.",
    )
    assert result.output == "I need it by noon. Sorry for the rush."
    assert (
        result.warnings[0] == "Left as it was: no rewrite was safe; in one, “rush” became “delay”."
    )


@pytest.mark.parametrize("doubt", [0.2, 0.45])
def test_a_slight_doubt_is_a_warning_that_names_its_words(guided, scores, monkeypatch, doubt):
    scores.add("rush")

    def check(pairs, *_):
        return [checker.Verdict(doubt * ("delay" in new), float(new == old)) for old, new in pairs]

    monkeypatch.setattr(checker, "check", check)
    result, _ = guided("Apologies re the rush.", "My apologies for the delay.")
    assert result.output == "My apologies for the delay."
    assert result.warnings == ("Check the meaning: “rush” became “delay”.",)


def test_an_unfinished_sentence_is_drafted_again_under_more_pressure(guided, verdicts):
    verdicts["unfinished"] = {"gonna"}
    result, (first, second) = guided(
        "the kiln is gonna crack", "The kiln is gonna crack.", "The kiln will crack."
    )
    assert result.output == "The kiln will crack."
    assert costs(second)["gonna"] > costs(first)["gonna"]


@pytest.fixture
def scores(monkeypatch):
    """A scripted score: a text with one of these words is in the old style."""
    words = set()

    def in_style(_, texts):
        return [0.02 if words & set(bare_words(text)) else 0.98 for text in texts]

    monkeypatch.setattr(StyleModel, "against_the_source", in_style)
    return words


def test_what_only_the_score_notices_is_drafted_again(guided, scores, monkeypatch):
    monkeypatch.setattr(checker, "check", lambda pairs, *_: [checker.Verdict(0, 0.2)] * len(pairs))
    answers = ("The kiln is gonna crack.", "The kiln will crack.")
    assert guided("the kiln is gonna crack", *answers)[0].output == answers[0]
    scores.add("gonna")
    assert guided("the kiln is gonna crack", *answers)[0].output == answers[1]


def test_the_graphs_swaps_never_displace_an_adapters_rewrite(guided, verdicts):
    verdicts["unfinished"] = {"gonna"}
    result, _ = guided("pls note its gonna crack", "Please note that it is gonna crack.")
    assert result.sentences[0].origin == "model"


def test_an_insult_that_stays_is_named_in_a_warning(guided, verdicts, scores):
    scores.add("idiot")
    verdicts["unfinished"] = {"idiot"}
    result, _ = guided("Ask the idiot.", "Ask the idiot.", to="neutral", protect=("idiot",))
    assert (result.output, result.warnings) == ("Ask the idiot.", ("May still offend: idiot.",))


def test_markers_cost_most_to_copy_and_facts_nothing(guided):
    text = 'gonna fire 12 pots for Odile, who said "make them blue"'
    found = costs(guided(text, text, strength="full")[1][0])
    assert found["gonna"] > found["pots"] > 0
    assert not {"12", "Odile", "make", "them"} & found.keys()


def test_strength_sets_the_penalty(guided):
    light, normal, full = (
        costs(guided("gonna go", "I will go.", strength=each)[1][0]).get("gonna", 0)
        for each in ("light", "normal", "full")
    )
    assert light < normal < full


@pytest.mark.parametrize(
    "answer",
    [
        "We sold many mugs.",
        "We sold 1,240 mugs to Acme.",
        "Sure, here is the formal version: We sold 1,240 mugs.",
        "We sold, sold, sold 1,240 mugs.",
        "",
    ],
)
def test_an_answer_that_breaks_an_exact_guard_never_wins(guided, answer):
    (result,) = guided("we kinda sold 1,240 mugs", answer)[0].sentences
    assert result.origin != "model" and "1,240 mugs" in result.output


@pytest.mark.parametrize("marks", ['"{}"', "“{}”", "'{}'", "«{}»"])
def test_quoted_words_stay(guided, marks):
    quoted, reworded = marks.format("it aint gonna happen"), marks.format("it will not happen")
    result, _ = guided(f"Noor said {quoted} and i agree", f"Noor said {reworded} and I agree.")
    assert quoted in result.output
    assert result.sentences[0].origin != "model"


@pytest.mark.parametrize("clause", ["c'est très gentil", "muy bien hecho", "das ist gut"])
def test_a_clause_in_another_language_is_not_translated(guided, clause):
    kept = f"Thank you, {clause}, I will take it to the shop."
    result, _ = guided(
        f"thx, {clause}, gonna take it to the shop", "Thank you, I will take it.", kept
    )
    assert result.output == kept


def test_the_graphs_substitutions_stand_in_when_the_model_fails(guided, verdicts):
    verdicts["unfinished"] = {"gonna"}
    assert "was going to be late" in guided(RUN_ON, "I left 2 umbrellas.")[0].output


def test_with_no_safe_rewrite_the_sentence_stays_and_a_warning_says_why(guided):
    result, _ = guided("Snorfle 17 wugs", "Please do it.", to=None, describe="polite")
    assert result.output == "Snorfle 17 wugs"
    assert result.warnings == ("Left as it was: no rewrite was safe; one lost 17.",)


@pytest.mark.parametrize("name", ["zorbly", "Zorbly"])
def test_a_lower_case_term_may_open_the_sentence(guided, name):
    result, _ = guided("zorbly is gonna ship", f"{name} will ship soon.", protect=("zorbly",))
    assert (result.output, result.warnings) == ("zorbly will ship soon.", ())


def test_a_protected_term_is_hidden_from_a_model_that_loses_it(guided):
    def answer(request):
        return f"I will restart the {'X1' if 'X1' in request.prompt else 'computer'}."

    result, _ = guided("gonna bounce the dev box", answer, protect=("dev box",))
    assert result.output == "I will restart the dev box."


@pytest.mark.parametrize("name", ["Acme Hub", "Acme", "iHub"])
@pytest.mark.parametrize("word", [Term("prior to", "before"), Term("Prior to", "Before")])
def test_a_glossarys_word_is_rewarded_and_only_its_name_is_hidden(guided, word, name):
    glossary = (word, Term("portal", name))
    _, (first, second, *_) = guided("check the portal prior to noon", "Check.", glossary=glossary)
    assert costs(first)["before"] < 0 and costs(first)[name.split()[-1]] < 0
    assert second.draft == " check the X1 before noon"


def test_a_second_draft_is_rewarded_for_the_facts_as_for_other_words(guided):
    found = costs(guided("send Odile 12 pots", "Send some.")[1][1])
    assert found["Odile"] == found["12"] == found["pots"] < 0


def test_a_heading_gains_no_full_stop(guided):
    assert guided("Sales figures", "Sales figures.")[0].output == "Sales figures"


def test_runners_up_are_distinct_and_safe(guided, verdicts):
    verdicts["wrong"] = {"early"}
    answers = [f"I {each}." for each in ("will be 5 minutes late", "will be late")]
    answers += ["I will be 5 minutes early.", "I shall be 5 minutes late."]
    (result,) = guided("gonna be 5 mins late", *answers, alternatives=3)[0].sentences
    assert [result.output, *(each.text for each in result.alternatives)] == answers[::3]


def test_a_threshold_spares_what_is_under_it(guided):
    result, requests = guided("The bus leaves at noon.", "It leaves.", to="neutral", threshold=0.8)
    assert result.output == "The bus leaves at noon." and not requests


def test_a_turned_opinion_is_no_changed_meaning(guided, verdicts):
    verdicts["wrong"] = {"hot", "good"}
    assert guided("The soup was cold.", "The soup was hot.", to="positive")[0].warnings == ()


@pytest.fixture
def opinions(monkeypatch):
    """A scripted score, by which a text is positive if it has `love`."""

    def chances(model, texts):
        is_positive = model._direction.target == "positive"
        return [0.95 if ("love" in text) == is_positive else 0.05 for text in texts]

    monkeypatch.setattr(StyleModel, "against_the_source", chances)


@pytest.mark.parametrize(
    ("to", "ours", "theirs"),
    [("positive", "I love it.", "I hate it."), ("negative", "I hate it.", "I love it.")],
)
def test_an_opinion_is_only_turned_towards_the_style(guided, opinions, to, ours, theirs):
    for source, draft in ((theirs, ours), (ours, theirs)):
        result, _ = guided(source, draft, to=to, alternatives=2)
        assert (result.output, result.warnings) == (ours, ())
        assert result.sentences[0].alternatives == ()


def test_a_complaint_that_no_draft_could_turn_gets_a_warning(guided, opinions):
    result, _ = guided("We counted 12 moths.", "We love it.", to="positive")
    assert result.output == result.source and "Left as it was" in result.warnings[0]


def test_a_style_whose_own_pairs_change_the_meaning_is_not_checked(guided, verdicts, workspace, db):
    verdicts["wrong"] = {"good", "clean", "fast", "lovely"}
    result, _ = guided("The tea was bad.", "The tea was good.", to="sweet", db=db)
    assert (result.output, result.warnings) == ("The tea was good.", ())
    verdicts["wrong"] = {"coffee"}
    assert "tea" in guided("The tea was bad.", "The coffee was good.", to="sweet", db=db)[0].output


def test_a_row_of_several_sentences_is_checked_by_sentence(starters, verdicts):
    verdicts["wrong"] = {"never"}
    answers = iter(["It is late."])
    model = Scripted(lambda _: next(answers, "We never go."))
    with Workspace(starters, backend=model) as workspace:
        (result,) = workspace.rewriter("formal").rewrite_sentences(["its late. We go."])
    assert result.output == "It is late. We go."


FACTS = ["1,240", "$7.50", "https://example.org/a_b", "ops@example.org", "{{name}}", "🎉", "NASA"]
FILLER = ["gonna", "u", "the", "sry", "Could", "you", "please", ".", "1240", "Nasa", "X1", "name"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(
    st.lists(st.sampled_from(FACTS), min_size=1, max_size=3, unique=True),
    st.lists(st.sampled_from(FACTS + FILLER), max_size=8),
)
def test_protected_spans_survive_any_candidate(guided, facts, answer):
    result, _ = guided(f"sry. u gotta send {' and '.join(facts)} pls", " ".join(answer))
    assert [fact for fact in FACTS if fact in result.output] == [f for f in FACTS if f in facts]


def test_a_sentence_that_only_the_glossary_changed_is_not_called_unchanged(guided):
    text = "Bitte schick mir den Bericht bis Freitag über das portal, danke schön."
    assert guided(text, "")[0].warnings == ("Left as it was: it does not look like English.",)
    result, _ = guided(text, "", glossary=(Term("portal", "Acme Hub"),))
    assert "Acme Hub" in result.output
    assert result.warnings == ("Otherwise left as it was: it does not look like English.",)
