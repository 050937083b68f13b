import json

import pytest

SOUR, SWEET = "The bad waiter was rude.", "The good waiter was polite."
pytestmark = pytest.mark.usefixtures("workspace")


def test_each_sentence_gets_its_line_score_and_words(skgtool):
    done = skgtool("score", "--style", "sour", "--json", stdin=f"{SOUR}\r\n\r\n{SWEET}\r\n")
    sour, sweet = json.loads(done.stdout)
    assert [(each["line"], each["text"]) for each in (sour, sweet)] == [(1, SOUR), (3, SWEET)]
    assert sour["score"] > 0.5 > sweet["score"]
    assert "rude" in sour["words"]


def test_a_threshold_lists_only_what_is_over_it_and_exits_with_3(skgtool, tmp_path):
    first, second = tmp_path / "a.md", tmp_path / "b.txt"
    first.write_text(f"{SWEET}\n\n```\n{SOUR}\n```\n")
    second.write_text(f"{SWEET}\n{SOUR}\n")
    hook = ("score", "--style", "sour", "--threshold", 0.5, "--files")
    assert skgtool(*hook, first).stdout == ""
    (line,) = skgtool(*hook, first, second, status=3).stdout.splitlines()
    assert line.startswith(f"{second}:2: ") and line.endswith(SOUR)


def test_a_row_scores_as_its_strongest_sentence(skgtool, tmp_path):
    path = tmp_path / "a.csv"
    path.write_text(f'id,text\n1,"{SWEET}\n{SWEET} {SOUR}"\n2,\n3,{SOUR}\n')
    done = skgtool("score", "--style", "sour", "--file", path, "--column", "text", "--json")
    long, short = json.loads(done.stdout)
    assert (long["line"], short["line"]) == (2, 5)
    assert long["score"] == short["score"]


def test_a_table_needs_its_column(skgtool, tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n")
    done = skgtool("score", "--style", "sour", "--file", tmp_path / "a.csv", status=1)
    assert "--column" in done.stderr


def test_no_text_gives_an_empty_list_but_a_wrong_style_is_an_error(skgtool):
    assert json.loads(skgtool("score", "--style", "sour", "--json").stdout) == []
    assert "'sour'" in skgtool("score", "--style", "suor", status=1).stderr
