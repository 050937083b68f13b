"""Choices, the palette and help."""

import pytest

from skgtool.tui.commands import COMMANDS
from skgtool.tui.preferences import Preferences, load_preferences, preferences_path
from tests.tui.writer import choices, sweetener


async def from_palette(writer, title):
    await writer.press("ctrl+p")
    await writer.type(title)
    await writer.until(lambda: writer.reads("CommandList").startswith(title))
    await writer.press("enter")


@pytest.mark.anyio
async def test_choices_are_remembered(writer):
    await writer.press("ctrl+g", "down", "enter")
    await from_palette(writer, "Light or dark")
    assert load_preferences() == choices(strategy="contrastive", theme="skgtool-light")


@pytest.mark.parametrize("text", ["", "[1]", '{"strategy": "gone"}', '{"shots": 99}', '{"why": 3}'])
def test_damaged_preferences_give_the_defaults(text):
    preferences_path().parent.mkdir()
    preferences_path().write_text(text)
    assert load_preferences() == Preferences()


@pytest.mark.anyio
async def test_a_model_is_chosen_only_once_it_loads_and_shows_its_device(writer, monkeypatch):
    def load(name, options, monitor):
        if name != "mine":
            raise FileNotFoundError(2, "No such model", name)
        return sweetener()

    monkeypatch.setattr(writer.app.session, "_backend", None)
    monkeypatch.setattr("skgtool.backends.huggingface.load", load)
    monkeypatch.setattr("skgtool.backends._loaded", {})
    for name, shown in (("mien", "mien: No such model."), ("mine", "mine on cpu")):
        assert load_preferences().model is None
        await writer.press("ctrl+l")
        await writer.type(name)
        await writer.press("enter")
        assert shown in writer.screen
    assert load_preferences().model == "mine"


@pytest.mark.anyio
async def test_every_command_runs_from_the_palette_on_an_empty_app(writer):
    app = writer.app
    offered = {command.title: command for command in app.get_system_commands(app.main)}
    for command in COMMANDS:
        owner = app.main.query_one(f"#{command.target}") if command.target else app.main
        owner = app if command.action.startswith("app.") else owner
        assert hasattr(owner, "action_" + command.action.removeprefix("app.").partition("(")[0])
        offered[command.title].callback()
        await writer.settle()
        if app.screen is not app.main:
            await writer.press("escape")
        assert "That did not work" not in writer.screen, command.title


@pytest.mark.anyio
async def test_each_view_has_help_with_its_keys(writer):
    keys = {"f2": "r Reject", "f3": "Tick", "f4": "b Build", "f5": "n Next", "f6": "h History"}
    for key, expected in keys.items():
        await writer.press(key, "f1")
        assert expected in writer.reads("#box")
        await writer.press("escape")
