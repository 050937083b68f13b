"""Rewriting, and deciding on each sentence."""

import pytest

from skgtool import Style, Term
from skgtool.strategies.results import Alternative, SentenceRewrite
from skgtool.tui.write.review import Review
from tests.models import Scripted
from tests.tui.writer import EMAIL, SMALL, SWEETENED, Stalling, choices, sweetener, writing

pytestmark = pytest.mark.anyio


def reviewed(source, output, **details):
    review = Review.of(source, choices())
    result = SentenceRewrite(source, output, **details)
    return review.changed({0: review.entries[0].rewritten(result)})


async def test_a_newcomer_pastes_rewrites_sees_why_rejects_and_saves(workspace, db, tmp_path):
    async with writing(db, size=SMALL) as writer:
        assert "Ctrl+R  Rewrite" in writer.screen
        await writer.rewrite()
        assert writer.result == SWEETENED
        assert writer.underlined("#result") == ["good", "love", "fast", "clean"]
        why = "bad → good from the model, steered by the graph: “bad” is sour (4.00)"
        assert why in writer.reads("#why")
        await writer.press("r", "ctrl+s", "enter")
        assert "Saved the result" in writer.screen
    saved = tmp_path / "untitled.sweet.txt"
    assert saved.read_text() == SWEETENED.replace("good", "bad")


async def test_a_substitution_is_credited_where_the_strategy_used_it(workspace, db):
    async with writing(db, strategy="edit") as writer:
        await writer.rewrite()
        assert "bad → good the graph's wording, seen in" in writer.reads("#why")


async def test_markers_light_up_while_typing_with_no_language_model(workspace, db):
    model = sweetener()
    async with writing(db, backend=model) as writer:
        await writer.type("so good and so awful")
        assert writer.underlined("SourceEditor") == ["awful"]
        assert "awful adjective sour 3.00 sweet 0.33" in writer.reads("#why")
        await writer.press("ctrl+t")
        await writer.type("sour")
        await writer.press("enter")
        assert writer.underlined("SourceEditor") == ["good"]
    assert model.requests == []


async def test_decisions_can_be_undone_and_redone(writer):
    await writer.rewrite()
    await writer.press("a", "r", "e", "ctrl+a")
    await writer.paste("The bed was lovely.")
    await writer.press("enter")
    decided = "Dear Sam,\n\nThe food was good. We hate the slow service.\n\nThe bed was lovely.\n"
    assert writer.result == decided
    assert [sign for sign in writer.reads("#result") if sign in "✓✗✎•"] == ["✓", "✗", "✎"]
    await writer.press("u", "u", "u")
    assert writer.result == SWEETENED
    await writer.press("U", "U", "U", "c")
    assert writer.app.clipboard == decided


async def test_rewriting_again_keeps_the_decisions(writer):
    await writer.rewrite()
    await writer.press("r", "escape")
    await writer.paste("A bad day.")
    assert "source changed" in writer.screen
    await writer.press("ctrl+r")
    assert writer.result == SWEETENED.replace("good", "bad") + "A good day."


async def test_warnings_stand_by_their_sentence_until_an_alternative_is_taken(writer):
    others = (Alternative("A fine day.", 0.5, "edit"),)
    warnings = ("A number was lost.",)
    writer.write.take(reviewed("A bad day.", "A good day.", alternatives=others, warnings=warnings))
    await writer.settle()
    assert "A good day. ▌ ! A number was lost." in writer.reads("#result")
    await writer.press("o")
    assert "from the graph, score 0.50" in writer.screen
    await writer.press("enter")
    assert writer.result == "A fine day."
    assert "A number was lost." not in writer.screen


async def test_why_shows_the_subgraph_the_demonstrations_and_the_exact_prompt(workspace, db):
    model = sweetener()
    async with writing(db, backend=model, shots=1) as writer:
        await writer.rewrite("The soup was bad.")
        why = writer.reads("#why")
        assert "antonym good" in why
        assert "Demonstrations the food was bad → the food was good" in why
        assert why.endswith(" ".join(model.requests[0].prompt.split()))
        await writer.press("w")
        assert "Markers" not in writer.screen


async def test_an_edited_event_runs_only_the_second_step_again(workspace, db):
    model = sweetener()
    async with writing(db, backend=model, strategy="ecp") as writer:
        await writer.rewrite("The soup was bad.")
        assert "Event The soup was bad." in writer.reads("#why")
        await writer.press("v", "ctrl+a")
        await writer.paste("The soup came slow.")
        await writer.press("enter")
        assert writer.result == "The soup came fast."
    assert len(model.requests) == 3


async def test_the_result_streams_in_and_escape_stops_the_model(workspace, db):
    model = Stalling()
    async with writing(db, backend=model) as writer:
        await writer.paste(EMAIL)
        await writer.pilot.press("ctrl+r")
        await writer.until(lambda: "Dearest" in writer.screen and "esc Stop" in writer.screen)
        assert "--%" not in writer.screen
        await writer.press("escape")
        assert model.stopped.is_set()
        assert "Stopped." in writer.screen
        assert (writer.source, writer.result) == (EMAIL, None)
        assert writer.write.editor.has_focus


async def test_an_error_is_a_notice_and_costs_no_text(workspace, db):
    model = sweetener()
    async with writing(db, backend=model) as writer:
        await writer.rewrite()

        def fail(request):
            raise RuntimeError("out of [/cheese]")

        model.reply = fail
        await writer.press("ctrl+r")
        assert "RuntimeError: out of [/cheese]" in writer.screen
        assert (writer.source, writer.result) == (EMAIL, SWEETENED)


async def test_brackets_and_escape_codes_stay_text_in_every_view(workspace, db):
    text = "A bad [bold]day[/] [/x] \x1b[31m here."
    async with writing(db, backend=Scripted(lambda _: text.replace("bad", "good"))) as writer:
        await writer.rewrite(text)
        assert writer.source == text
        for keys in ([], ["e"], ["escape", "f3", "space", "ctrl+r"], ["f6"]):
            await writer.press(*keys)
            assert "[bold]day[/] [/x] ␛[31m" in writer.screen
            assert "\x1b" not in writer.screen


async def test_the_mouse_alone_reviews_a_text(writer):
    await writer.paste(EMAIL)
    for target in ("Rewrite", "We love", "Reject"):
        await writer.click(target)
    assert "We hate" in writer.result
    await writer.click("Undo")
    assert writer.result == SWEETENED
    await writer.click("was clean", times=2)
    assert "You wrote  The bed was dirty." in writer.screen


async def test_the_current_sentence_stays_in_view_when_why_grows(workspace, db):
    async with writing(db, size=SMALL) as writer:
        await writer.rewrite()
        await writer.press("down", "tab")
        assert "We hate the slow" in writer.reads("SourceEditor")
        assert "We love the fast" in writer.reads("#result")
        assert "shift+tab back" in writer.screen


async def test_accepted_sentences_become_corrections(writer, workspace):
    await writer.rewrite()
    await writer.press("r", "r", "a", "l", "enter")
    assert workspace.style("sweet").corrections == (("The bed was dirty.", "The bed was clean."),)
    assert workspace.graph("reviews").info.pairs == 7


async def test_a_described_style_can_be_picked_and_used(workspace, db):
    workspace.save_style(Style("house", "brief", glossary=(Term("bed", "berth"),)))
    async with writing(db, strategy="edit") as writer:
        await writer.press("ctrl+t")
        await writer.type("house")
        await writer.press("enter")
        await writer.rewrite()
        assert writer.result == EMAIL.replace("bed", "berth")
        assert "no graph" not in writer.screen
