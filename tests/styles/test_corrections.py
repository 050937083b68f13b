import json

import pytest

from skgtool import Settings, SkgError, Style, Term, Workspace
from skgtool.corpus.starter_styles import Starter
from skgtool.styles.corrections import Corrections

EDIT = Settings(strategy="edit")
CONTACT = ("We reached out to Sam.", "We contacted Sam.")


@pytest.fixture
def small_starters(monkeypatch):
    shipped = Starter._bytes
    monkeypatch.setattr(Starter, "_bytes", lambda own: b"\n".join(shipped(own).split(b"\n")[:20]))


@pytest.mark.parametrize(
    ("source", "rewrite", "text", "expected"),
    [
        (
            *CONTACT,
            "Reach out to us, as Jo is reaching out to him.",
            "Contact us, as Jo is contacting him.",
        ),
        ("Our customers agree.", "Our members agree.", "Ask a customer.", "Ask a member."),
        ("ping me asap", "Message me soon.", "I will ping Jo asap.", "I will message Jo soon."),
        ("Open the portal.", "Open Acme Hub.", "Is the portal down?", "Is Acme Hub down?"),
        ("A lot of cars left.", "Many cars left.", "I saw a lot of vans.", "I saw many vans."),
        (
            "In spite of rain we ran.",
            "Despite rain we ran.",
            "Go in spite of it.",
            "Go despite it.",
        ),
        ("It commenced.", "It began.", "It has commenced.", "It has begun."),
        (
            "You can get a refund.",
            "You can claim a refund.",
            "Get a refund, get up.",
            "Claim a refund, get up.",
        ),
        (
            "Please note that we shut.",
            "We shut.",
            "Please note that fees are due.",
            "Fees are due.",
        ),
        (
            "It is very big.",
            "It is big.",
            "It is a very old, not very big mill.",
            "It is an old, not very big mill.",
        ),
    ],
)
def test_a_corrected_phrase_is_carried_over(source, rewrite, text, expected):
    assert Corrections([(source, rewrite)]).applied(text, ())[0] == expected


@pytest.mark.parametrize(
    ("source", "rewrite", "text"),
    [
        ("We should table the motion.", "We should postpone the motion.", "Wipe the table."),
        ("omw to the shop", "I am going to the shop.", "She is omw."),
        ("Be aware that it rains.", "Warning: it rains.", "Be aware that doors slam."),
        ("It shut because it rained.", "It shut early; it rained.", "We ran because it rained."),
        ("Come at 5.", "Come at 6.", "It shuts at 5."),
        ("The red car left.", "The car left.", "Press the red button."),
        ("We have fixed the bug.", "Fixed the bug.", "We have three new bugs."),
        ("I think it works well.", "It works well.", "I think about it daily."),
        ("Jo wrote the memo.", "The memo was written by Jo.", "Jo wrote a song."),
        ("It is not slow.", "It is quick.", "Do not slow down."),
        (*CONTACT, 'Type `reach out to` or "reach out to us".'),
    ],
)
def test_a_change_that_suits_only_its_own_sentence_is_not(source, rewrite, text):
    assert Corrections([(source, rewrite)]).applied(text, ())[0] == text


def test_a_later_correction_overrules_an_earlier():
    later = ("Reach out to Jo.", "Phone Jo.")
    assert Corrections([CONTACT, later]).applied("Reach out to Al.", ())[0] == "Phone Al."
    assert Corrections([CONTACT, ("Reach out to Jo.",) * 2]).rules == []


@pytest.mark.parametrize("adapter", [True, False])
def test_a_starter_learns_and_nothing_else_about_it_moves(guided, db, small_starters, adapter):
    def rewrite(text, answer):
        result, requests = guided(text, answer, db=db, adapter=adapter)
        return result.output, requests

    unrelated = rewrite("gonna contact u later", "I will write to you later.")
    with Workspace(db) as workspace:
        graph = workspace.graph("formal").info
        assert workspace.add_examples([CONTACT], "formal") == graph == workspace.graphs()[0]
    assert rewrite("gonna contact u later", "I will write to you later.") == unrelated
    assert rewrite(CONTACT[0], "") == (CONTACT[1], [])
    output, (request,) = rewrite("pls reach out to Jo", "Please reach out to Jo.")
    assert output == "Please contact Jo." and "pls contact Jo" in request.prompt
    assert bool(request.adapter) == adapter


def test_a_correction_that_is_no_swap_is_shown_beside_a_like_sentence(guided, db):
    with Workspace(db) as workspace:
        workspace.save_style(Style("house", "brief"))
        workspace.learn([("omw to the shop", "I am going to the shop.")], "house")
    for text, is_shown in (("omw to work", True), ("off to work", False)):
        _, (request, *_) = guided(text, "I am off to work.", to="house", db=db)
        assert ("I am going to the shop." in request.prompt[request.shared :]) == is_shown


@pytest.mark.parametrize(
    "rewrite", ["The food was fine. The bed was soft.", "Food and bed were fine."]
)
def test_a_correction_of_several_sentences_holds_inside_a_paragraph(workspace, rewrite):
    source = "The food was bad. The bed was dirty."
    workspace.learn([(source, rewrite)], "sweet")
    result = workspace.rewrite(f"We hate it. {source} We hate that.", "sweet", EDIT)
    assert result.output == f"We love it. {rewrite} We love that."


def test_the_glossary_applies_to_a_correction_and_an_evaluation_uses_none(workspace):
    workspace.save_style(Style("sweet", glossary=(Term("tea", "chai"),)))
    workspace.learn([("The tea was bad.", "The tea sang.")], "sweet")
    assert workspace.rewrite("The tea was bad.", "sweet", EDIT).output == "The chai sang."
    held_out = workspace.rewriter("sweet", EDIT, hold_out=True)
    assert held_out.rewrite("The tea was bad.").output == "The chai was good."


def test_a_bad_correction_changes_nothing(workspace):
    for pair, to, message in [
        (("Hi.", " "), "sweet", "is empty"),
        (CONTACT, "swete", "Did you mean"),
    ]:
        with pytest.raises(SkgError, match=message):
            workspace.learn([pair], to)
    assert workspace.own_styles() == []


def test_the_command_learns_lists_and_undoes(skgtool):
    learn = ("learn", "--to", "formal")
    done = skgtool(*learn, *CONTACT)
    assert done.stdout == "Learnt. In other sentences: “reach out to” → “contact”.\n"
    skgtool(*learn, "ta", "Thank you.")
    assert CONTACT[1] in skgtool(*learn, "--list").stdout.splitlines()[1]
    assert "no correction 3" in skgtool(*learn, "--undo", 3, status=1).stderr
    left = json.loads(skgtool(*learn, "--undo", 1, "--json").stdout)
    assert left == [{"number": 1, "source": "ta", "rewrite": "Thank you."}]
    assert "Forgot “ta”" in skgtool(*learn, "--undo").stdout
    assert json.loads(skgtool("style", "show", "--json").stdout) == []
    skgtool(*learn, "only a source", status=2)
