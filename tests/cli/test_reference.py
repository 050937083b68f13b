import re
import runpy
import shlex
from pathlib import Path

import click
import pytest

import skgtool
from skgtool.cli import cli

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_command_reference_is_current():
    script = runpy.run_path(str(ROOT / "docs/commands.py"))
    assert script["PAGE"].read_text("utf-8") == script["page"](), "Run: python docs/commands.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manual_uses_only_commands_and_options_that_exist(page):
    root = click.Context(cli, **cli.context_settings)
    shown = re.findall(
        r"(?:^|^\$ |\| |`)skgtool ([a-z]+) ([^`|#\n]*)", page.read_text("utf-8"), re.M
    )
    for name, rest in shown:
        command = cli.get_command(root, name)
        if isinstance(command, click.Group) and rest.strip():
            command = command.commands[rest.split()[0]]
        if command and rest.count('"') % 2 == 0:
            known = {o for p in command.get_params(root) for o in (*p.opts, *p.secondary_opts)}
            words = shlex.split(rest.rstrip("\\"), posix=False)
            used = {found[1] for word in words if (found := re.match(r"\[?(--[\w-]+)", word))}
            assert used <= known, f"skgtool {name} {rest}"


def test_the_api_page_names_all_that_is_public():
    page = (ROOT / "docs/api.md").read_text("utf-8")
    methods = [name for name in vars(skgtool.Workspace) if not name.startswith("_")]
    assert [name for name in skgtool.__all__ + methods if f"`{name}" not in page] == []


def test_the_api_pages_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text("utf-8"), re.S)
    names = {}
    exec("\n".join(blocks), names)
    assert "good" in names["result"].output
