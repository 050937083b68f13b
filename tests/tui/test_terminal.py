"""The real command, in a real terminal."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from skgtool.tui.preferences import Preferences, save_preferences
from tests.models import CAUSAL
from tests.tui.writer import EMAIL

_PATIENCE = 300  # seconds; it may include a model's download

# Runs the command line, and lists the modules that it had imported at its first frame and its end.
_WATCHED = """
import atexit, pathlib, sys
from skgtool.cli import main
from skgtool.tui.app import SkgApp

def note(name):
    pathlib.Path(name).write_text(" ".join(sys.modules))

SkgApp.on_ready = lambda app: note("first-frame")
atexit.register(note, "end")
main()
"""


class Terminal:
    """A tmux server of the test's own, 80 by 24."""

    def __init__(self, socket, environment):
        self._tmux = ["tmux", "-u", "-f", os.devnull, "-S", socket]
        self._environment = environment

    def tmux(self, *arguments, check=True):
        done = subprocess.run(
            [*self._tmux, *arguments], env=self._environment, capture_output=True, check=check
        )
        return done.stdout.decode()

    def start(self, *arguments):
        then_wait = ["sh", "-c", '"$@"; echo "exit status $?"; read _', "sh"]
        self.tmux("new-session", "-d", "-x80", "-y24", *then_wait, sys.executable, *arguments)

    def press(self, key, *, until):
        self.tmux("send-keys", key)
        return self.shows(until)

    def paste(self, text):
        self.tmux("set-buffer", text)
        self.tmux("paste-buffer", "-p")

    def shows(self, text):
        deadline = time.monotonic() + _PATIENCE
        while text not in (screen := self.tmux("capture-pane", "-p")):
            assert time.monotonic() < deadline, screen
            assert "exit status" not in screen and "That did not work" not in screen, screen
            time.sleep(0.1)
        return screen


@pytest.fixture
def terminal(workspace, db, tmp_path):
    if not shutil.which("tmux"):
        pytest.skip("tmux is not installed")
    own = {"SKGTOOL_DB": str(db), "SKGTOOL_DATA": str(tmp_path / "data"), "LC_ALL": "C.UTF-8"}
    with tempfile.TemporaryDirectory() as folder:  # a socket's path has to be short
        terminal = Terminal(f"{folder}/tmux", {**os.environ, **own})
        yield terminal
        terminal.tmux("kill-server", check=False)


@pytest.mark.model
def test_an_email_is_rewritten_by_a_real_model_reviewed_and_saved(terminal):
    save_preferences(Preferences(shots=2))
    terminal.start("-m", "skgtool", "tui", "--to=sweet", "--strategy=skg", f"--model={CAUSAL}")
    terminal.shows("Type or paste")
    terminal.paste("The soup was bad.\n\nWe hate the dirty towels.")
    terminal.shows("9 words")
    assert "SmolLM2-135M-Instruct on " in terminal.press("C-r", until="Changed 2 of 2")
    terminal.shows("“bad” is sour")
    terminal.press("r", until="✗ The soup was bad.")
    terminal.press("C-s", until="untitled.sweet.txt")
    terminal.press("Enter", until="Saved the result")
    terminal.press("C-q", until="exit status 0")
    rejected, taken = Path("untitled.sweet.txt").read_text().split("\n\n")
    assert rejected == "The soup was bad."
    assert "towel" in taken and "dirty" not in taken


def test_the_first_frame_comes_before_torch(terminal):
    terminal.start("-c", _WATCHED)
    terminal.shows("To formal")
    terminal.press("C-t", until="From sour")
    terminal.press("sweet", until="sweet")
    terminal.press("Enter", until="To sweet")
    terminal.paste(EMAIL.strip())
    terminal.press("F7", until="Markers")
    terminal.press("C-q", until="Unsaved work")
    terminal.tmux("send-keys", "Right")
    terminal.press("Enter", until="exit status 0")
    first, last = (set(Path(name).read_text().split()) for name in ("first-frame", "end"))
    assert "textual" in first
    assert not first & {"torch", "transformers", "nltk", "datasette"}
    assert {"nltk", "torch"} <= last  # the underlines are the score's


def test_a_file_is_opened_and_the_last_choices_return(terminal):
    Path("mail.txt").write_text(EMAIL)
    for arguments in (["tui", "mail.txt", "--to=sour", "--strategy=copy"], []):
        terminal.start("-m", "skgtool", *arguments)
        screen = terminal.shows("Dear Sam," if arguments else "Type or paste")
        assert "To sour ▾  by copy" in screen
        terminal.press("C-q", until="exit status 0")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([], "needs a terminal"),
        (["tui", "--to", "formel"], "Did you mean 'formal'?"),
        (["tui", "absent.txt"], "There is no file absent.txt"),
    ],
)
def test_a_mistake_is_one_line_before_the_app_starts(skgtool, arguments, said):
    assert said in skgtool(*arguments, status=1).stderr
