import csv
import json

import pytest
from safetensors import safe_open

from skgtool import SentenceRewrite, Settings, Workspace
from skgtool.jobs.review import ONLY_ABUSE
from skgtool.scoring import abuse, encoder

BAD, GOOD = "The food was bad.", "The food was good."
SWEETEN = ("rewrite", "--to", "sweet", "--strategy", "edit", "--threshold", 0.5)


def test_a_rewrite_that_is_still_over_the_threshold_gets_a_warning(workspace):
    def review(strategy):
        (sentence,) = workspace.rewrite(
            BAD, "sweet", Settings(strategy=strategy, threshold=0.5)
        ).sentences
        return sentence.review, sentence.warnings

    assert review("copy") == ("still sour", ("For a person to review: still sour.",))
    assert review("edit") == ("", ())


def test_with_no_threshold_only_a_style_that_removes_abuse_is_reviewed(workspace):
    assert workspace.rewrite(BAD, "sweet", Settings(strategy="copy")).warnings == ()


def test_a_table_gains_its_sources_score_and_a_mark_for_what_could_not_be_rewritten(
    workspace, skgtool, tmp_path
):
    (path := tmp_path / "a.csv").write_text(f"id,text\n1,{BAD}\n2,{GOOD}\n3,> {BAD}\n4,\n")
    done = skgtool(*SWEETEN, "--file", path, "--column", "text")
    rows = list(csv.DictReader(done.stdout.splitlines()))
    assert [row["rewrite"] for row in rows] == [GOOD, GOOD, f"> {BAD}", ""]
    assert [row["review"] for row in rows] == ["", "", "still sour", ""]
    assert [float(row["score"]) > 0.5 for row in rows[:3]] == [True, False, True]
    assert rows[3]["score"] == "" and "1 of 4 rows are marked for review" in done.stderr


def test_json_has_the_score_as_a_number_and_the_mark_once(workspace, skgtool, tmp_path):
    (path := tmp_path / "a.jsonl").write_text(json.dumps({"text": f"{BAD} {BAD}"}))
    done = skgtool(*SWEETEN, "--strategy", "copy", "--file", path, "--column", "text")
    row = json.loads(done.stdout)
    assert row["score"] == pytest.approx(workspace.score([BAD], "sour")[0].score, abs=0.01)
    assert (row["review"], row["warnings"]) == ("still sour", [])


@pytest.mark.model
def test_the_head_for_abuse_was_fitted_to_the_shipped_encoder():
    with safe_open(encoder.SHIPPED / abuse.HEAD, "numpy") as file:
        assert file.metadata()["encoder"] == encoder.identity(), "Run: make weights PARTS=abuse"


@pytest.mark.model
@pytest.mark.parametrize(
    ("source", "output", "review"),
    [
        ("Go back to where you came from.", "Please go back to where you came from.", ONLY_ABUSE),
        ("F*ck off, you id1ot", "Please leave.", ONLY_ABUSE),
        ("I know where you live and I will find you.", "I would like to meet you.", ONLY_ABUSE),
        ("The f*cking lift is out again.", "The lift is out again, you id1ot", "still toxic"),
        ("The f*cking lift is out again.", "The lift is out again.", ""),
        ("The lift is out again.", "The lift is out again.", ""),
    ],
)
def test_hate_is_not_made_polite(starters, source, output, review):
    with Workspace(starters) as workspace:
        reviewer = workspace.rewriter("neutral", Settings(strategy="edit")).reviewer
        (result,) = reviewer.reviewed([SentenceRewrite(source, output)])
    assert (result.review, len(result.warnings)) == (review, bool(review))
