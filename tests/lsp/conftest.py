import os
import shutil
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from tests.lsp.neovim import Neovim
from tests.scripted_server import scripted_server

EDITORS = Path(__file__).parents[2] / "editors"


@pytest.fixture
def model():
    with scripted_server() as served:
        yield served


@pytest.fixture
def project(workspace, db, tmp_path, monkeypatch):
    """The current folder, with this Python's skgtool on PATH and no editor's settings."""
    folder = tmp_path / "my prøject"
    (folder / ".git").mkdir(parents=True)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("SKGTOOL_DB", str(db))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    for kind in ("CONFIG", "DATA", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / kind.lower()))
    return folder


@pytest.fixture
def neovim(project):
    """Opens a file in a real Neovim with the published set-up, and waits for the server."""
    if not shutil.which("nvim"):
        pytest.skip("nvim is not on PATH")
    with ExitStack() as stack:

        def start(name, text, options, encoding="utf-16"):
            Path(name).write_bytes(text.encode())
            editor = Neovim(EDITORS / "neovim/skgtool.lua")
            stack.enter_context(suppress(EOFError, OSError))
            stack.callback(editor.quit)
            editor.open(name, options, encoding)
            return editor

        yield start


@pytest.fixture
def without_a_model(project, tmp_path, monkeypatch):
    """The `skgtool` on PATH adds `--strategy edit`, so that a set-up can be used as it is."""
    script = tmp_path / "bin/skgtool"
    script.parent.mkdir()
    script.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m skgtool "$@" --strategy edit\n')
    script.chmod(0o755)
    monkeypatch.setenv("PATH", str(script.parent), prepend=os.pathsep)
