"""`rewrite --clipboard`, on a real X server of the test's own."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.scripted_server import scripted_server

SWEETEN = ("rewrite", "--clipboard", "--to", "sweet")
EDIT = (*SWEETEN, "--strategy", "edit")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it would use your own clipboard")
XCLIP = ["xclip", "-selection", "clipboard"]


@pytest.fixture(autouse=True)
def no_desktop(workspace, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def x_server(monkeypatch):
    if not (shutil.which("Xvfb") and shutil.which("xclip")):
        pytest.skip("Xvfb or xclip is not on PATH")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        yield
        server.terminate()


def copy(data):
    subprocess.run(XCLIP, input=data, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def pasted():
    return subprocess.run([*XCLIP, "-o"], capture_output=True).stdout


def test_what_was_copied_is_replaced(skgtool, x_server):
    text = "> The bed was bad.\r\n\r\nThe café 🍕 was bad."
    result = "> The bed was bad.\r\n\r\nThe café 🍕 was good."
    copy(text.encode())
    skgtool(*EDIT, "--check", status=3)
    assert pasted() == text.encode()
    # With `env` the output is a pipe, which nothing may hold open.
    assert skgtool(*EDIT, env={}).stdout == f"{result}\n"
    assert pasted() == result.encode()


def test_what_is_no_text_stays(skgtool, x_server):
    assert "holds no text" in skgtool(*EDIT, status=1).stderr
    copy(picture := b"\x89PNG\r\n")
    assert "holds no text" in skgtool(*EDIT, status=1).stderr
    assert pasted() == picture


def test_what_was_copied_meanwhile_stays(skgtool, x_server):
    copy(b"The slow bus was bad.")
    with scripted_server() as model, ThreadPoolExecutor() as pool:
        done = pool.submit(skgtool, *SWEETEN, *model.options, status=1)
        model.wait_until_held()
        copy(b"a password")
        model.gate.set()
        assert done.result().stdout == "The slow bus was good.\n"
    assert "meanwhile" in done.result().stderr
    assert pasted() == b"a password"


@pytest.mark.parametrize("other", [["words"], ["--file", "a.txt"], ["--output", "a.txt"]])
def test_it_takes_no_other_source_or_target(skgtool, other):
    assert "--clipboard takes no" in skgtool(*EDIT, *other, status=2).stderr


def test_with_no_desktop_it_says_what_is_needed(skgtool):
    assert "xclip" in skgtool(*EDIT, status=1).stderr
