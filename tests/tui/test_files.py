"""Opening, saving and quitting."""

from pathlib import Path

import docx
import pytest

from skgtool import read_document
from skgtool.tui.write.text_file import TextFile
from tests.tui.writer import EMAIL, SWEETENED, Stalling, writing

pytestmark = pytest.mark.anyio


async def answer(writer, text):
    await writer.type(text)
    await writer.press("enter")


async def test_a_markdown_file_keeps_its_code_its_line_ends_and_its_mark(writer):
    original = "\ufeffThe food was bad.\r\n\r\n```\r\nbad = 1\r\n```\r\n".encode()
    Path("note.md").write_bytes(original)
    await writer.press("ctrl+o")
    await answer(writer, "no")
    await writer.press("ctrl+r", "ctrl+s", "enter")
    assert Path("note.sweet.md").read_bytes() == original.replace(b"was bad", b"was good")
    assert Path("note.md").read_bytes() == original


@pytest.mark.parametrize("keys", [["ctrl+q"], ["ctrl+n"], ["ctrl+o", "o", "enter"]])
async def test_unsaved_work_is_asked_about(writer, keys):
    Path("other.txt").write_text("Another text.")
    await writer.paste(EMAIL)
    await writer.press(*keys)
    assert "The source is not saved." in writer.screen
    await writer.press("escape")
    assert writer.app.is_running
    assert writer.source == EMAIL


async def test_quitting_can_save_first(writer):
    await writer.rewrite()
    await writer.press("ctrl+q", "enter")
    await writer.pilot.press("enter")
    await writer.until(lambda: writer.app.return_code == 0)
    assert Path("untitled.sweet.txt").read_text() == SWEETENED


async def test_a_file_that_changed_on_disk_is_not_replaced_unasked(workspace, db):
    path = Path("mail.txt")
    path.write_text("Mine.")
    async with writing(db, file=TextFile.read(path)) as writer:
        await writer.type("All ")
        path.write_text("Theirs.")
        await writer.press("ctrl+s")
        assert "changed by another program" in writer.screen
        await writer.press("enter")
        assert path.read_text() == "Theirs."
        await writer.press("ctrl+s", "left", "enter")
        await writer.until(lambda: "Saved the source" in writer.screen)
        assert path.read_text() == "All Mine."


async def test_a_save_that_fails_does_not_quit(writer):
    await writer.paste(EMAIL)
    await writer.press("ctrl+q", "enter")
    await answer(writer, "absent/mail.txt")
    await writer.until(lambda: "was not saved" in writer.screen)
    assert writer.app.is_running
    assert writer.source == EMAIL


async def test_a_rewrite_that_is_still_running_is_not_saved(workspace, db):
    async with writing(db, backend=Stalling()) as writer:
        await writer.paste(EMAIL)
        await writer.pilot.press("ctrl+r")
        await writer.until(lambda: "Dearest" in writer.screen)
        await writer.pilot.press("ctrl+s")
        await writer.until(lambda: "still running" in writer.screen)
        assert "untitled" not in writer.screen
        await writer.press("escape")


async def test_the_database_cannot_be_saved_over(writer, db):
    await writer.paste(EMAIL)
    await writer.press("ctrl+s")
    await answer(writer, str(db))
    await writer.until(lambda: "database." in writer.screen)
    assert db.read_bytes().startswith(b"SQLite")


async def test_a_page_keeps_its_markup(workspace, db):
    page = '<p class="bad">The <b>food</b> was bad.</p><script>bad()</script>'
    Path("a.html").write_text(page)
    async with writing(db, file=TextFile.read(Path("a.html"))) as writer:
        await writer.press("ctrl+r", "ctrl+s", "enter")
        await writer.until(lambda: "Saved the result" in writer.screen)
    assert Path("a.sweet.html").read_text() == page.replace("was bad", "was good")


async def test_a_word_file_is_saved_with_tracked_changes(workspace, db):
    file = docx.Document()
    file.add_paragraph("The food was bad.")
    file.save("a.docx")
    async with writing(db, file=TextFile.read(Path("a.docx"))) as writer:
        await writer.type("No ")
        assert writer.source == "The food was bad."
        await writer.press("ctrl+r", "ctrl+s", "enter")
        await writer.until(lambda: "Saved the result" in writer.screen)
    assert read_document("a.sweet.docx").text == "The food was good."
    assert docx.Document("a.sweet.docx").element.xpath("//w:delText/text()") == ["bad"]
