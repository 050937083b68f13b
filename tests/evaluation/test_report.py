import csv
import io
import json

import pytest
from markdown_it import MarkdownIt

from skgtool import SkgError, Workspace
from skgtool.evaluation import Experiment, MetricOptions, run_experiment
from skgtool.evaluation.formats import render
from skgtool.evaluation.report import stored_tables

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


def test_other_rows_get_another_table_and_other_methods_no_test(opened, scored):
    scored("cased.txt")
    scored("lower.txt", scoring=MetricOptions(lowercase=True))
    scored("few.txt", limit=2)
    whole, few = stored_tables(opened.database)
    assert [bool(row.p_values) for row in whole.rows] == [False, True, False]
    assert any("not measured alike" in note for note in whole.notes())
    assert few.title.endswith("rows 1 to 2")


def test_a_label_stays_text_in_every_format(opened, scored):
    scored(AWKWARD)
    tables = stored_tables(opened.database)
    assert "\x1b" not in render(tables, "table")
    page = MarkdownIt().enable("table").render(render(tables, "markdown"))
    assert ">=1+2 a|b_c_ &lt;i&gt;&amp;% ␛[2J.txt</td>" in page
    assert r"a\textbar{}b\_c\_ \textless{}i\textgreater{}\&\%" in render(tables, "latex")
    row = next(csv.DictReader(io.StringIO(render(tables, "csv"))))
    assert row["label"].startswith("'=1+2") and float(row["rbleu"]) == 100
