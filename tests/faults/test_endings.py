"""Troubles outside the program end with one line at most, and no traceback."""

import ctypes
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.forking import run_forked

SKGTOOL = [sys.executable, "-m", "skgtool"]
EDIT = ["rewrite", "--strategy", "edit"]
pytestmark = pytest.mark.usefixtures("workspace")


def start(*arguments, **options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*SKGTOOL, *map(str, arguments)], text=True, **pipes | options)


def obey_permissions():
    """Root ignores them, unless it gives up the capability CAP_DAC_OVERRIDE."""
    if os.geteuid() == 0:
        libc, version_3, dac_override = ctypes.CDLL(None), 0x20080522, 1 << 1
        header, sets = (ctypes.c_uint32 * 2)(version_3), (ctypes.c_uint32 * 6)()
        assert libc.capget(header, sets) == 0
        sets[:] = [each & ~dac_override for each in sets]
        assert libc.capset(header, sets) == 0


def as_a_user(*arguments, **variables):
    done = run_forked(list(map(str, arguments)), os.environ | variables, prepare=obey_permissions)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


@pytest.mark.parametrize(
    "command",
    [
        ["graphs"],
        pytest.param(["score", "It was bad.", "--style=sour"], marks=pytest.mark.model),
        [*EDIT, "bad", "--to=sweet"],
    ],
)
def test_a_closed_pipe_ends_quietly(db, command):
    start(*command, "--db", db).communicate()  # a slow first run would print its progress
    reader, writer = os.pipe()
    os.close(reader)
    process = start(*command, "--db", db, stdout=writer)
    os.close(writer)
    assert (process.communicate()[1], process.returncode) == ("", 141)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="Only Linux has /dev/full.")
def test_output_to_a_full_disk_is_an_error(db):
    with open("/dev/full", "w") as full:
        process = start("graphs", "--db", db, stdout=full)
    (line,) = process.communicate()[1].splitlines()
    assert process.returncode == 1 and "disk" in line


def test_ctrl_c_while_waiting_for_input(db, tmp_path):
    os.mkfifo(pipe := tmp_path / "input.txt")
    heed = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    process = start("score", "--style=sour", "--file", pipe, "--db", db, preexec_fn=heed)
    with pipe.open("w"):  # opens once the command is reading
        process.send_signal(signal.SIGINT)
    assert (process.communicate()[1], process.returncode) == ("skgtool: Interrupted.\n", 130)


@pytest.mark.parametrize("locked", ["file", "folder"])
def test_a_read_only_database_rewrites_and_refuses_changes(db, tmp_path, locked):
    folder, cache = tmp_path / "shared", tmp_path / "cache"
    folder.mkdir()
    cache.mkdir()
    before = db.read_bytes()
    (copy := folder / "graphs.db").write_bytes(before)
    (copy if locked == "file" else folder).chmod(0o555)

    def run(*arguments):
        return as_a_user(*arguments, "--db", copy, SKGTOOL_CACHE=str(cache))

    assert "is read-only" in run("remove", "reviews").stderr
    assert "good" in run(*EDIT, "the food was bad", "--to", "sweet").stdout
    if locked == "file":  # a starter that the file lacks is built in the cache
        assert "know" in run(*EDIT, "idk, lemme check", "--to", "formal").stdout
    assert (list(folder.iterdir()), copy.read_bytes()) == ([copy], before)


@pytest.mark.parametrize("option", ["--in-place", "--output"])
def test_a_read_only_file_or_a_pipe_is_not_replaced(db, tmp_path, option):
    (letter := tmp_path / "letter.txt").write_text("The food was bad.")
    letter.chmod(0o444)
    os.mkfifo(pipe := tmp_path / "pipe")
    command = [*EDIT, "--to=sweet", "--file", letter, option, *[pipe] * (option == "--output")]
    done = as_a_user(*command, "--db", db)
    assert (done.stderr.count("\n"), done.returncode) == (1, 1)
    assert letter.read_text() == "The food was bad." and pipe.is_fifo()
