"""Styles, corrections, glossaries and the cache, with the resident process and without."""

import json

import pytest

from skgtool import Style, Term
from skgtool.resident.record import running

TEXT = "The room was bad.\n\nThe day was bad.\n\nThe food was bad.\n"


@pytest.fixture
def rewrite(resident, model, workspace, skgtool, tmp_path, monkeypatch):
    """Runs `rewrite --json` on a file. These styles may change meaning, so no checker loads."""
    own = {"may_change": "meaning", "glossary": (Term("room", "suite"),)}
    workspace.save_style(Style("house", extends="sweet", **own))
    workspace.save_style(Style("described", "cheerful", **own))
    note, terms = tmp_path / "note.txt", tmp_path / "terms.csv"
    note.write_text(TEXT)
    terms.write_text("avoid,use\nfood,cuisine\n")

    def run(*options, here=False):
        model.asked.clear()
        with monkeypatch.context() as patch:
            if here:
                patch.setenv("SKGTOOL_RESIDENT", "0")
            common = "--file", note, "--glossary", terms, "--model", model.url, "--json"
            made = json.loads(skgtool("rewrite", *common, *options).stdout)
        for sentence in made["sentences"]:
            del sentence["seconds"]
        return made

    return run


@pytest.mark.parametrize("style", ["house", "described"])
def test_a_style_its_corrections_and_a_glossary_act_the_same(rewrite, skgtool, style):
    skgtool("learn", "The day was bad.", "What a day!", "--to", style)
    here = rewrite("--to", style, "--no-cache", here=True)
    assert running() is None
    assert rewrite("--to", style, "--no-cache") == here and running()
    assert here["output"] == "The suite was good.\n\nWhat a day!\n\nThe cuisine was good.\n"


def test_both_share_a_cache_that_follows_the_style(rewrite, skgtool, model, tmp_path):
    first = rewrite("--to", "house")
    assert len(model.asked) == 3
    for here in (True, False):
        assert rewrite("--to", "house", here=here) == first and not model.asked
    process = running()[0].pid
    skgtool("learn", "The day was bad.", "What a day!", "--to", "house")
    assert "What a day!" in rewrite("--to", "house")["output"]
    (tmp_path / "terms.csv").write_text("avoid,use\nfood,fare\n")
    assert "The fare was good." in rewrite("--to", "house")["output"]
    assert running()[0].pid == process


def test_terms_alone_start_no_process(rewrite, workspace):
    workspace.save_style(Style("terms", glossary=(Term("room", "suite"),)))
    with_cuisine = TEXT.replace("food", "cuisine")
    assert rewrite()["output"] == with_cuisine
    assert rewrite("--to", "terms")["output"] == with_cuisine.replace("room", "suite")
    assert running() is None
