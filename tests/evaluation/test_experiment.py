import os
import signal
from dataclasses import replace

import pytest

from skgtool import Corpus, Example, ReadOptions, Settings, SkgError, Workspace
from skgtool.evaluation import Experiment, MetricOptions, run_experiment
from skgtool.evaluation.grid import variants
from skgtool.store import runs
from tests.forking import run_forked
from tests.models import Scripted


@pytest.fixture
def model():
    return Scripted(lambda request: f"reply {request.seed}")


@pytest.fixture
def evaluate(db, table, model, listener):
    def run(**choices):
        usual = {"files": [table], "to": "sweet", "metrics": ["rbleu"]}
        with Workspace(db, monitor=listener, backend=model) as opened:
            return run_experiment(opened, Experiment(**usual | choices))

    return run


def test_a_system_is_scored_beside_copy_with_no_graph(evaluate, perfect, db):
    system, copy = evaluate(systems=[perfect], metrics=["rbleu", "sbleu"])
    assert (system.strategy, system.scores["rbleu"].value, system.unchanged) == ("system", 100, 0)
    assert (copy.strategy, copy.scores["sbleu"].value, copy.unchanged) == ("copy", 100, 6)
    with Workspace(db) as opened:
        assert opened.graphs() == []


def test_a_starter_style_is_not_built_to_score_a_system(evaluate, write_lines, db):
    table = write_lines("t.tsv", ["positive\tnegative", "it was a good day\tit was a bad day"])
    system = write_lines("out.txt", ["it was a bad day"])
    run, _ = evaluate(files=[table], to="negative", systems=[system])
    assert (run.from_style, run.scores["rbleu"].value) == ("positive", 100)
    with Workspace(db) as opened:
        assert opened.graphs() == []


def test_empty_and_one_word_outputs_are_scored_and_counted(evaluate, write_lines):
    lines = write_lines("out.txt", ["", "good", " ", "", "", ""])
    run, _ = evaluate(systems=[lines], metrics=["rbleu", "chrf"])
    assert run.empty == 5
    assert run.scores["rbleu"].value == run.scores["rbleu"].high == 0
    assert 0 < run.scores["chrf"].value < 10


def test_a_wrong_or_missing_system_file_is_named(evaluate, write_lines, tmp_path):
    with pytest.raises(SkgError, match=r"short\.txt has 2 lines, but .* has 6 rows"):
        evaluate(systems=[write_lines("short.txt", ["a", "b"])])
    with pytest.raises(SkgError, match=r"long\.txt has 7 lines, but .* has 6 rows"):
        evaluate(systems=[write_lines("long.txt", "abcdefg")])
    with pytest.raises(SkgError, match=r"absent\.txt"):
        evaluate(systems=[tmp_path / "absent.txt"])


@pytest.mark.parametrize("end", ["\r\n", "\r", " \n"])
def test_line_ends_and_a_byte_order_mark_change_no_score(evaluate, rows, tmp_path, end):
    path = tmp_path / "out.txt"
    path.write_bytes((end.join(text for _, text in rows) + end * 3).encode("utf-8-sig"))
    assert evaluate(systems=[path])[0].scores["rbleu"].value == 100


def test_skip_and_limit_choose_the_same_rows_of_a_system(evaluate, perfect, write_lines, rows):
    part = write_lines("part.txt", [text for _, text in rows[2:5]])
    found = evaluate(systems=[perfect, part], skip=2, limit=3)
    assert [(run.n, run.scores["rbleu"].value) for run in found[:2]] == [(3, 100)] * 2
    with pytest.raises(SkgError, match="leaves none"):
        evaluate(systems=[perfect], skip=6)


def test_tokenised_outputs_against_natural_references_warn(evaluate, write_lines, listener):
    evaluate(systems=[write_lines("out.txt", ["it is n't good ."] * 6)])
    (warning,) = listener.warnings
    assert "out.txt are tokenised text and the references are natural" in warning


def test_a_file_with_no_references_gets_the_metrics_that_need_none(evaluate, write_lines):
    sources = write_lines("sources.txt", ["the soup was bad today"])
    (copy,) = evaluate(files=[sources], strategies=["copy"], metrics=["rbleu", "sbleu", "chrf"])
    assert list(copy.scores) == ["sbleu"]


def test_the_grid_leaves_out_runs_that_would_repeat():
    found = variants(Settings(), ["edit", "standard"], ["one", "two"], [0, 2])
    assert [each.label(each.settings.model) for each in found] == [
        "edit",
        *(f"standard {shots}-shot {model}" for model in ("one", "two") for shots in (0, 2)),
    ]


