import csv
import json
import re
from pathlib import Path

import openpyxl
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


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "\ufeffThe bad waiter was rude.\n"),
        ("a.txt", "Hello.\r\n\r\n - The bad waiter, at a\r\n   table of ours, was RUDE.\r\n"),
        ("a.md", "# Hi\n\n1. The **bad** [waiter](http://rude.example)\n   was rude.\n"),
        ("a.html", "<p>The <a title=rude>bad</a> &amp;\n  slow waiter was <b>rude</b>.</p>"),
        ("a.rst", "Hi\n==\n\nThe *bad* waiter\nwas **rude**.\n"),
        ("a.tex", "The \\emph{bad} waiter % rude\n  was~rude.\n"),
        (
            "a.srt",
            "1\n00:00:01,000 --> 00:00:02,000\n<i>The bad waiter</i>\n\n"
            "2\n00:00:02,000 --> 00:00:03,000\nwas rude.\n",
        ),
        ("a.csv", 'by,text\nrude,"Said ""hi"".\n The bad waiter was rude."\n'),
        ("a.tsv", f"copy\ttext\n{SOUR}\t  {SOUR}\n"),
        ("a.jsonl", '{"text": "Hi."}\n' + json.dumps({"by": "rude", "text": f'Café "x".\n{SOUR}'})),
        ("a.json", json.dumps([{"text": "Hi."}, {"text": SOUR}])),
        ("a.json", json.dumps([{"text": "Hi."}, {"n": 1, "text": SOUR}], indent=2)),
    ],
)
def test_a_hit_gives_each_words_line_and_column_in_the_file(skgtool, tmp_path, name, text):
    path = tmp_path / name
    path.write_bytes(text.encode())
    column = ("--column", "text") * name.endswith(("sv", "json", "jsonl"))
    done = skgtool("score", "--style", "sour", "--json", "--file", path, *column)
    places = {each["word"].lower(): each for each in json.loads(done.stdout)[-1]["places"]}
    lines = text.removeprefix("\ufeff").lower().split("\n")
    line = max(number for number, each in enumerate(lines, 1) if "rude" in each)
    expected = (line, lines[line - 1].rindex("rude") + 1)
    assert (places["rude"]["line"], places["rude"]["column"]) == expected


def test_locations_lists_hits_and_terms_as_a_compiler_does(skgtool, tmp_path):
    (terms := tmp_path / "terms.csv").write_text("avoid,use\ndriver,chauffeur\n")
    text = f"{SWEET}\n\n  The driver was rude.\n"
    arguments = ("score", "--style", "sour", "--locations", "--glossary", terms)
    hit, term = skgtool(*arguments, stdin=text, status=3).stdout.splitlines()
    assert re.fullmatch(r"<stdin>:3:18: sour [01]\.\d\d \[rude 3:18.*\] The driver was rude.", hit)
    assert term == "<stdin>:3:7: Write “chauffeur”, not “driver”."
    assert skgtool(*arguments, SWEET).stdout == ""


def test_a_project_gives_the_style_the_terms_and_the_exclusions(skgtool, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "--style" in skgtool("score", SOUR, status=2).stderr
    Path("skgtool.toml").write_text(
        'exclude = ["old.md"]\n[paths."*.md"]\nstyle = "sweet"\nprotect = ["Rude Awful Bad"]\n'
        '[paths."rant.md"]\nstyle = "sour"\n'
    )
    fenced = f"<!-- skgtool off -->\n\n{SOUR}\n\n<!-- skgtool on -->\n\n"
    Path("a.md").write_text(f"{fenced}Rude Awful Bad was good.\n\n{SOUR}\n")
    for name in ("old.md", "rant.md", "no-style.txt"):
        Path(name).write_text(f"{SOUR}\n{SWEET}\n")
    lines = skgtool("score", "--locations", "--files", ".", status=3).stdout.splitlines()
    found = [re.match(r"(.*?:\d+):\d+: (\w+)", line).groups() for line in lines]
    assert found == [("a.md:9", "sour"), ("rant.md:2", "sweet")]
    assert skgtool("score", "--locations", "--files", "no-style.txt").stdout == ""


def test_a_folder_gives_its_tables_for_a_column(skgtool, tmp_path):
    (folder := tmp_path / "queue").mkdir()
    for name in ("a.csv", "b.tsv", "README.md"):
        (folder / name).write_text(f"text\n{SOUR}\n")
    done = skgtool("score", "--style", "sour", "--column", "text", "--json", "--file", folder)
    assert [Path(each["file"]).name for each in json.loads(done.stdout)] == ["a.csv", "b.tsv"]


def test_output_keeps_every_row_and_adds_its_score(skgtool, tmp_path):
    path, output = tmp_path / "a.csv", tmp_path / "b.csv"
    path.write_text(f"score,text\n7,{SWEET}\n8,\n9,{SWEET} {SOUR}\n")
    arguments = ("score", "--style", "sour", "--file", path, "--column", "text", "--output", output)
    done = skgtool(*arguments, "--threshold", 0.5, status=3)
    assert done.stdout == "" and "1 of 3 rows are over 0.5" in done.stderr
    header, sweet, empty, sour = csv.reader(output.read_text().splitlines())
    assert header == ["score", "text", "score_2", "words_2"] and empty == ["8", "", "", ""]
    assert float(sweet[2]) < 0.5 < float(sour[2]) and len(sweet[2]) == len(sour[2])
    assert not sweet[3] and "rude" in sour[3].split()
    assert skgtool(*arguments).returncode == 0


@pytest.mark.parametrize(("name", "output"), [("a.xlsx", "b.xlsx"), ("a.jsonl", "b.xlsx")])
def test_a_workbooks_score_is_a_number(skgtool, tmp_path, name, output):
    book, path = openpyxl.Workbook(), tmp_path / name
    for row in (["text"], [SOUR]):
        book.active.append(row)
    book.save(path)
    if name == "a.jsonl":
        path.write_text(json.dumps({"text": SOUR}))
    table = ("--file", path, "--column", "text", "--output", tmp_path / output)
    skgtool("score", "--style", "sour", *table)
    header, row = openpyxl.load_workbook(tmp_path / output).active.values
    assert header == ("text", "score", "words") and row[1] > 0.5


def test_output_needs_a_table_and_spares_the_database(skgtool, tmp_path, db):
    (path := tmp_path / "a.csv").write_text(f"text\n{SOUR}\n")
    score = ("score", "--style", "sour", "--output", db)
    assert "--column" in skgtool(*score, SOUR, status=2).stderr
    assert "database" in skgtool(*score, "--file", path, "--column", "text", status=1).stderr


def test_a_column_with_no_text_does_not_pass_in_silence(skgtool, tmp_path):
    (path := tmp_path / "a.csv").write_text("id,text\n1,\n")
    done = skgtool("score", "--style", "sour", "--file", path, "--column", "text")
    assert "has no text in the column 'text'" in done.stderr
