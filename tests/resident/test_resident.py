"""Real processes, with a scripted model behind a URL."""

import json
import os
import shutil
import signal
import stat
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client
from pathlib import Path
from queue import SimpleQueue

import psutil
import pytest

import skgtool as package
from skgtool import Corpus, Example, ResidentWorkspace, Settings, Workspace
from skgtool.checkup import check_resident
from skgtool.monitor import Monitor
from skgtool.resident import client
from skgtool.resident.record import Record, has_ended, private_folder, read_record, running, stop
from skgtool.resident.server import Server
from tests.models import CAUSAL
from tests.scripted_server import PATIENCE

BAD, GOOD = "The food was bad.", "The food was good.\n"
SLOW, SLOW_GOOD = "The slow bus was bad.", "The slow bus was good.\n"


def ending(job):
    out, errors = job.communicate(timeout=PATIENCE)
    assert "Traceback" not in errors
    return job.returncode, out, errors


def output(job):
    status, out, errors = ending(job)
    assert status == 0, errors
    return out


def pid():
    return running()[0].pid


def test_commands_that_start_at_once_share_one_private_process(start, resident, skgtool):
    assert [output(job) for job in [start(BAD), start(BAD), start(BAD)]] == [GOOD] * 3
    record, process = running()
    assert output(start(BAD)) == GOOD and pid() == record.pid
    assert f"Process {record.pid} " in check_resident().detail
    assert [each for each in process.net_connections() if each.status == psutil.CONN_LISTEN] == []
    for folder in (resident, Path(record.address).parent):
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    with pytest.raises(AuthenticationError):
        Client(record.address, authkey=b"not the key")
    assert "Stopped" in skgtool("stop").stderr
    assert running() is None and not Path(record.address).parent.exists()
    assert "No resident process" in skgtool("stop").stderr


def test_it_gives_what_the_callers_own_process_would(start, model, tmp_path):
    def both(*options, **more):
        here = ending(start(BAD, *options, SKGTOOL_RESIDENT="0", **more))
        return here, ending(start(BAD, *options, **more))

    output(start(BAD, SKGTOOL_API_KEY="first"))
    (tmp_path / "pairs.tsv").write_text("sour\tsweet\nThe food was bad.\tIt had a fine scent.\n")
    options = "--db", "test.db", "--demos", "pairs.tsv", "--shots", "1", "--json"
    here, there = both(*options, cwd=tmp_path, SKGTOOL_DB="other.db")
    results = [json.loads(out) for _, out, _ in (here, there)]
    for each in results:
        assert each["sentences"][0].pop("seconds") > 0
    assert results[0] == results[1] and "a fine scent" in there[1]
    assert here[2] == there[2] and "cannot honour" in there[2]
    assert model.keys == ["Bearer first", None, None]
    here, there = both("--demos", "absent.tsv", "--shots", "1")
    assert here == there and here[0] == 1


def test_ctrl_c_ends_the_request_and_not_the_process(start, model):
    job = start(SLOW)
    model.wait_until_held()
    first = pid()
    os.killpg(job.pid, signal.SIGINT)
    assert ending(job)[:2] == (130, "")
    assert output(start(BAD)) == GOOD and pid() == first


def test_a_killed_process_is_replaced_once_and_a_stopped_one_never(start, model, skgtool):
    def kill():
        model.wait_until_held()
        running()[1].kill()

    job = start(SLOW)
    kill()
    kill()
    assert "died twice" in ending(job)[2] and job.returncode == 1
    job = start(SLOW)
    model.wait_until_held()
    skgtool("stop")
    assert "was stopped" in ending(job)[2] and running() is None
    job = start(SLOW)
    kill()
    model.gate.set()
    assert output(job) == SLOW_GOOD


def test_a_long_job_gives_way_to_one_line(resident, model):
    def rewrite(text):
        drafts = {}
        with ResidentWorkspace() as workspace:
            rewriter = workspace.rewriter("sweet", Settings(strategy="standard", model=model.url))
            return rewriter.rewrite(text, on_text=drafts.__setitem__).output, drafts

    rewrite(BAD)
    lines = [f"The slow bus {number} was bad." for number in range(20)]
    wanted = [line.replace("bad", "good") for line in lines]
    with ThreadPoolExecutor() as pool:
        long = pool.submit(rewrite, "\n\n".join(lines))
        model.wait_until_held()
        assert rewrite(BAD)[0] == GOOD.strip() and not long.done()
        model.gate.set()
        assert long.result() == ("\n\n".join(wanted), dict(enumerate(wanted)))


