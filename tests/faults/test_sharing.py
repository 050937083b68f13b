"""Real processes on one database at once."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from skgtool.store import history, runs
from tests.browse.serving import browsing
from tests.faults.process import run

# What the terminal UI does after each rewrite, until its standard input closes.
KEEPING_HISTORY = """
import select, sys
from skgtool import Workspace
from skgtool.store.history import PastRewrite, remember
count = 0
while not select.select([sys.stdin], [], [], 0.02)[0]:
    with Workspace(sys.argv[1]) as workspace:
        count += 1
        fields = dict(style="sweet", graph="reviews", strategy="edit", model=None)
        remember(workspace.database, PastRewrite(**fields, source=str(count), output="b"))
    print(count, flush=True)
"""


@pytest.mark.server
def test_history_an_evaluation_and_datasette_share_a_database(workspace, db, tmp_path):
    test = tmp_path / "test.tsv"
    test.write_text("sour\tsweet\n" + "".join(f"{n} was bad\t{n} was good\n" for n in range(60)))
    evaluation = ["eval", test, "--to", "sweet", "--strategy", "edit", "--metrics", "rbleu"]
    evaluation += ["--columns", "sour", "sweet", "--batch-size", 1, "--db", db]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        browsing(db) as server,
        httpx.Client(base_url=server.origin, trust_env=False, timeout=120) as client,
        subprocess.Popen([sys.executable, "-c", KEEPING_HISTORY, db], **pipes) as tui,
        ThreadPoolExecutor() as threads,
    ):
        assert tui.stdout.readline() == "1\n"
        evaluating = threads.submit(run, *evaluation, watch=tmp_path)
        statuses = set()
        while not evaluating.done():
            statuses.add(client.get("/-/skg").status_code)
        remembered = 1 + len(tui.communicate()[0].splitlines())
        seen = client.get("/test/outputs.json", params={"_size": 1}).json()
    assert (evaluating.result().status, tui.returncode, statuses) == (0, 0, {200})
    assert seen["filtered_table_rows_count"] == 120
    assert [each.generated for each in runs.list_runs(workspace.database)] == [60, 60]
    assert len(history.search(workspace.database, limit=-1)) == remembered > 1
    assert workspace.database.problems() == []
    assert sorted(tmp_path.iterdir()) == [db, test]


def test_several_first_uses_at_once_make_one_database_and_one_starter(db, tmp_path):
    command = ["rewrite", "idk, lemme check", "--to=formal", "--strategy=edit", "--json"]
    with ThreadPoolExecutor() as threads:
        started = [threads.submit(run, *command, "--db", db, watch=tmp_path) for _ in range(3)]
    ended = [each.result() for each in started]
    assert [each.status for each in ended] == [0, 0, 0], [each.stderr for each in ended]
    (output,) = {json.loads(each.stdout)["output"] for each in ended}
    assert "idk" not in output
