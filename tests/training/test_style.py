import shutil
from dataclasses import replace
from functools import partial

import pytest

from skgtool import Corpus, Example, Settings, SkgError, Workspace
from skgtool.backends import DEFAULT_MODEL
from skgtool.backends.adapters import is_adapter
from skgtool.monitor import Monitor
from skgtool.rewriting import trained
from skgtool.rewriting.shipped import REWRITER
from skgtool.strategies import base
from skgtool.training import style
from tests.models import CAUSAL, ENCODER_DECODER, Scripted

THINGS = "soup room bed tea cake wine bread view desk fish rice milk lamp sofa door"


@pytest.fixture
def own(db, tmp_path, monkeypatch):
    forms = [("The {} was bad.", "Fine {}, that."), ("My {} is bad.", "Fine {}, that.")]
    pairs = [Example(a.format(t), b.format(t)) for t in THINGS.split() for a, b in forms]
    monkeypatch.setattr(trained, "cache_folder", lambda _: tmp_path)
    with Workspace(db) as workspace:
        workspace.build("own", Corpus(("sour", "sweet"), pairs))
        yield workspace


@pytest.mark.model
@pytest.mark.parametrize("model", [CAUSAL, ENCODER_DECODER])
def test_a_trained_model_beats_copying_and_writes_the_drafts(own, model):
    done = own.train("own", "sweet", model=model, device="cpu")
    (result,) = own.rewrite("The juice was bad.", "sweet", Settings(model=CAUSAL)).sentences
    assert done.trained.bleu > 80 > done.copy.bleu and (done.pairs, done.held_out) == (27, 3)
    assert (result.output, result.origin) == ("Fine juice, that.", "trained")


def test_an_adapter_is_not_put_on_another_model(own, db, tiny, monkeypatch):
    own.train("own", "sweet", model=str(tiny), minutes=0.001, device="cpu")
    warnings, model = [], Scripted(lambda _: "Fine juice, that.")
    monkeypatch.setattr(Monitor, "warn", lambda _, message: warnings.append(message))
    with Workspace(db, backend=model) as workspace:
        assert workspace.rewrite("The juice was bad.", "sweet").sentences[0].origin == "model"
    assert warnings == [f"This style's training is not used: it needs --model {tiny}."]
    assert [request.adapter for request in model.requests if request.adapter] == []


def test_training_needs_pairs(db):
    unpaired = [Example("bad soup", None), Example(None, "good soup")]
    with Workspace(db) as workspace:
        workspace.build("own", Corpus(("sour", "sweet"), unpaired))
        with pytest.raises(SkgError, match="has 0 pairs"):
            workspace.train("own", "sweet")


def test_the_minutes_must_be_positive(workspace, skgtool):
    done = skgtool("train", "reviews", "--to", "sweet", "--minutes", "0", status=1)
    assert "above 0" in done.stderr


@pytest.mark.parametrize("worse", ["trained", "shipped"])
def test_a_training_is_used_unless_the_shipped_adapter_does_better(
    starters, tmp_path, monkeypatch, worse
):
    def tune(pairs, direction, *_):
        return style._save(partial(shutil.copytree, REWRITER), direction), "cpu", 1

    def reply(request):
        writer = "shipped" if request.adapter == REWRITER else "trained"
        source = max((each for each in targets if each in request.prompt), key=len)
        return source if writer == worse else targets[source]

    model = Scripted(reply)
    model.info = replace(model.info, name=DEFAULT_MODEL, takes_adapters=True)
    monkeypatch.setattr(base, "load_backend", lambda *_: model)
    monkeypatch.setattr(style, "_tune", tune)
    monkeypatch.setattr(trained, "cache_folder", lambda _: tmp_path)
    with Workspace(starters) as workspace:
        direction = workspace.direction("formal")
        targets = dict(style._split(direction)[1])
        earlier, _, _ = tune([], direction)
        done = workspace.train("formal", "formal")
        assert done.in_use == (worse == "shipped") and is_adapter(done.folder)
        assert trained.trained_folder(direction) == (done.folder if done.in_use else earlier)
        assert earlier.exists() != done.in_use
    assert getattr(done, worse) == done.copy
