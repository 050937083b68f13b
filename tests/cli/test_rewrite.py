import json
import sys

import pytest

from tests.models import CAUSAL

EDIT = ("rewrite", "--to", "sweet", "--strategy", "edit")
pytestmark = pytest.mark.usefixtures("workspace")


def test_an_argument_a_pipe_and_a_file_give_the_same_rewrite(skgtool, tmp_path):
    (tmp_path / "note.txt").write_text("My soup was bad.\n")
    assert (
        skgtool(*EDIT, "My soup was bad.").stdout
        == skgtool(*EDIT, stdin="My soup was bad.\n").stdout
        == skgtool(*EDIT, "--file", tmp_path / "note.txt").stdout
        == "My soup was good.\n"
    )


def test_lines_gives_one_line_for_each(skgtool):
    done = skgtool(*EDIT, "--lines", stdin="a bad room\n\nthe dirty\nbed")
    assert done.stdout == "A good room\n\nThe clean\nbed"


def test_diff_marks_the_changed_words(skgtool):
    assert skgtool(*EDIT, "--diff", "A bad bed.").stdout == "A [-bad-]{+good+} bed.\n"


def test_in_place_changes_the_prose_and_no_other_byte(skgtool, tmp_path):
    note = tmp_path / "note.md"
    note.write_bytes(b"\xef\xbb\xbf# A bad day\r\n\r\n`bad` is bad.  \r\n")
    assert skgtool(*EDIT, "--file", note, "--in-place").stdout == ""
    assert note.read_bytes() == b"\xef\xbb\xbf# A good day\r\n\r\n`bad` is good.  \r\n"


def test_a_protected_term_stays(skgtool):
    done = skgtool(*EDIT, "--protect", "bad apple", "The bad apple was dirty.")
    assert done.stdout == "The bad apple was clean.\n"


def test_warnings_go_to_standard_error(skgtool):
    done = skgtool(*EDIT, "Das Essen war nicht gut.")
    assert done.stdout == "Das Essen war nicht gut.\n" and "English" in done.stderr


def test_a_misspelt_style_gets_a_suggestion(skgtool):
    assert "Did you mean 'polite'?" in skgtool("rewrite", "hi", "--to", "polit", status=1).stderr


def test_inspect_shows_markers_and_the_prompt(skgtool):
    found = json.loads(skgtool("inspect", "a bad bed", "--to", "sweet", "--json").stdout)
    assert found["markers"][0]["word"] == "bad"
    assert found["markers"][0]["relations"]["antonym"] == ["good"]
    assert "Antonyms: good" in skgtool("inspect", "a bad bed", "--to", "sweet").stdout


@pytest.mark.model
def test_the_first_rewrite_needs_no_earlier_step_and_the_second_no_network(skgtool):
    command = ("rewrite", "gonna be late, sry", "--to", "formal", "--model", CAUSAL, "--json")
    first = json.loads(skgtool(*command).stdout)
    assert (first["strategy"], first["model"], first["warnings"]) == ("guided", CAUSAL, [])
    assert "late" in first["output"] and "gonna" not in first["output"]
    second = json.loads(skgtool(*command, env={"HF_ENDPOINT": "not-a-url"}).stdout)
    assert second["output"] == first["output"]


def test_the_output_is_never_a_database(skgtool, db, tmp_path):
    other = tmp_path / "copy.txt"
    other.write_bytes(before := db.read_bytes())
    for path in (db, other):
        assert "is a database" in skgtool(*EDIT, "bad", "--output", path, status=1).stderr
        assert path.read_bytes() == before


def test_in_place_keeps_the_byte_order(skgtool, tmp_path):
    note = tmp_path / "note.txt"
    note.write_bytes("\ufeffA bad day".encode("utf-16-be"))
    skgtool(*EDIT, "--file", note, "--in-place", "--encoding", "utf-16")
    assert note.read_bytes() == "\ufeffA good day".encode("utf-16-be")


def test_a_repeated_option_of_one_value_warns(skgtool):
    done = skgtool(*EDIT, "A bad bed.", "--seed", 1, "--seed=2", "--protect", "a", "--protect", "b")
    assert done.stderr == "warning: --seed takes one value; the last is used.\n"
    done = skgtool("eval", "--strength", "full", "--strength", "light", status=2)
    assert done.stderr.startswith("warning: --strength takes one value")


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/stdin")
def test_a_table_may_come_through_a_pipe(skgtool):
    done = skgtool(*EDIT, "--file", "/dev/stdin", "--column", "text", stdin="n,text\n1,Bad.\n")
    assert done.stdout == "n,text,rewrite,warnings\n1,Bad.,Good.,\n"
