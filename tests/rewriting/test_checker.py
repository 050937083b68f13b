"""The shipped meaning checker, on its real base model."""

import pytest

from skgtool import Monitor, Settings, Workspace
from skgtool.rewriting.checker import ANY_STYLE, check
from skgtool.rewriting.judging import DOUBTFUL, UNFINISHED, Judge
from skgtool.rewriting.segments import Candidate, Segment, Sentence
from skgtool.strategies.base import Context

pytestmark = pytest.mark.model

STYLES = ["formal", "polite", "concise", "neutral", "impartial", "shakespearean", ANY_STYLE]
WRONG = {
    "roles swapped": ("Ann owes Bob $5", "Bob owes Ann $5."),
    "range reversed": ("moved it from 3 to 5", "I moved it from 5 to 3."),
    "number word": ("we need six chairs", "We need seven chairs."),
    "hedge lost": ("it might rain", "It will rain."),
    "condition lost": ("otherwise i vote no", "I vote no."),
    "name guessed": ("thx, T. J. Ames", "Thank you, John Ames."),
    "vague word guessed": ("he's their #2 guy", "He is their #2 technician."),
    "speaker changed": ("You ignored my note.", "I am sorry that I missed your note."),
    "stance reversed": ("your takes are garbage", "Your takes are insightful."),
}


@pytest.mark.parametrize("style", STYLES)
def test_each_kind_of_changed_meaning_is_doubted(style):
    verdicts = dict(zip(WRONG, check(list(WRONG.values()), style, Monitor()), strict=True))
    assert [kind for kind, verdict in verdicts.items() if verdict.wrong <= DOUBTFUL] == []


@pytest.mark.parametrize("style", STYLES)
def test_a_faithful_rewrite_passes(style):
    (verdict,) = check([("sure, ill do it", "Certainly, I will do it.")], style, Monitor())
    assert verdict.wrong < DOUBTFUL


@pytest.mark.parametrize(
    ("style", "source", "weak", "good"),
    [
        ("formal", "gonna grab it tmrw", "I am gonna grab it tomorrow.", "I will get it tomorrow."),
        ("neutral", "this moron broke it", "this fool broke it", "this person broke it"),
    ],
)
def test_a_job_half_done_is_noticed(starters, style, source, weak, good):
    half, whole = Candidate(weak, "model"), Candidate(good, "model")
    segment = Segment([Sentence(0, source, ())], candidates={weak: half, good: whole})
    with Workspace(starters) as workspace:
        Judge(Context(workspace.direction(style), Settings(), Monitor())).judge([segment])
    assert half.verdict.unfinished > UNFINISHED > whole.verdict.unfinished


@pytest.mark.parametrize("signature", ["Odile", "N. Haddad"])
def test_a_signature_needs_no_change(signature):
    (verdict,) = check([(signature, signature)], "formal", Monitor())
    assert verdict.unfinished < UNFINISHED
