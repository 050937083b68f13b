import pytest

from skgtool import Corpus, Example, Settings, SkgError, Workspace
from skgtool.monitor import Monitor
from skgtool.strategies.guided.likelihood import surprises
from tests.models import Scripted

THINGS = "soup room bed tea cake wine bread view desk fish rice milk lamp sofa door"


@pytest.mark.model
def test_a_trained_model_beats_copying_and_guided_weighs_it(db, tmp_path, monkeypatch):
    from skgtool.strategies import trained

    forms = [("The {} was bad.", "Fine {}, that."), ("My {} is bad.", "Fine {}, that.")]
    pairs = [Example(a.format(t), b.format(t)) for t in THINGS.split() for a, b in forms]
    monkeypatch.setattr(trained, "cache_folder", lambda _: tmp_path)
    with Workspace(db, backend=Scripted(lambda _: "")) as workspace:
        workspace.build("own", Corpus(("sour", "sweet"), pairs))
        done = workspace.train("own", "sweet")
        (result,) = workspace.rewrite(
            "The juice was bad.", "sweet", Settings(alternatives=3)
        ).sentences
    assert done.trained.bleu > 80 > done.copy.bleu and (done.pairs, done.held_out) == (27, 3)
    assert (result.output, result.origin) == ("Fine juice, that.", "trained")
    rewrites = [("The juice was bad.", each) for each in (result.output, "Nice juice, really.")]
    usual, unusual = surprises(rewrites, done.folder, Monitor())
    assert 0 <= usual < 1 < unusual


def test_training_needs_pairs(db):
    unpaired = [Example("bad soup", None), Example(None, "good soup")]
    with Workspace(db) as workspace:
        workspace.build("own", Corpus(("sour", "sweet"), unpaired))
        with pytest.raises(SkgError, match="has 0 pairs"):
            workspace.train("own", "sweet")


def test_the_minutes_must_be_positive(workspace, skgtool):
    done = skgtool("train", "reviews", "--to", "sweet", "--minutes", "0", status=1)
    assert "above 0" in done.stderr
