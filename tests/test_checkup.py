import json
import sqlite3
import sys
from contextlib import closing
from importlib.machinery import ModuleSpec
from types import SimpleNamespace

import pytest

from skgtool import SkgError, checkup
from skgtool.text import nltk_data


def test_check_covers_everything_and_a_problem_makes_it_fail(skgtool, db, tmp_path, monkeypatch):
    db.write_text("eggs, milk, and no database")
    snapshot = tmp_path / "hub/models--ours--tiny/snapshots/abc"
    snapshot.mkdir(parents=True)
    (snapshot.parents[1] / "refs").mkdir()
    (snapshot.parents[1] / "refs/main").write_text("abc")
    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        (snapshot / name).write_text("{}")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    done = skgtool("check", "--json", status=1)
    findings = json.loads(done.stdout)
    database, data, cached, default, checker, encoder, devices, offload, resident = findings
    assert resident["detail"].startswith("Off")
    assert (database["status"], data["status"], default["status"]) == ("problem", "ok", "note")
    assert "ours/tiny is cached" in cached["detail"] and "cpu" in devices["detail"]
    assert offload["subject"] == "llama.cpp" and "meaning checker" in checker["detail"]
    assert "score's encoder" in encoder["detail"]
    assert all(each["remedy"] for each in findings if each["status"] != "ok")


def test_an_absent_database_is_not_made(db):
    assert [each.status for each in checkup.check_database(db)] == ["ok"]
    assert not db.exists()


@pytest.mark.parametrize(
    ("change", "status", "text"),
    [
        ("SELECT 1", "ok", "is whole"),
        ("DELETE FROM graphs", "problem", "point to nothing"),
        ("UPDATE graphs SET builder = 0", "note", "skgtool build reviews --rebuild"),
    ],
)
def test_the_database_is_examined(workspace, db, change, status, text):
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(change)
    *_, last = checkup.check_database(db)
    assert last.status == status and text in last.detail + last.remedy


def test_a_file_that_lacks_its_last_bytes_is_not_whole(workspace, db):
    with closing(sqlite3.connect(db)) as connection, connection:  # the last page is then text
        connection.execute("CREATE TABLE notes AS SELECT hex(zeroblob(10000))")
    db.write_bytes(db.read_bytes()[:-100])
    [found] = checkup.check_database(db)
    assert found.status == "problem" and "its end is cut off" in found.detail
    with pytest.raises(SkgError, match="is damaged"):
        workspace.database.refuse_damage()


def test_an_emptied_file_is_not_whole_and_stays_as_it_is(db):
    db.touch()
    assert [each.status for each in checkup.check_database(db)] == ["problem"]
    assert db.read_bytes() == b""


def test_missing_nltk_data_is_named_and_not_downloaded(monkeypatch):
    monkeypatch.setattr(nltk_data, "missing", lambda: ["corpora/wordnet"])
    monkeypatch.setattr(nltk_data, "ensure", lambda _: pytest.fail("It downloads."))
    found = checkup.check_nltk_data()
    assert "wordnet" in found.detail and "NLTK_DATA" in found.remedy


@pytest.mark.parametrize(
    ("gpus", "offloads", "remedy"),
    [
        ([], False, ""),
        (["cuda:0"], True, ""),
        (["cuda:0"], False, "CUDA"),
        (["mps"], False, "METAL"),
    ],
)
def test_a_gpu_that_llama_cpp_cannot_use_gets_the_way_to_rebuild_it(
    monkeypatch, gpus, offloads, remedy
):
    spec = ModuleSpec("llama_cpp", None)
    library = SimpleNamespace(__spec__=spec, llama_supports_gpu_offload=lambda: offloads)
    monkeypatch.setitem(sys.modules, "llama_cpp", library)
    monkeypatch.setattr(checkup, "version", lambda _: "1.0")
    found = checkup.check_offload(gpus)
    assert remedy in found.remedy and (found.status == "note") == bool(remedy)