def test_the_ablation_has_the_ten_rows_of_table_6(workspace, evaluate):
    *found, _ = evaluate(ablation=True, limit=1)
    relations = {run.ablation: run.settings["relations"] for run in found}
    assert len(relations) == 10 and {(run.strategy, run.shots) for run in found} == {("skg", 1)}
    assert (relations["no SR"], relations["o/ HypR"]) == ([], ["hypernym"])
    assert relations["w/o Syn"] == ["antonym", "hyponym", "hypernym"]


def test_a_run_stores_how_it_was_made(workspace, evaluate, model):
    run, _ = evaluate(strategies=["ecp"], limit=1)
    (output,) = runs.run_outputs(workspace.database, run.id)
    assert (run.model, run.model_revision) == ("scripted", "1")
    assert run.graph_digest == workspace.graph("reviews").info.digest
    assert "sacrebleu" in run.versions
    assert output.prompts == tuple(request.prompt for request in model.requests)
    assert output.event.startswith("reply") and output.scores == {"rbleu": 0}


def test_more_metrics_do_not_generate_again(workspace, evaluate, model):
    first, _ = evaluate(strategies=["standard"])
    model.requests.clear()
    again, _ = evaluate(strategies=["standard"], metrics=["chrf", "sbleu"])
    assert (again.id, model.requests) == (first.id, [])
    assert set(runs.get_run(workspace.database, first.id).scores) == {"rbleu", "sbleu", "chrf"}


def test_another_way_of_measuring_leaves_stored_scores_and_generates_nothing(
    workspace, evaluate, model, rows
):
    model.reply = lambda request: dict(rows)[request.prompt.split(": ")[1][:-7]].upper()
    cased = evaluate(strategies=["standard"])
    model.requests.clear()
    lower = evaluate(strategies=["standard"], scoring=MetricOptions(lowercase=True))
    assert cased[0].scores["rbleu"].value < 10 and lower[0].scores["rbleu"].value == 100
    assert model.requests == []
    assert [runs.get_run(workspace.database, run.id) for run in cased] == cased
    assert lower[1].label == "copy (lower-cased)"
    assert evaluate(strategies=["standard"]) == cased
    again = evaluate(strategies=["copy"], metrics=["chrf"], scoring=MetricOptions(lowercase=True))
    assert again[0].id == lower[1].id


def test_changed_code_starts_a_new_run_with_a_name_of_its_own(
    workspace, evaluate, tmp_path, monkeypatch
):
    def run_with(name, files):
        for path, text in {"strategies/edit.py": "old", **files}.items():
            (tmp_path / name / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name / path).write_text(text)
        monkeypatch.setattr("skgtool.evaluation.provenance.PACKAGE", tmp_path / name)
        return evaluate(strategies=["edit"], limit=1)[0].label

    assert run_with("first", {}) == "edit"
    assert run_with("same", {"cli/help.py": "new", "text/__pycache__/a.pyc": ""}) == "edit"
    assert run_with("code", {"strategies/edit.py": "new"}) == "edit (2)"
    weights = "rewriting/weights/rewriter/adapter_model.safetensors"
    assert run_with("weights", {weights: "1"}) == "edit (3)"
    assert run_with("retrained", {weights: "2"}) == "edit (4)"
    assert run_with("anywhere", {"evaluation/judge.safetensors": "1"}) == "edit (5)"


def test_a_run_records_its_decoding(workspace, evaluate):
    chosen = {"strategies": ["standard", "edit"], "limit": 1}
    adapted, edit, _ = evaluate(**chosen)
    authors, same_edit, _ = evaluate(settings=Settings(decoding="authors"), **chosen)
    assert [run.settings["decoding"] for run in (adapted, authors)] == ["adapted", "authors"]
    assert (authors.label, same_edit.id) == (f"{adapted.label} decoding=authors", edit.id)


def test_no_two_runs_on_the_same_rows_share_a_name(workspace, evaluate, reviews, write_lines):
    workspace.build("twin", Corpus(reviews.styles, list(reviews.examples)[1:]))
    for choices in ({"graph": "reviews"}, {"graph": "twin"}, {"graph": "twin", "batch_size": 2}):
        evaluate(strategies=["edit"], limit=1, **choices)
    for line in ("one", "two"):
        evaluate(systems=[write_lines("out.txt", [line])], limit=1, graph="twin")
    assert [run.label for run in runs.list_runs(workspace.database)] == [
        *("copy", "edit", "edit (graph twin)", "edit (2)", "out.txt", "out.txt (2)")
    ]


