"""The language server under a real Neovim."""

from pathlib import Path

import pytest

from skgtool import Style, Term
from skgtool.resident import record

EDIT = ["--strategy", "edit"]
SWEETEN = "Rewrite as sweet"
CHANGED = "vim.bo.modified"
MARKS = "vim.diagnostic.get(0)"


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("utf-32", "\n")]
)
def test_a_selected_paragraph_after_emoji_is_replaced_in_one_undo_step(neovim, encoding, newline):
    text = (
        "# 🎉 A bad\u2028day\n\n"
        "Café 👩‍👩‍👧 𝒳 is bad. The food 🍕 was bad. We hate the\n"
        "slow service. The bed 🛏 was dirty.\n\n"
        "The day was bad.\n"
    ).replace("\n", newline)
    editor = neovim("note.md", text, EDIT, encoding)
    assert editor.value("vim.lsp.get_clients()[1].offset_encoding") == encoding
    menu = editor.pick("/The food<CR>v/service<CR>", SWEETEN)
    assert menu[:3] == [SWEETEN, "Rewrite as sour", "Rewrite as formal"]
    editor.until(CHANGED)
    assert editor.saved() == (
        text.replace("🍕 was bad", "🍕 was good").replace("hate", "love").replace("slow", "fast")
    )
    editor.keys("<Esc>u")
    assert editor.saved() == text


def test_hints_and_a_hover_follow_the_projects_settings(neovim):
    Path("skgtool.toml").write_text('style = "formal"\n')
    casual = "idk lol, gonna be late."
    text = f"I am well 🙂. {casual}\n\n`{casual}`\n\n<!-- skgtool off -->\n\n{casual}\n"
    editor = neovim("note.md", text, [])
    (hint,) = editor.until(MARKS)
    assert text.encode()[hint["col"] : hint["end_col"]].decode() == casual
    assert (hint["lnum"], hint["severity"]) == (0, 4)
    assert hint["message"].startswith("Reads as informal, not formal:")
    assert "idk" in hint["message"]
    assert editor.pick("/gonna<CR>", None)[0] == "Rewrite as formal"
    editor.keys("K")
    window = editor.until("vim.b.lsp_floating_preview")
    shown = "\n".join(editor.value(f"vim.fn.getbufline(vim.fn.winbufnr({window}), 1, '$')"))
    assert "idk → " in shown and " pairs)" in shown and "” → “" in shown
    editor.keys("ggdd")
    editor.until(f"#{MARKS} == 0")


def test_typing_meanwhile_moves_the_edits_or_drops_them(neovim, model):
    text = "The slow bus was bad.\n\nThe food was bad.\n\nThe bed was bad.\n"
    editor = neovim("note.txt", text, model.options)
    editor.pick("ggVG", SWEETEN)
    model.wait_until_held()
    editor.keys("<Esc>ggOHello 🙂<CR><Esc>/food<CR>ithin <Esc>")
    model.gate.set()
    (message,) = editor.until("messages")
    assert "changed meanwhile" in message
    assert editor.saved() == (
        "Hello 🙂\n\nThe slow bus was good.\n\nThe thin food was bad.\n\nThe bed was good.\n"
    )


def test_progress_shows_and_a_rewrite_can_be_cancelled_both_ways(neovim, model):
    editor = neovim("note.md", "The slow bus was bad.\n\nThe bed was bad.\n", model.options)
    editor.pick("gg", SWEETEN)
    model.wait_until_held()
    begun = editor.value("progress[1]")
    assert (begun["value"]["title"], begun["value"]["cancellable"]) == ("Rewriting as sweet", True)
    cancel = "vim.lsp.get_clients()[1]:notify('window/workDoneProgress/cancel', { token = ... })"
    editor.lua(cancel, begun["token"])
    editor.finish()
    editor.pick("gg", SWEETEN)
    model.wait_until_held()
    editor.pick("gg", "Stop rewriting")
    editor.finish(2)
    model.gate.set()
    assert "Stop rewriting" not in editor.pick("G", SWEETEN)
    editor.until(CHANGED)
    assert editor.saved() == "The slow bus was bad.\n\nThe bed was good.\n"
    assert 50 < editor.value("progress")[-2]["value"]["percentage"] < 100
    assert not editor.value("messages")


def test_warnings_and_errors_reach_the_user(neovim, model):
    editor = neovim("note.md", "The bed was bad. The `x` was bad.\n", model.options)
    editor.pick("gg", SWEETEN)
    (warning,) = editor.until(MARKS)
    assert (warning["col"], warning["severity"]) == (len("The bed was good. "), 2)
    assert warning["message"].startswith("Left as it was")
    assert editor.value("messages") == [f"“The `x` was bad.”: {warning['message']}"]
    Path("skgtool.toml").write_text("stile = 3")
    editor.saved()
    assert "no setting 'stile'" in editor.until("messages[2]")


def test_the_editor_shares_the_resident_process_which_outlives_it(
    neovim, model, tmp_path, monkeypatch, request
):
    monkeypatch.delenv("SKGTOOL_RESIDENT")
    monkeypatch.setenv("SKGTOOL_CACHE", str(tmp_path / "cache"))
    request.addfinalizer(record.stop)
    editor = neovim("note.md", "The bed was bad.\n", model.options)
    assert record.running() is None
    editor.pick("gg", SWEETEN)
    editor.until(CHANGED)
    assert editor.saved() == "The bed was good.\n"
    editor.lua("vim.lsp.get_clients()[1]:stop()")
    editor.until("#vim.lsp.get_clients() == 0")
    assert record.running()


def test_stored_styles_are_offered_and_rewrite_as_the_command_does(neovim, workspace, skgtool):
    pairs = (("The room was awful.", "The room was lovely."),)
    workspace.save_style(Style("brochure", pairs=pairs))
    workspace.save_style(Style("house", extends="sweet", glossary=(Term("room", "suite"),)))
    workspace.save_style(Style("terms", glossary=(Term("bed", "berth"),)))
    skgtool("learn", "The day was bad.", "What a day!", "--to", "house")
    Path("terms.csv").write_text("avoid,use\nfood,cuisine\n")
    options = [*EDIT, "--glossary", "terms.csv"]
    text = "The day was bad. The room was bad. The food was bad. The bed is here.\n"
    editor = neovim("note.md", text, options)
    for style, wanted in {
        "house": "What a day! The suite was good. The cuisine was good. The bed is here.\n",
        "terms": text.replace("food", "cuisine").replace("bed", "berth"),
    }.items():
        menu = editor.pick("gg", f"Rewrite as {style}")
        editor.until(CHANGED)
        assert editor.saved() == wanted
        assert skgtool("rewrite", "--to", style, *options, stdin=text).stdout == wanted
        editor.keys("<Esc>u")
        assert editor.saved() == text
    styles = [title.removeprefix("Rewrite as ") for title in menu]
    assert styles[:6] == ["brochure", "house", "terms", "sweet", "sour", "formal"]


def test_a_style_with_no_graph_gives_hints_for_its_terms(neovim, workspace):
    workspace.save_style(Style("terms", glossary=(Term("bed", "berth"),)))
    Path("skgtool.toml").write_text('style = "terms"\n')
    Path("terms.csv").write_text("avoid,use\nfood,cuisine\n")
    text = "The bed is here.\n\nThe `bed` is code.\n\nThe food is here.\n"
    editor = neovim("note.md", text, ["--glossary", "terms.csv"])
    bed, food = editor.until(MARKS)
    assert (bed["lnum"], food["lnum"]) == (0, 4)
    assert "berth" in bed["message"] and "cuisine" in food["message"]
    assert not editor.value("messages")
