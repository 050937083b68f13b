import pytest

from skgtool import Style, Term
from skgtool.tui.widgets.prose_area import ProseArea
from tests.tui.writer import SMALL, writing

pytestmark = pytest.mark.anyio


async def test_a_style_is_made_from_its_text_and_a_mistake_loses_nothing(workspace, db):
    text = 'name = "inn"\nextends = "{}"\nglossary = [{{ avoid = "bed", use = "berth" }}]'
    async with writing(db, size=SMALL, strategy="edit") as writer:
        await writer.app.main.action_run("choices", "edit_style")
        await writer.settle()
        assert 'name = "sweet"' in writer.screen and "Store" in writer.screen
        area = writer.app.screen.query_one(ProseArea)
        area.text = text.format("swete")
        await writer.press("ctrl+s")
        assert "no such style" in writer.reads("#remark") and "berth" in writer.screen
        area.text = text.format("sweet")
        await writer.press("ctrl+s")
        await writer.rewrite("The bed was dirty.")
        assert writer.result == "The berth was clean."
    assert workspace.own_styles() == [
        Style("inn", extends="sweet", glossary=(Term("bed", "berth"),))
    ]