@pytest.mark.parametrize(
    ("name", "header", "columns"),
    [
        ("t.tsv", "sweet", 1),
        ("t.csv", "Sweet text", 1),
        ("t.tsv", "sweet1\tsweet2", 2),
        ("t.tsv", "reference", 1),
        ("t.txt", "sweet", 1),
    ],
)
def test_references_alone_are_refused(evaluate, write_lines, name, header, columns):
    lines = ["\t".join([f"the {food} was very good"] * columns) for food in ("tea", "pie", "egg")]
    with pytest.raises(SkgError, match=r"no \w+ text to rewrite"):
        evaluate(files=[write_lines(name, [header, *lines])], strategies=["copy"])


@pytest.mark.parametrize("name", ["t.tsv", "t.csv"])
def test_commas_do_not_make_one_style_into_two_columns(workspace, evaluate, write_lines, name):
    lines = [f"we had the {food}, and it was very good" for food in ("tea", "pie", "egg")]
    with pytest.raises(SkgError, match="no sour text to rewrite"):
        evaluate(files=[write_lines(name, ["sweet", *lines])], strategies=["copy"])
    (copy,) = evaluate(files=[write_lines(name, ["sour", *lines])], strategies=["copy"])
    assert [row.source for row in runs.run_outputs(workspace.database, copy.id)] == lines


def test_a_column_that_is_asked_for_is_read_whatever_its_name(evaluate, write_lines):
    files = [write_lines("t.tsv", ["sweet", "the tea was good"])]
    (copy,) = evaluate(files=files, strategies=["copy"], reading=ReadOptions(text_column="sweet"))
    assert copy.n == 1


def test_whatever_decides_the_outputs_starts_a_new_run(workspace, evaluate, model, reviews):
    def run_id(**choices):
        return evaluate(strategies=["skg"], limit=1, **choices)[0].id

    ids = [run_id(), run_id(settings=Settings(seed=1))]
    model.info = replace(model.info, revision="2")
    ids.append(run_id())
    more = Corpus(reviews.styles, [*reviews.examples, Example("cold tea", "hot tea")])
    workspace.build("reviews", more, replace=True)
    ids += [run_id(), run_id(fresh=True)]
    assert len(set(ids)) == 5
    assert runs.find_run(workspace.database, ids[3]) is None


def test_a_leaked_row_is_counted_and_is_not_its_own_demonstration(
    workspace, evaluate, write_lines, model, listener
):
    lines = [
        "sour\tsweet",
        "The food was bad.\tThe food was good.",
        "my tea was bad\tmy tea was ok",
    ]
    run, _ = evaluate(files=[write_lines("t.tsv", lines)], strategies=["standard"], shots=[4])
    assert run.overlap == 1
    assert any("1 of 2 test rows occur" in warning for warning in listener.warnings)
    assert "the food was good" not in model.requests[0].prompt
    assert "the food was good" in model.requests[1].prompt


KILLED_AT_THE_FOURTH_ROW = """
import os, signal, sys
from skgtool import Workspace
from skgtool.evaluation import Experiment, run_experiment
from tests.models import Scripted

def reply(request):
    if len(model.requests) == 4:
        os.kill(os.getpid(), signal.SIGKILL)
    return f"reply {request.seed}"

model = Scripted(reply)
choices = {"strategies": ["contrastive"], "metrics": ["rbleu"], "batch_size": 2}
run_experiment(
    Workspace(sys.argv[1], backend=model), Experiment(files=sys.argv[2:], to="sweet", **choices)
)
"""


def test_a_killed_run_resumes_and_equals_an_unbroken_one(workspace, evaluate, model, db, table):
    ended = run_forked([str(db), str(table)], dict(os.environ), script=KILLED_AT_THE_FOURTH_ROW)
    assert ended.returncode == -signal.SIGKILL
    killed = runs.list_runs(workspace.database)[-1]
    assert (killed.status, killed.generated) == ("running", 2)

    def outputs(**choices):
        run, _ = evaluate(strategies=["contrastive"], batch_size=2, **choices)
        return run.id, [replace(o, seconds=0) for o in runs.run_outputs(workspace.database, run.id)]

    run_id, resumed = outputs()
    assert (run_id, len(model.requests)) == (killed.id, 4)
    assert resumed == outputs(fresh=True)[1]
    assert len({row.output for row in resumed}) == 6
