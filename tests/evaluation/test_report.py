import csv
import io
import json
import re
import shutil
import subprocess

import pytest
from markdown_it import MarkdownIt

from skgtool import SkgError, Workspace
from skgtool.evaluation import Experiment, MetricOptions, run_experiment
from skgtool.evaluation.formats import render
from skgtool.evaluation.report import stored_tables, with_columns

AWKWARD = "=1+2 a|b_c_ <i>&% \x1b[2J.txt"


@pytest.fixture
def opened(db):
    with Workspace(db) as workspace:
        yield workspace


@pytest.fixture
def scored(opened, table, write_lines, rows):
    def run(name, **choices):
        system = write_lines(name, [text for _, text in rows])
        experiment = Experiment(
            files=[table], to="sweet", systems=[system], metrics=["rbleu"], **choices
        )
        return run_experiment(opened, experiment)[0]

    return run


def test_a_report_of_one_run_has_copy_an_interval_and_a_test(opened, scored):
    run = scored("ours.txt")
    scored("other.txt")
    ours, copy = json.loads(render(stored_tables(opened.database, [run.id]), "json"))
    assert (ours["baseline"], copy["strategy"]) == (copy["id"], "copy")
    assert ours["intervals"]["rbleu"] == [100, 100]
    assert ours["p_values"]["rbleu"] == pytest.approx(2 / 2**6, abs=0.015)


def test_the_baseline_is_chosen_by_label_or_id(opened, scored):
    one, two = scored("one.txt"), scored("two.txt")
    for name in ("one.txt", str(one.id)):
        (table,) = stored_tables(opened.database, [two.id], name)
        assert table.rows[0].p_values == {"rbleu": 1}
    with pytest.raises(SkgError, match="one of these ids"):
        stored_tables(opened.database, baseline="system")
    with pytest.raises(SkgError, match=r"two\.txt"):
        stored_tables(opened.database, baseline="three.txt")


def test_other_rows_and_other_methods_get_tables_of_their_own(opened, scored):
    scored("cased.txt")
    lower = scored("lower.txt", scoring=MetricOptions(lowercase=True))
    scored("few.txt", skip=1, limit=2)
    found = stored_tables(opened.database)
    assert [[row.run.label for row in table.rows] for table in found] == [
        ["cased.txt", "copy"],
        ["lower.txt", "copy (lower-cased)"],
        ["few.txt", "copy"],
    ]
    assert all(table.rows[0].p_values for table in found)
    assert found[2].title.endswith("rows 2 to 3")
    assert stored_tables(opened.database, [lower.id]) == found[1:2]


@pytest.fixture
def for_a_paper(opened, table, write_lines, rows, tmp_path):
    (tmp_path / "old").mkdir()
    systems = [
        write_lines("ours.txt", [text for _, text in rows]),
        write_lines("old/ours.txt", ["", *(text for _, text in rows[1:])]),
        write_lines(AWKWARD, ["no"] * 6),
    ]
    metrics = ["rbleu", "sbleu", "chrf"]
    run_experiment(opened, Experiment(files=[table], to="sweet", systems=systems, metrics=metrics))
    return stored_tables(opened.database)


def test_latex_has_the_chosen_columns_a_label_and_the_best_in_bold(for_a_paper, tmp_path):
    text = render(with_columns(for_a_paper, ["chrf", "rbleu"]), "latex")
    assert r"System & chrF\,$\uparrow$ & rBLEU\,$\uparrow$ \\" in text
    assert re.findall(r"textbf{(.*?)}", text) == ["100.0", "100.0"]
    assert re.search(r"\\label{tab:[a-z0-9-]+-test-to-sweet}", text)
    assert "Empty outputs: 1 for old ours." in text and r"\midrule" in text
    assert not re.search(r"/|\.txt|\.tsv|Run|hline", text)
    with pytest.raises(SkgError, match="None of these runs has a score for Acc"):
        with_columns(for_a_paper, ["acc"])


@pytest.mark.slow
@pytest.mark.parametrize("packages", ["booktabs", "booktabs,graphicx"])
def test_latex_compiles(for_a_paper, tmp_path, packages):
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not on PATH")
    body = render(for_a_paper * 2, "latex")
    (tmp_path / "paper.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{{packages}}}\begin{{document}}"
        f"\n{body}\\end{{document}}"
    )
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "Overfull" in done.stdout) == (0, False), done.stdout
    labels = re.findall(r"\\newlabel{(.*?)}", (tmp_path / "paper.aux").read_text())
    assert len(set(labels)) == 2


def test_a_label_stays_text_in_every_format(opened, scored):
    scored(AWKWARD)
    tables = stored_tables(opened.database)
    assert "\x1b" not in render(tables, "table")
    page = MarkdownIt().enable("table").render(render(tables, "markdown"))
    assert ">=1+2 a|b_c_ &lt;i&gt;&amp;% ␛[2J.txt</td>" in page
    assert r"a\textbar{}b\_c\_ \textless{}i\textgreater{}\&\%" in render(tables, "latex")
    row = next(csv.DictReader(io.StringIO(render(tables, "csv"))))
    assert row["label"].startswith("'=1+2") and float(row["rbleu"]) == 100
