"""Compare, Graphs, Runs and History."""

import re
from pathlib import Path

import pytest

from skgtool.store import history
from tests.browse.sample import add_run
from tests.conftest import PAIRS
from tests.tui.writer import EMAIL, SWEETENED

pytestmark = pytest.mark.anyio


async def test_compare_scores_and_times_each_strategy_and_hands_one_over(writer):
    await writer.paste(EMAIL)
    await writer.press("f3")
    for strategy in ("guided", "edit", "copy"):
        await writer.click(f"] {strategy}")
    await writer.press("ctrl+r")
    copy, skg = re.findall(r"style (\d+)%  kept (\d+)%  [\d.]+ s", writer.screen)
    assert int(copy[0]) < 50 < int(skg[0])
    assert (copy[1], skg[1]) == ("100", "73")  # 11 words of 15
    await writer.click("The bed was clean", times=2)
    assert writer.result == SWEETENED
    assert writer.write.result.has_focus_within


async def test_words_are_sorted_searched_and_walked(writer):
    await writer.press("f4")
    assert "sweet bad adj 4.00 0.25" in writer.reads("#words")
    await writer.press("s")
    assert "sweet↓ good adj 0.25 4.00" in writer.reads("#words")
    await writer.press("slash")
    await writer.type("ba")
    await writer.press("enter", "enter")
    assert "antonym good near, sour" in writer.reads("#edges")
    await writer.press("enter")
    assert "Edges · bad › good" in writer.screen
    await writer.press("backspace")
    assert "Edges · bad ─" in writer.screen


async def test_a_search_finds_any_words_replacements_and_opens_their_pairs(writer):
    await writer.press("f4", "slash")
    await writer.type("A Bad!")
    await writer.press("enter")
    assert "a bad a good 2 pairs sweet" in writer.reads("#substitutions")
    assert "sour · a bad room and a dirty bed" in writer.reads("#uses")
    await writer.press("enter")
    assert "a bad → a good 2 pairs" in writer.reads("#box")
    assert "→ the polite driver had a good day" in writer.screen


async def test_a_sentences_substitutions_open_their_pairs(writer):
    await writer.press("f8")
    assert "no substitution for this sentence" in writer.screen
    await writer.paste("My dirty sock.")
    await writer.press("f8")
    assert "dirty → clean 2 pairs" in writer.reads("#box")
    assert "→ the clean towels smelled lovely" in writer.screen


async def test_a_graph_is_built_from_a_file_and_removed(writer, workspace):
    await writer.press("f4", "b")
    await writer.type("moods")
    await writer.press("tab")
    await writer.type("moods.csv")
    await writer.press("enter")
    assert "There is no file moods.csv" in writer.screen
    Path("moods.csv").write_text("cross,glad\n" + "".join(f"{a},{b}\n" for a, b in PAIRS))
    await writer.press("b", "enter")  # the form is as it was left
    assert "cross ↔ glad" in writer.screen
    assert writer.app.session.preferences.style == "glad"
    await writer.press("delete", "left", "enter")
    assert [graph.name for graph in workspace.graphs()] == ["reviews"]
    assert writer.app.session.preferences.style == "sweet"


async def test_runs_show_their_scores_and_outputs(writer, workspace):
    await writer.press("f5")
    assert "No runs yet." in writer.screen
    lines = [f"line {n}" for n in range(1, 61)]
    add_run(workspace.database, "[mine]", lines, {"rbleu": 70}, sources=lines)
    await writer.press("f5")
    assert "[mine] diner sweet 60 70.0" in writer.reads("#run-list")
    assert "rbleu 70.0 68.0–73.0" in writer.reads("#run-scores")
    await writer.press("n")
    assert writer.reads("#run-outputs").startswith("51. line 51")


async def test_history_is_searched_and_restored_as_it_was_left(writer):
    await writer.rewrite()
    await writer.press("r", "ctrl+n", "right", "enter")
    await writer.rewrite("A slow bus.")
    await writer.press("f6", "slash")
    assert "2 rewrites" in writer.screen
    await writer.type("sam")
    await writer.press("enter", "right", "enter")
    assert (writer.source, writer.result) == (EMAIL, SWEETENED.replace("good", "bad"))


async def test_history_stays_out_of_exports_and_can_be_cleared_and_turned_off(writer, workspace):
    await writer.rewrite("Zanzibar was bad.")
    assert len(history.search(workspace.database, "zanzibar")) == 1
    workspace.export_graph("reviews", "shared.db")
    assert b"Zanzibar" not in Path("shared.db").read_bytes()
    await writer.press("f6", "X", "left", "enter", "h", "f2", "ctrl+r")
    assert writer.result == "Zanzibar was good."
    assert history.search(workspace.database) == []
