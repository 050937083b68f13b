from dataclasses import replace

import pytest

from skgtool import BuildOptions, Cancelled, Corpus, Monitor, SkgError
from skgtool.evaluation import Experiment, run_experiment
from skgtool.graph.build import build_graph
from skgtool.store import runs
from skgtool.store.graphs import save_graph
from skgtool.store.transfer import load_graph


def comparable(graph):
    return replace(
        graph,
        edges=set(graph.edges),
        substitutions=set(graph.substitutions),
        examples=list(graph.examples),
    )


def test_a_graph_is_read_back_as_it_was_built(workspace, reviews):
    built = build_graph(reviews, BuildOptions(keep=1), Monitor())
    assert comparable(load_graph(workspace.graph("reviews"))) == comparable(built)


def test_a_name_is_taken_in_any_case_until_it_is_replaced(workspace, reviews):
    with pytest.raises(SkgError, match="--replace"):
        workspace.build("REVIEWS", reviews)
    workspace.build("REVIEWS", Corpus(reviews.styles, reviews.examples[:2]), replace=True)
    assert [(graph.name, graph.pairs) for graph in workspace.graphs()] == [("REVIEWS", 2)]


def test_removing_a_graph_leaves_none_of_its_rows(workspace):
    workspace.remove("reviews")
    for table in ("graphs", "nodes", "edges", "examples", "substitutions", "cues"):
        assert workspace.database.rows(f"SELECT * FROM {table}") == []
    assert workspace.database.rows("SELECT rowid FROM examples_fts('bad')") == []


def test_a_cancelled_replacement_keeps_the_old_graph(workspace):
    old, monitor = workspace.graph("reviews"), Monitor()
    monitor.cancel()
    with pytest.raises(Cancelled):
        save_graph(workspace.database, "reviews", load_graph(old), monitor, replace=True)
    assert workspace.graphs() == [old.info]


def test_of_two_builders_of_a_starter_the_second_takes_the_firsts_graph(workspace):
    graph, database = load_graph(workspace.graph("reviews")), workspace.database
    first, second = (save_graph(database, "x", graph, Monitor(), starter="abc") for _ in "12")
    assert first == second


@pytest.mark.parametrize("change", ["replace", "remove"])
def test_runs_outlive_their_graph(workspace, reviews, tmp_path, skgtool, change):
    test = tmp_path / "test.tsv"
    test.write_text("sour\tsweet\nmy soup was really bad\tmy soup was really good\n")
    experiment = Experiment(files=[test], to="sweet", strategies=["edit"], metrics=["rbleu"])
    run, _ = run_experiment(workspace, experiment)
    outputs = runs.run_outputs(workspace.database, run.id)
    if change == "replace":
        workspace.build("reviews", Corpus(("dull", "bright"), reviews.examples[:3]), replace=True)
    else:
        workspace.remove("reviews")
    assert runs.get_run(workspace.database, run.id) == run
    assert runs.run_outputs(workspace.database, run.id) == outputs != []
    assert f"{run.scores['rbleu'].value:.2f}" in skgtool("report").stdout
