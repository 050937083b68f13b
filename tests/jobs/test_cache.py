"""A second run on unchanged paragraphs costs no model time."""

from dataclasses import replace

import pytest

from skgtool import Monitor, Settings, split_document
from skgtool.files import cache_folder
from skgtool.jobs.projects import rewrite_all
from tests.models import Scripted

TEXT = "The food was bad.\n\nThe bed was dirty.\n"
SETTINGS = Settings(strategy="skg", model="scripted")


@pytest.fixture
def model(monkeypatch, tmp_path):
    """Stands where a model is loaded by name, and counts the loads."""
    scripted = Scripted(lambda request: "All was well.")
    scripted.loads = 0

    def load(*_):
        scripted.loads += 1
        return scripted

    monkeypatch.setattr("skgtool.strategies.base.load_backend", load)
    monkeypatch.setenv("SKGTOOL_CACHE", str(tmp_path / "cache"))
    return scripted


@pytest.fixture
def run(workspace, model):
    def run(*texts, to="sweet", settings=SETTINGS, cache=True, monitor=None):
        model.requests.clear()
        rewriter = workspace.rewriter(to, settings)
        jobs = [(rewriter, split_document(text)) for text in texts]
        return [rewrite for _, rewrite in rewrite_all(jobs, monitor or Monitor(), cache=cache)]

    return run


def test_a_second_run_loads_no_model_and_gives_the_same(run, model):
    (first,), (second,) = run(TEXT), run(TEXT)
    assert (model.loads, model.requests) == (1, [])
    assert second.output == "All was well.\n\nAll was well.\n" and second.edits == first.edits
    assert list(second.sentences) == [replace(each, seconds=0) for each in first.sentences]


def test_only_a_new_paragraph_goes_to_the_model_and_only_once(run, model):
    run(TEXT)
    run(f"The cab was slow.\n\n{TEXT}", "The cab was slow.")
    (request,) = model.requests
    assert "cab" in request.prompt


@pytest.mark.parametrize(
    "change",
    [
        {"to": "sour"},
        {"cache": False},
        {"settings": replace(SETTINGS, seed=1)},
        {"settings": replace(SETTINGS, model="other")},
    ],
)
def test_other_choices_start_afresh(run, model, change):
    run(TEXT)
    run(TEXT, **change)
    assert len(model.requests) == 2


def test_a_damaged_entry_is_made_again(run, model):
    (first,) = run(TEXT)
    next(cache_folder("rewrites").rglob("*.json")).write_text('[{"source"')
    assert run(TEXT)[0].output == first.output
    assert len(model.requests) == 1


def test_several_documents_share_one_count_of_progress(run):
    shown, monitor = [], Monitor()
    monitor.show = lambda task, done, total: shown.append((done, total))
    run(TEXT, "The cab was slow.", monitor=monitor)
    assert shown == [(0, 3), (3, 3)]
