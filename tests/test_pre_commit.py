"""The hooks, installed and run by pre-commit itself. Only the dependencies are borrowed."""

import os
import shutil
import site
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOUR, SWEET = "The bad waiter was rude.\n", "The good waiter was polite.\n"
CONFIG = """\
repos:
  - repo: {repo}
    rev: v1
    hooks:
      - id: skgtool
      - id: skgtool-commit-message
        args: [--style, sour]
"""
pytestmark = pytest.mark.slow


@pytest.fixture
def run(workspace, db, tmp_path):
    # A git hook that runs the tests sets GIT_DIR, which would lead git back to the checkout.
    environment = {k: v for k, v in os.environ.items() if not k.startswith("GIT_")} | {
        "GIT_CONFIG_GLOBAL": str(tmp_path / "gitconfig"),
        "PRE_COMMIT_HOME": str(tmp_path / "pre-commit"),
        "SKGTOOL_DB": str(db),
        "PYTHONPATH": os.pathsep.join(site.getsitepackages()),
        "PIP_NO_DEPS": "1",
        "PIP_NO_INDEX": "1",
        "PIP_IGNORE_INSTALLED": "1",
        "PIP_NO_BUILD_ISOLATION": "0",  # pip reads this one the other way round
        "VIRTUALENV_NO_PERIODIC_UPDATE": "1",
    }
    (tmp_path / "gitconfig").write_text("[user]\nname = Test\nemail = test@example.org\n")

    def run(folder, *command, status=0):
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


def test_the_hooks_stop_a_commit_that_is_out_of_style(run, tmp_path):
    source, project = tmp_path / "source", tmp_path / "project"
    for name in ("skgtool", "tui"):
        skipped = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / name, source / name, symlinks=True, ignore=skipped)
    for name in ("pyproject.toml", "README.md", "schema.sql", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, source)
    for step in (["init"], ["add", "."], ["commit", "-m", "All"], ["tag", "v1"]):
        run(source, "git", *step)

    project.mkdir()
    files = {
        ".pre-commit-config.yaml": CONFIG.format(repo=source),
        "skgtool.toml": 'style = "sweet"\nexclude = ["old.md"]\n',
        "new page.md": f"{SWEET}\n{SOUR}",
        **dict.fromkeys(["old.md", "code.py", "requirements.txt", "LICENSE.txt"], SOUR),
    }
    for name, text in files.items():
        (project / name).write_text(text)
    run(project, "git", "init")
    run(project, sys.executable, "-m", "pre_commit", "install", "-tpre-commit", "-tcommit-msg")

    def commit(message, status):
        run(project, "git", "add", ".")
        printed = run(project, "git", "commit", "-m", message, status=status)
        return [line.split(":")[:2] for line in printed.splitlines() if ": sour " in line]

    assert commit(SWEET, 1) == [["new page.md", "3"]]
    (project / "new page.md").write_text(SWEET)
    assert commit(SOUR, 1) == [[".git/COMMIT_EDITMSG", "1"]]
    assert commit(SWEET, 0) == []
