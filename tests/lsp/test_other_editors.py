"""The published set-ups for Helix and Emacs, each in the real editor."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from tests.lsp.conftest import EDITORS
from tests.scripted_server import PATIENCE

pytestmark = [pytest.mark.editor, pytest.mark.usefixtures("without_a_model")]
TEXT = "We 🙂 hate this awful, dirty place. The food 🍕 was bad.\n\nThe day was bad.\n"
RESULT = "We 🙂 love this lovely, clean place. The food 🍕 was good.\n\nThe day was bad.\n"

_ELISP = """
(progn
  (require 'eglot)
  (defun wait (done)
    (with-timeout (%d (kill-emacs 1)) (while (not (funcall done)) (sleep-for 0.1))))
  (find-file "note.txt")
  (apply #'eglot--connect (eglot--guess-contact))
  (wait #'eglot-managed-p)
  (eglot-execute (eglot-current-server) (car (eglot-code-actions 1 3)))
  (wait #'buffer-modified-p)
  (save-buffer))
"""


def needs(*programs):
    missing = [each for each in programs if not shutil.which(each)]
    return pytest.mark.skipif(bool(missing), reason=f"{', '.join(missing)} is not on PATH")


@needs("emacs")
def test_emacs():
    Path("note.txt").write_bytes(TEXT.encode())
    command = ["emacs", "-Q", "--batch", "-l", EDITORS / "emacs/skgtool.el"]
    done = subprocess.run([*command, "--eval", _ELISP % PATIENCE], stdin=subprocess.DEVNULL)
    assert (done.returncode, Path("note.txt").read_text("utf-8")) == (0, RESULT)


@needs("hx", "tmux")
@pytest.mark.parametrize("name", ["note.md", "note.txt"])
def test_helix(name, tmp_path):
    def tmux(*arguments):
        command = ["tmux", "-u", "-S", "socket", "-f", os.devnull, *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout

    def press(keys, until):
        deadline = time.monotonic() + PATIENCE
        tmux("send-keys", *keys)
        while until not in (screen := tmux("capture-pane", "-p")):
            assert time.monotonic() < deadline, screen
            time.sleep(0.1)

    Path(name).write_bytes(TEXT.encode())
    Path("skgtool.toml").write_text('style = "sweet"')
    shutil.copytree(EDITORS / "helix", Path(os.environ["XDG_CONFIG_HOME"], "helix"))
    tmux("new-session", "-d", "-c", Path.cwd(), shutil.which("hx"), name)
    try:
        press([], until="●")  # a hint, so the server has started
        press(["Space", "a"], until="Rewrite as sweet")
        press(["Enter"], until="was good")
        press([":w", "Enter"], until="written")
        assert Path(name).read_text("utf-8") == RESULT
        press(["u"], until="dirty place. The food 🍕 was bad")
    finally:
        tmux("kill-server")
