"""The package as pip installs it, run outside the checkout. Only its dependencies are borrowed."""

import json
import os
import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FILES = ("pyproject.toml", "README.md", "schema.sql", ".gitignore")
FOLDERS = ("skgtool", "tui")
HEAVY = {"torch", "transformers", "nltk", "numpy", "textual", "datasette", "huggingface_hub"}
pytestmark = pytest.mark.slow


def run(*command, cwd, **variables):
    # A git hook that runs the tests sets GIT_DIR, which would lead git back to the checkout.
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("GIT_", "PYTHONPATH"))}
    done = subprocess.run(command, cwd=cwd, env=kept | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def files_in(folder):
    found = (file for file in folder.rglob("*") if file.is_file())
    return {f.relative_to(folder) for f in found if "__pycache__" not in f.parts}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the files as they are now, committed or not."""
    folder = tmp_path_factory.mktemp("source")
    for name in FILES:
        shutil.copy(ROOT / name, folder)
    for name in FOLDERS:
        skipped = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / name, folder / name, symlinks=True, ignore=skipped)
    author = "-c", "user.name=Test", "-c", "user.email=test@example.org"
    for step in (["init"], ["add", "."], ["commit", "-m", "All"]):
        run("git", *author, *step, cwd=folder, GIT_CONFIG_GLOBAL=os.devnull)
    return folder


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, source, tmp_path_factory):
    """A new virtual environment that has skgtool."""
    home = tmp_path_factory.mktemp(request.param)
    package = f"git+{source.as_uri()}"
    if request.param == "wheel":  # by way of the source archive, as for a release
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", home, source, cwd=home)
        [package] = home.glob("*.whl")
    venv.create(home, symlinks=True)
    # Python reads no .pth file in a folder added this way, so the editable install stays unseen.
    (packages_of(home) / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    offline = "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"
    pip = home / "bin/python", "-m", "pip", "install", "--ignore-installed", "--no-compile"
    run(*pip, *offline, package, cwd=home)
    return home


def packages_of(home):
    return next(home.glob("lib/python*/site-packages"))


def test_every_file_ships_inside_the_one_package(installed, source):
    packages = packages_of(installed)
    wanted = {file for file in files_in(source / "skgtool") if file.parts[0] != "tui"}
    wanted |= {"tui" / file for file in files_in(source / "tui")}
    assert files_in(packages / "skgtool") == wanted
    assert [each.name for each in packages.iterdir() if not each.suffix] == ["skgtool"]


def test_a_starter_style_rewrites_with_no_earlier_step(installed):
    arguments = "rewrite", "thx, u are right", "--to", "formal", "--strategy", "edit", "--json"
    done = run(installed / "bin/skgtool", *arguments, "--db", "new.db", cwd=installed)
    assert "you are right" in json.loads(done.stdout)["output"].lower()


def test_the_front_ends_load_from_the_installed_copy(installed):
    script = (
        "import importlib.metadata as m, skgtool.tui.app as app\n"
        "print(app.__file__)\n"
        "print(m.distribution('skgtool').entry_points.select(group='datasette')"
        "['skgtool'].load().__file__)"
    )
    files = run(installed / "bin/python", "-c", script, cwd=installed).stdout.splitlines()
    assert [Path(file).is_relative_to(installed) for file in files] == [True, True]


@pytest.mark.parametrize("arguments", [["--help"], ["rewrite", "--help"], ["graphs"]], ids=" ".join)
def test_quick_commands_import_nothing_heavy(installed, arguments):
    run(installed / "bin/skgtool", *arguments, cwd=installed)  # only this makes the database
    done = run(installed / "bin/skgtool", *arguments, cwd=installed, PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert imported & HEAVY == set()
