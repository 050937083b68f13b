"""`rewrite` and `score` on formats, on several files and on folders."""

import json
import subprocess
from pathlib import Path

import docx
import pytest

from skgtool import read_document

BAD, GOOD = "The food was bad.\n", "The food was good.\n"
EDIT = ("rewrite", "--strategy", "edit")
SWEETEN = (*EDIT, "--to", "sweet")


@pytest.fixture(autouse=True)
def project(workspace, tmp_path, monkeypatch):
    (tmp_path / "project/.git").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "project")


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text.encode())


def changed(files):
    return {name for name, text in files.items() if Path(name).read_bytes() != text.encode()}


def test_a_repeated_file_option_rewrites_every_file(skgtool):
    write({"a.md": BAD, "b.html": f"<p class=bad>{BAD}"})
    done = skgtool(*SWEETEN, "--file", "a.md", "--file", "b.html", "--in-place")
    assert [Path(n).read_text() for n in ("a.md", "b.html")] == [GOOD, f"<p class=bad>{GOOD}"]
    assert "2 of 2 files changed" in done.stderr
    assert "--in-place" in skgtool(*SWEETEN, "--files", "a.md", "b.html", status=2).stderr


def test_a_folder_gives_its_documents_less_what_git_ignores(skgtool):
    taken = ["docs/a.md", "docs/deep/b.rst", "docs/deep/draft-2.md"]
    left = ["docs/draft-1.md", "docs/build/c.md", "docs/d.py", "docs/.e.md", "docs/LICENSE.txt"]
    write({".gitignore": "build/\ndraft-*\n", "docs/deep/.gitignore": "!draft-2.md\n"})
    write(files := dict.fromkeys([*taken, *left], BAD))
    skgtool(*SWEETEN, "--files", "docs", "docs/a.md", "--in-place")
    assert changed(files) == set(taken)


def test_git_applies_the_patch(skgtool):
    files = {"a b.md": f"# Hi\r\n\r\n{BAD.strip()}", "docs/é.txt": f"\ufeff{BAD}", "c.md": GOOD}
    write(files)
    subprocess.run(["git", "init", "-q"], check=True)
    patch = skgtool(*SWEETEN, "--files", ".", "--patch").stdout
    assert not changed(files)
    subprocess.run(["git", "apply"], input=patch.encode(), check=True)
    assert not changed({name: text.replace("bad", "good") for name, text in files.items()})


def test_check_names_each_change_and_exits_with_3(skgtool):
    write(files := {"a.md": f"{GOOD}\n{BAD}", "b.md": GOOD})
    done = skgtool(*SWEETEN, "--check", "--files", ".", status=3)
    assert done.stdout == 'a.md:3: To sweet: "bad" to "good".\n' and not changed(files)
    assert skgtool(*SWEETEN, "--check", "--file", "b.md").stdout == ""


@pytest.mark.parametrize(
    ("name", "top", "inner"),
    [("skgtool.toml", "", ""), ("pyproject.toml", "[tool.skgtool]\n", "tool.skgtool.")],
)
def test_a_project_sets_style_terms_format_and_exclusions_by_path(skgtool, name, top, inner):
    settings = f"""{top}style = "sweet"
        exclude = ["old/"]
        [{inner}paths."cafe/**"]
        protect = ["bad apple"]
        [{inner}paths."d.*"]
        style = "sour"
        format = "html"
    """
    apple = "The bad apple was dirty.\n"
    write({name: settings, "a.md": apple, "cafe/b.md": apple, "old/c.md": BAD})
    write({"d.page": f"<p class=good>{GOOD}", "d.py": GOOD})
    skgtool(*EDIT, "--files", ".", "old/c.md", "--in-place")
    expected = {
        "a.md": "The good apple was clean.\n",
        "cafe/b.md": "The bad apple was clean.\n",
        "old/c.md": BAD,
        "d.py": GOOD,
        "d.page": f"<p class=good>{BAD}",
    }
    assert {name: Path(name).read_text() for name in expected} == expected
    assert skgtool(*SWEETEN, "--file", "d.page").stdout == f"<p class=good>{GOOD}"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [("stile = 'a'", "no setting 'stile'"), ("protect = 'a'", "list"), ("style =", "not TOML")],
)
def test_a_wrong_setting_is_named(skgtool, settings, cause):
    write({"skgtool.toml": settings, "a.md": BAD})
    assert cause in skgtool(*SWEETEN, "--file", "a.md", status=1).stderr


@pytest.mark.parametrize(
    ("name", "start", "cause"),
    [
        ("a.pdf", "", "a PDF"),
        ("a.txt", "%PDF-1.4\n\n", "a PDF"),
        ("a.py", "", "source code"),
        ("a.json", "", "--column"),
    ],
)
def test_a_known_kind_with_no_format_is_refused_unless_plain(skgtool, name, start, cause):
    write(files := {name: start + BAD, "b.md": BAD})
    assert cause in skgtool(*SWEETEN, "--files", name, "b.md", "--in-place", status=1).stderr
    assert changed(files) == {"b.md"}
    assert cause in skgtool("score", "--style", "sour", "--file", name, status=1).stderr
    assert skgtool(*SWEETEN, "--file", name, "--plain").stdout == start + GOOD


def test_a_pipe_takes_a_format_and_json_lists_the_edits(skgtool):
    done = skgtool(*SWEETEN, "--format", "latex", "--json", stdin=f"% bad\n\n{BAD}")
    (edit,) = json.loads(done.stdout)["edits"]
    assert (edit["start"], edit["end"], edit["text"]) == (7, 24, GOOD.strip())


def test_a_word_file_is_written_only_as_a_word_file(skgtool):
    file = docx.Document()
    file.add_paragraph(BAD.strip())
    file.save("a.docx")
    assert "--output" in skgtool(*SWEETEN, "--file", "a.docx", status=1).stderr
    assert ".docx" in skgtool(*SWEETEN, "--file", "a.docx", "--output", "b.txt", status=1).stderr
    skgtool(*SWEETEN, "--file", "a.docx", "--output", "b.docx")
    assert read_document("b.docx").text == GOOD.strip()


def test_score_reads_a_folder_in_each_files_format(skgtool):
    write({"docs/a.tex": f"% rude\n\n{BAD}", "docs/b.txt": f"{GOOD}\n> {BAD}"})
    found = json.loads(skgtool("score", "--style", "sour", "--json", "--files", "docs").stdout)
    assert [(each["line"], each["text"]) for each in found] == [(3, BAD.strip()), (1, GOOD.strip())]
