"""How the screens look. After a change that is meant, run pytest with --snapshot-update."""

import pytest

from skgtool.tui.app import SkgApp
from tests.tui.writer import LARGE, SMALL, Writer, choices, sweetener


def app_on(db, **changes):
    app = SkgApp(db, preferences=choices(**changes), backend=sweetener())
    app.animation_level = "none"
    return app


async def ready(pilot):
    writer = Writer(pilot)
    await writer.until(lambda: writer.write.editor.has_focus)
    await writer.settle()
    return writer


@pytest.mark.parametrize("look", ["dark", "light", "no-colour"])
def test_a_review_in_a_small_window(snap_compare, workspace, db, monkeypatch, look):
    if look == "no-colour":
        monkeypatch.setenv("NO_COLOR", "1")

    async def review(pilot):
        writer = await ready(pilot)
        await writer.rewrite()
        await writer.press("a", "r")
        assert "✗" in writer.screen

    app = app_on(db, why=False, theme="skgtool-light" if look == "light" else "skgtool-dark")
    assert snap_compare(app, terminal_size=SMALL, run_before=review)


def test_a_graph_in_a_large_window(snap_compare, workspace, db):
    async def explore(pilot):
        writer = await ready(pilot)
        await writer.press("f4")
        assert "antonym" in writer.screen

    assert snap_compare(app_on(db), terminal_size=LARGE, run_before=explore)
