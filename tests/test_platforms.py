"""Odd paths, and what differs on Windows, with stand-ins for it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest

from skgtool import SkgError, Workspace, checkup, cli, read_corpus
from skgtool.cli import options
from skgtool.files import check_writable, replacing
from skgtool.tui import clipboard

ROOT = Path(__file__).parents[1]


def test_a_loop_of_symlinks_is_named_and_left_alone(tmp_path):
    loop = tmp_path / "loop"
    loop.symlink_to(loop)
    for path in (loop, loop / "inside"):
        for use in (Workspace, check_writable, lambda path: replacing(path).__enter__()):
            with pytest.raises(SkgError, match="loop of symbolic links"):
                use(path)
        assert [each.status for each in checkup.check_database(path)] == ["problem"]
    assert list(tmp_path.iterdir()) == [loop]


def test_a_name_may_start_with_a_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("~draft.tsv").write_text("sour\tsweet\nthe soup was bad\tthe soup was good\n")
    with Workspace("~draft.db"):
        assert read_corpus("~draft.tsv").styles == ("sour", "sweet")
    assert Path("~draft.db").is_file()


def test_a_checkout_without_symlinks_runs(tmp_path):
    skipped = shutil.ignore_patterns("__pycache__")
    for folder in ("skgtool", "tui"):
        shutil.copytree(ROOT / folder, tmp_path / folder, symlinks=True, ignore=skipped)
    shutil.copy(ROOT / "schema.sql", tmp_path)
    for name in ("tui", "schema.sql"):  # as git writes them with core.symlinks=false
        (tmp_path / "skgtool" / name).unlink()
        (tmp_path / "skgtool" / name).write_text(f"../{name}")
    script = "import skgtool, skgtool.tui.themes as t; skgtool.Workspace('a.db'); print(t.__file__)"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert Path(printed.strip()) == tmp_path / "tui/themes.py"


def test_on_windows_wildcards_expand_in_paths_and_never_in_text(tmp_path, monkeypatch):
    @click.command()
    @click.argument("text")
    @click.argument("files", type=options.PATH, nargs=-1, callback=options.wildcards)
    def command(text, files):
        given.extend([text, *map(str, files)])

    given = []
    monkeypatch.chdir(tmp_path)
    for name in ("b.txt", "a.txt", "[a].txt"):
        Path(name).touch()
    monkeypatch.setenv("HOME", "home")
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(options, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(cli, "cli", command)
    monkeypatch.setattr(sys, "argv", ["skgtool", "*", "?.txt", "[a].txt", "~/*.csv"])
    with pytest.raises(SystemExit):
        cli.main()
    assert given == ["*", "a.txt", "b.txt", "[a].txt", "home/*.csv"]


def test_on_windows_the_clipboard_gets_no_byte_order_mark(tmp_path, monkeypatch):
    (tmp_path / "clip").write_text(f'#!/bin/sh\ncat > "{tmp_path}/copied"\n')
    (tmp_path / "clip").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(clipboard, "sys", SimpleNamespace(platform="win32"))
    assert clipboard.copy_to_desktop("café")
    assert (tmp_path / "copied").read_bytes() == b"c\0a\0f\0\xe9\0"
