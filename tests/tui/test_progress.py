"""Reviewing while the rest is written, and one change at a time."""

import threading

import pytest
from textual.widgets import ProgressBar

from tests.tui.test_write import reviewed
from tests.tui.writer import PATIENCE, sweetener, writing

pytestmark = pytest.mark.anyio


async def test_finished_paragraphs_are_reviewed_while_the_bar_shows_the_rest(workspace, db):
    model, gate = sweetener(), threading.Event()
    answer = model.reply

    def reply(request):
        if "bus" in request.prompt:
            gate.wait(PATIENCE)
        return answer(request)

    model.reply = reply
    text = "The pie was bad. The tea was bad.\n\nThe bed was bad. The bus was bad.\n"
    async with writing(db, backend=model) as writer:
        await writer.paste(text)
        await writer.pilot.press("ctrl+r")
        bar = writer.app.screen.query_one(ProgressBar)
        # Two sentences are done, and a third is drafted.
        await writer.until(lambda: 0.5 < (bar.percentage or 0) < 0.75)
        await writer.pilot.press("r")
        gate.set()
        await writer.settle()
        assert writer.result == text.replace("bad", "good").replace("pie was good", "pie was bad")


async def test_one_change_is_rejected_and_the_warning_stays(writer):
    source, output = "We hate the slow service.", "We love the fast service."
    writer.write.take(reviewed(source, output, warnings=("A doubt.",)))
    await writer.settle()
    await writer.press("x")
    assert "We hate love" in writer.screen and "the slow fast" in writer.screen
    await writer.press("down", "enter")
    assert writer.result == "We love the slow service." and "A doubt." in writer.screen
    await writer.press("x", "enter")
    assert writer.result == source and "✗" in writer.reads("#result")
    await writer.press("u", "u")
    assert writer.result == output
