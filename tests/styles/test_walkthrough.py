"""The team's walk-through, run from the page, with a scripted model for its first two commands."""

import re
import shlex
from pathlib import Path

from click.testing import CliRunner

from skgtool.cli import cli
from tests.models import Scripted
from tests.styles.test_like import handbook, plainly  # noqa: F401

PAGE = Path(__file__).parents[2] / "docs/walkthroughs.md"


def test_a_team_gets_from_its_writing_to_a_check(handbook, verdicts, monkeypatch):  # noqa: F811
    section = PAGE.read_text("utf-8").split("## A team")[1].split("\n## ")[0]
    blocks = re.findall(r"```(\w+)\n(.*?)```", section, re.S)
    monkeypatch.chdir(handbook.parent)
    monkeypatch.setenv("SKGTOOL_DB", "desk.db")
    monkeypatch.setattr("skgtool.strategies.base.load_backend", lambda *_: Scripted(plainly))
    Path("terms.csv").write_text(dict(blocks)["csv"])
    Path("docs").mkdir()
    Path("docs/new-page.md").write_text(
        "# Themes\n\nSimply log in to the portal and pick a color.\n"
    )
    results = []
    for line in "".join(text for kind, text in blocks if kind == "sh").splitlines():
        if line.startswith("export SKGTOOL_DB"):
            monkeypatch.setenv("SKGTOOL_DB", "ci.db")
            monkeypatch.setattr("skgtool.strategies.base.load_backend", None)
        elif line.startswith("skgtool "):
            arguments = shlex.split(line)[1:]
            results.append(
                CliRunner().invoke(cli, arguments, standalone_mode=False, catch_exceptions=False)
            )
    assert "[-log-]{+sign+}" in results[1].stdout and "Contact the desk." in Path(
        "acme.toml"
    ).read_text("utf-8")
    assert (results[-1].return_value, results[-1].stdout) == (3, dict(blocks)["text"])
