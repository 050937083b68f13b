from pathlib import Path

import pytest
from lsprotocol.types import Position, Range

from skgtool import Settings, split_document
from skgtool.lsp.buffer import Buffer
from skgtool.lsp.hints import diagnostics
from skgtool.lsp.rebasing import rebased

TEXT = "- One is here. Two is\n  here.\n- Three.\n\n| Four | Five |\n|-|-|\n\n```\nSix.\n```\n"


def buffer(text, name="a.md", language=""):
    return Buffer("uri", name and Path(name), language, 1, text, "utf-16")


@pytest.mark.parametrize(
    ("start", "end", "sentences"),
    [
        ((0, 0), (0, 0), ["One is here.", "Two is here."]),
        ((0, 5), (0, 6), ["One is here.", "Two is here."]),
        ((0, 2), (0, 5), ["One is here.", "Two is here."]),
        ((0, 2), (0, 8), ["One is here."]),
        ((1, 3), (3, 0), ["Two is here.", "Three."]),
        ((4, 10), (4, 10), ["Five"]),
        ((3, 0), (3, 0), []),
        ((8, 1), (8, 1), []),
        ((99, 0), (99, 0), []),
    ],
)
def test_a_cursor_takes_its_paragraph_and_a_selection_its_sentences(start, end, sentences):
    part = buffer(TEXT).selected(Range(Position(*start), Position(*end)))
    assert [each.text for each in part.sentences] == sentences


def test_the_format_comes_from_the_project_then_the_name_then_the_editor(project):
    Path("skgtool.toml").write_text('[paths."*.page"]\nformat = "html"')
    cases = {"a.page": "html", "a.rst": "rst", "draft": "markdown", None: "markdown"}
    assert {name: buffer("Hi.", name, "markdown").document.format for name in cases} == cases
    assert buffer("Hi.", None, "mail").document.format == "plain"
    assert buffer("Hi.", "a.py", "markdown").document.sentences == ()


def test_hints_need_a_style_and_leave_out_excluded_files(project, workspace):
    text = "We hate the slow, dirty, awful place. We love this lovely place."
    assert diagnostics(workspace, buffer(text), Settings()) == []
    Path("skgtool.toml").write_text('style = "sweet"\nexclude = ["b.md"]')
    (hint,) = diagnostics(workspace, buffer(text), Settings())
    assert hint.range == Range(Position(0, 0), Position(0, 37))
    assert diagnostics(workspace, buffer(text, "b.md"), Settings()) == []


BAD, GOOD = "The food was bad.\n", "The food was good.\n"


@pytest.mark.parametrize(
    ("old", "new", "result"),
    [
        (BAD, f"Hi.\n\n{BAD}\nBye.", f"Hi.\n\n{GOOD}\nBye."),
        (BAD[:-1], f"{BAD}\nBye.", f"{GOOD}\nBye."),
        (BAD, f"{BAD}Or was it?\n", None),
        (BAD, f"Well.\n{BAD}", None),
        (BAD, f"```\n\n{BAD}", None),
        (BAD, f"<!-- skgtool off -->\n\n{BAD}", None),
        (BAD, "", None),
        (f"{BAD}\n{BAD}", f"{GOOD}\n{BAD}", None),
        (f"{BAD}\n{BAD}", BAD, None),
    ],
)
def test_an_edit_lands_only_on_the_paragraph_that_was_rewritten(workspace, old, new, result):
    before, after = (split_document(text, "markdown") for text in (old, new))
    edits = workspace.rewrite(before.within(0, 5), "sweet", Settings(strategy="edit")).edits
    assert len(edits) == 1
    assert after.apply(rebased(edits, before, after)) == (result or new)