def test_the_first_batch_is_whole_and_gives_way_once_the_model_writes(resident, model):
    """Smaller batches round differently, so they would not give the in-process result."""
    drafts = SimpleQueue()

    def rewrite(text):
        with ResidentWorkspace() as workspace:
            rewriter = workspace.rewriter("sweet", Settings(strategy="standard", model=model.url))
            return rewriter.rewrite(text, on_text=lambda at, _: drafts.put(at)).output

    with ThreadPoolExecutor() as pool:
        long = pool.submit(rewrite, "\n\n".join([SLOW] * 9 + [BAD]))
        assert drafts.get(timeout=PATIENCE) == 9
        assert rewrite(BAD) == GOOD.strip() and not long.done()
        model.gate.set()
        assert long.result().count("good") == 10


def test_it_notices_a_rebuilt_style_and_a_newer_skgtool(start, workspace, tmp_path):
    copy = tmp_path / "installed"
    ignored = shutil.ignore_patterns("weights", "rows")
    shutil.copytree(package.__path__[0], copy / "skgtool", ignore=ignored)

    def prompt():
        out = output(start(BAD, "--shots", "1", "--json", cwd=copy))
        return json.loads(out)["sentences"][0]["prompts"][0]

    assert "the food was good" in prompt()
    first = pid()
    pairs = [Example("the food was grim", "the food was grand")]
    workspace.build("reviews", Corpus(("sour", "sweet"), pairs), replace=True)
    assert "grand" in prompt() and pid() == first
    code = copy / "skgtool/strategies/prompts.py"
    code.write_text(code.read_text("utf-8").replace("Paraphrase from", "Reword from"), "utf-8")
    assert "Reword from" in prompt() and pid() != first


def test_a_client_imports_nothing_heavy(start, tmp_path):
    job = start(BAD, "--strategy", "guided", "--model", tmp_path, PYTHONPROFILEIMPORTTIME="1")
    status, _, errors = ending(job)
    imported = {line.rpartition("|")[2].strip() for line in errors.splitlines()}
    assert status == 1 and "skgtool.resident.client" in imported and running()
    assert imported & {"numpy", "nltk", "torch", "skgtool.rewriting"} == set()
    assert imported & {"pathspec", "skgtool.styles.wording"} == set()


@pytest.mark.parametrize("job", ["like", "train"])
def test_it_leaves_before_a_job_loads_a_model_of_its_own(start, monkeypatch, job):
    output(start(BAD))
    _, process = running()
    monkeypatch.setattr(Workspace, job, lambda *_: (running(), has_ended(process)))
    with ResidentWorkspace() as workspace:
        assert getattr(workspace, job)() == (None, True)


def test_it_leaves_when_idle(resident):
    Server(resident, "identity").run(idle_seconds=0.01)
    assert read_record(resident) is None


def test_a_stale_record_harms_no_other_program(resident, skgtool):
    Record(os.getpid(), str(resident / "gone"), "key").write(resident)
    assert "No resident process" in skgtool("stop").stderr


def test_what_does_without_it(start, resident, model):
    assert output(start(BAD, SKGTOOL_RESIDENT="0")) == GOOD
    assert output(start(BAD, "--strategy", "edit")) == GOOD
    with Workspace() as workspace:
        workspace.rewrite(BAD, "sweet", Settings(strategy="standard", model=model.url))
    resident.chmod(0o755)
    assert private_folder() is None and output(start(BAD)) == GOOD
    assert list(resident.iterdir()) == []


@pytest.mark.model
def test_a_real_model_is_loaded_once_and_writes_the_same(resident):
    class Tasks(package.Monitor):
        def show(self, task, done, total):
            shown.append(task)

    def rewrite(kind):
        shown.clear()
        with kind(monitor=Tasks()) as workspace:
            made = workspace.rewrite(BAD, "sweet", Settings(strategy="standard", model=CAUSAL))
        return replace(made.sentences[0], seconds=0), f"Loading {CAUSAL}" in shown

    shown = []
    (first, loaded), (second, loaded_again) = rewrite(ResidentWorkspace), rewrite(ResidentWorkspace)
    assert (loaded, loaded_again, running()[0].model) == (True, False, CAUSAL)
    stop()
    assert first.output and first == second == rewrite(Workspace)[0]


def test_callers_that_come_at_once_start_no_spare_process(resident, monkeypatch):
    started, start = [], client._start
    monkeypatch.setattr(client, "_start", lambda folder: started.append(folder) or start(folder))
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: client._connection(resident, Monitor()).close(), range(3)))
    assert started == [resident]
