import asyncio
import csv
import io
import re

import pytest
from datasette.app import Datasette

from skgtool import SkgError, Workspace
from skgtool.evaluation import Experiment, run_experiment
from skgtool.evaluation.formats import render
from skgtool.evaluation.readings import reading_digest
from skgtool.evaluation.report import stored_tables
from skgtool.evaluation.unread import unread_table
from skgtool.store.runs import get_run, run_outputs


@pytest.fixture
def opened(db, listener):
    with Workspace(db, monitor=listener) as workspace:
        yield workspace


@pytest.fixture
def read(opened, table, perfect, write_lines, rows):
    """Labels the first outputs of the perfect system, and gives its run and copy's."""

    def run(*labels):
        pairs = zip(rows, labels, strict=False)
        lines = [f"{reading_digest('sweet', *row)}\t{label}" for row, label in pairs]
        readings = [write_lines("labels.tsv", ["digest\tlabel", *lines])]
        choices = {"systems": [perfect], "metrics": ["good"], "readings": readings}
        return run_experiment(opened, Experiment(files=[table], to="sweet", **choices))

    return run


def test_shares_count_the_outputs_that_were_read_with_wilsons_interval(read, opened, listener):
    run, copy = read("good", "good", "Good", "wrong", "")
    shares = {name: score.value for name, score in run.scores.items()}
    assert (shares, run.read) == ({"good": 75, "weak": 0, "wrong": 25, "unwarned": 25}, 4)
    good, weak = run.scores["good"], run.scores["weak"]
    assert (good.low, good.high, weak.high) == pytest.approx((30.06, 95.44, 48.99), abs=0.01)
    assert copy.scores == {}
    (warning,) = listener.warnings
    assert warning.startswith("2 of the 6 outputs of perfect.txt have no label")
    report = render(stored_tables(opened.database))
    assert "75.00 [30.1, 95.4]" in report and "were read: 4 of perfect.txt." in report


def test_new_labels_replace_the_old(read, opened):
    first, _ = read("good", "good")
    again, _ = read("weak")
    assert (again.id, again.read, again.scores["weak"].value) == (first.id, 1, 100)
    assert run_outputs(opened.database, again.id)[1].scores == {}


def test_a_wrong_output_with_a_warning_is_not_unwarned(read, opened):
    run, _ = read()
    with opened.database.writing() as tables:
        tables.execute("""UPDATE outputs SET warnings = '["doubtful"]' WHERE position = 0""")
    read("wrong", "wrong")
    scores = get_run(opened.database, run.id).scores
    assert (scores["wrong"].value, scores["unwarned"].value) == (100, 50)


def test_the_unread_table_is_blind_and_can_be_filled_in(read, opened, table, tmp_path):
    run, copy = read("good")
    text = unread_table(opened.database, [run.id, copy.id])
    _, *listed = csv.reader(io.StringIO(text), "excel-tab")
    assert len(listed) == 11 and listed == sorted(listed) and "perfect" not in text
    filled = tmp_path / "filled.tsv"
    filled.write_text(text.replace("\t\t", "\tweak\t"), "utf-8-sig", newline="\r\n")
    choices = {"strategies": ["copy"], "metrics": ["good"], "readings": [filled]}
    (copy,) = run_experiment(opened, Experiment(files=[table], to="sweet", **choices))
    assert (copy.read, copy.scores["weak"].value) == (6, 100)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["digest,label", "abc,good"], "does not start with the columns"),
        (["abc\tgood"], "does not start with the columns"),
        (["digest\tlabel", "abc\tgreat"], "Line 2 .* 'great'"),
    ],
)
def test_a_bad_file_of_labels_is_refused(opened, table, write_lines, lines, message):
    readings = [write_lines("labels.tsv", lines)]
    with pytest.raises(SkgError, match=message):
        run_experiment(opened, Experiment(files=[table], to="sweet", readings=readings))


def test_a_share_needs_labels(table):
    with pytest.raises(SkgError, match="reader's labels"):
        Experiment(files=[table], to="sweet", metrics=["wrong"])


def test_datasette_shows_the_shares_and_each_rows_label(read, db):
    run, _ = read("good", "wrong", "good", "good")
    client = Datasette([str(db)]).client
    with asyncio.Runner() as runner:
        board = runner.run(client.get(f"/-/skg/test/leaderboard/{run.test_digest}/sweet")).text
        wrong = runner.run(client.get(f"/-/skg/test/run/{run.id}?show=wrong")).text
    assert "Good with its 95% interval" in board and "30.1–95.4" in board
    assert re.findall(r"Row (\d)|read as <b>(\w+)", wrong) == [("2", ""), ("", "wrong")]
