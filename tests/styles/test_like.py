import pytest

from skgtool import SkgError, Style, Workspace
from skgtool.training.style import _split
from tests.models import Scripted
from tests.rewriting.test_few_shot import NOUNS

SAMPLES = [f"Happily, we can send your {each} today." for each in NOUNS]


@pytest.fixture
def handbook(tmp_path):
    folder = tmp_path / "handbook"
    (folder / "more").mkdir(parents=True)
    extras = "# How we write to the people\n\nRun `make all` before you send it.\n\nToo short.\n\n"
    (folder / "a.md").write_text(extras + "\n\n".join(SAMPLES[:12]))
    (folder / "more" / "b.html").write_text("".join(f"<p>{each}</p>" for each in SAMPLES[8:]))
    (folder / "build.py").write_text("# This comment is not the team's prose.\n")
    return folder


def plainly(request):
    """It fails on three samples: by a new fact, a new meaning and no change."""
    text = request.draft.strip()
    faults = {
        "report": "We can send your 3 reports today.",
        "invoice": "We lost it.",
        "parcel": text,
    }
    fault = next((each for noun, each in faults.items() if noun in text), None)
    return fault or text.replace("Happily, we", "We")


def test_a_folder_becomes_pairs_samples_and_a_graph(db, handbook, verdicts):
    verdicts["wrong"].add("lost")
    model = Scripted(plainly)
    with Workspace(db, backend=model) as workspace:
        style = workspace.like(Style("guide"), handbook)
        assert style.samples == tuple(SAMPLES[:3])
        assert style.pairs == tuple((s.replace("Happily, we", "We"), s) for s in SAMPLES[3:])
        workspace.save_style(style)
        assert workspace.graph("guide").info.sentences == (20, 20)
        ours, other = workspace.score(["Happily, we can help.", "We can help."], "guide")
        assert ours.score > 0.5 > other.score
        assert sum(map(len, _split(workspace.direction("guide", "guide")))) == 17
        model.requests.clear()
        assert workspace.like(style, handbook) == style and not model.requests
        workspace.rewrite("We can post the keys.", "guide")
    assert f"Guide: {SAMPLES[3]}" in model.requests[0].prompt


def test_a_file_that_cannot_be_read_and_a_model_that_only_copies_are_warned_of(
    db, handbook, verdicts
):
    (handbook / "old.txt").write_bytes("The café is shut today.".encode("cp1252"))
    with Workspace(db, backend=Scripted(lambda ask: ask.draft)) as workspace:
        workspace.monitor.warn = (warnings := []).append
        workspace.save_style(workspace.like(Style("guide"), handbook))
        assert workspace.graph("guide").info.sentences == (20, 20)
    unread, unpaired = warnings
    assert "old.txt" in unread and "no pairs" in unpaired


@pytest.mark.parametrize(
    ("name", "folder", "message"),
    [
        ("guide", "absent", "no folder"),
        ("guide", "few.txt", "has 1 sentences"),
        ("formal", ".", "is a starter"),
    ],
)
def test_what_cannot_work_is_refused_before_the_model_is_asked(db, handbook, name, folder, message):
    (handbook / "few.txt").write_text(SAMPLES[0])
    with (
        Workspace(db, backend=(model := Scripted(plainly))) as workspace,
        pytest.raises(SkgError, match=message),
    ):
        workspace.like(Style(name), handbook / folder)
    assert not model.requests
