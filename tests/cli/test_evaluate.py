import json

import pytest

from skgtool import Style, Term


@pytest.fixture
def files(tmp_path):
    table, system = tmp_path / "test.tsv", tmp_path / "ours.txt"
    table.write_text(
        "sour\tsweet\nmy soup was really bad\tmy soup was really good\n"
        "that was a dirty little cafe\tthat was a clean little cafe\n"
    )
    system.write_text("my soup was really good\n\n")
    return table, system


def test_eval_stores_runs_that_runs_and_report_show(skgtool, workspace, files):
    table, system = files
    choices = ["--strategy", "edit", "--system", system, "--metrics", "rbleu,sbleu", "--json"]
    edit, ours, copy = json.loads(skgtool("eval", table, "--to", "sweet", *choices).stdout)
    assert {"id", "strategy", "model", "shots", "n", "seconds", "scores"} <= set(edit)
    assert edit["scores"]["rbleu"] > copy["scores"]["rbleu"]
    assert (ours["strategy"], ours["n"], ours["empty"]) == ("system", 2, 1)

    listed = json.loads(skgtool("runs", "--json").stdout)
    assert [run["scores"] for run in listed] == [run["scores"] for run in (copy, edit, ours)]
    assert skgtool("runs", "--outputs", ours["id"]).stdout == system.read_text()
    skgtool("runs", "--remove", edit["id"])
    rows = skgtool("report", "--format", "csv").stdout.splitlines()[1:]
    assert [row.split(",")[1] for row in rows] == ["ours.txt", "copy"]
    latex = skgtool("report", "--format", "latex", "--metrics", "sBLEU").stdout
    assert r"System & sBLEU \\" in latex and "rBLEU" not in latex


def test_skipped_rows_keep_the_files_numbers(skgtool, workspace, files):
    chosen = ["--strategy", "copy", "--metrics", "chrf", "--decoding", "authors"]
    assert "rows 2 to 2" in skgtool("eval", files[0], "--to", "sweet", "--skip", 1, *chosen).stdout
    assert json.loads(skgtool("runs", "--outputs", 1, "--json").stdout)[0]["row"] == 2


def test_mistakes_get_one_line(skgtool, files):
    table, system = files
    wrong = skgtool("eval", table, "--to", "sweet", "--system", system, "--metrics", "x", status=1)
    assert wrong.stderr.count("\n") == 1 and "no metric named 'x'" in wrong.stderr
    assert "no run 99999999999999999999" in skgtool("report", "9" * 20, status=1).stderr


def test_by_default_a_style_with_no_graph_gets_no_accuracy(skgtool, files):
    table, system = files
    done = skgtool("eval", table, "--to", "sweet", "--system", system)
    assert "--judge" in done.stderr
    header = done.stdout.splitlines()[2].split()
    assert header == ["Run", "System", "rBLEU", "sBLEU", "chrF", "Empty", "Unchanged", "s/row"]


def test_a_style_that_only_extends_another_has_its_graph_and_its_own_terms(
    skgtool, workspace, files
):
    workspace.save_style(Style("house", extends="sweet", glossary=(Term("soup", "broth"),)))
    choices = ["--strategy", "edit", "--metrics", "rbleu", "--json"]
    edit, _ = json.loads(skgtool("eval", files[0], "--to", "house", *choices).stdout)
    assert (edit["graph"], edit["from_style"]) == ("reviews", "sour")
    assert skgtool("runs", "--outputs", edit["id"]).stdout.startswith("My broth was really good\n")
