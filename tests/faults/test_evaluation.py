import json
import signal

import pytest

from skgtool import Workspace
from skgtool.store import runs
from tests.faults.process import run

ROWS, BATCH = 12, 4


@pytest.fixture
def evaluate(workspace, db, tmp_path):
    workspace.close()
    test, fresh = tmp_path / "test.tsv", db.read_bytes()
    padding = " and so on" * 100  # so that each batch makes the file grow
    rows = (f"dish {n} was bad{padding}\tdish {n} was good{padding}\n" for n in range(ROWS))
    test.write_text("sour\tsweet\n" + "".join(rows))
    command = ["eval", test, "--to", "sweet", "--strategy", "edit", "--metrics", "rbleu", "--json"]

    def start(*, resume=False, **fault):
        if not resume:
            db.write_bytes(fresh)
        return run(*command, "--batch-size", BATCH, "--db", db, watch=tmp_path, **fault)

    return start


def stored(db):
    """Each run's outputs and scores, which must be whole batches and whole metrics."""
    with Workspace(db) as workspace:
        database = workspace.database
        assert database.problems() == []
        found = {}
        for each in runs.list_runs(database):
            outputs = runs.run_outputs(database, each.id)
            assert len(outputs) % BATCH == 0 and (each.status == "done") == (len(outputs) == ROWS)
            assert all(set(output.scores) == set(each.scores) for output in outputs)
            found[each.strategy] = [output.output for output in outputs], each.scores
    return found


@pytest.mark.slow
def test_a_killed_evaluation_keeps_whole_batches_and_resumes_to_the_same_result(evaluate, db):
    moments = evaluate().moments
    expected, kept = stored(db), set()
    for moment in [at for at, name in enumerate(moments) if name == "COMMIT"][-4:]:
        assert evaluate(stop_at=moment).status == -signal.SIGKILL
        kept.add(len(stored(db).get("edit", [[]])[0]))
        assert evaluate(resume=True).status == 0
        assert stored(db) == expected
    assert kept == {0, 4, 8, 12}


def test_an_evaluation_that_fills_the_disk_resumes(evaluate, db):
    before = db.stat().st_size
    whole = json.loads(evaluate().stdout)
    expected, after = stored(db), db.stat().st_size
    ended = evaluate(largest_file=before + (after - before) * 3 // 4)
    assert ended.status == 1 and "disk" in ended.last_line
    assert 0 < len(stored(db)["edit"][0]) < ROWS
    assert json.loads(evaluate(resume=True).stdout)[0]["scores"] == whole[0]["scores"]
    assert stored(db) == expected
