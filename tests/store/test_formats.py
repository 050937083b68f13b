"""Every format that was released still opens. fixtures/make_database.py makes the samples."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from skgtool import Example, Settings, Workspace
from skgtool.graph.parts import Node
from skgtool.store import history, runs
from skgtool.store.database import Database, current_format

SOURCE, OUTPUT = "My soup was really bad.", "My soup was really good."


@pytest.fixture(params=range(1, current_format() + 1))
def old(request, db):
    shutil.copyfile(Path(__file__).parents[2] / f"fixtures/format-{request.param}.db", db)
    with Workspace(db) as workspace:
        yield workspace


def shape(database):
    objects = "SELECT type, name FROM sqlite_master"
    columns = 'SELECT name, type, "notnull", dflt_value, pk FROM pragma_table_info(?)'
    return {
        (kind, name): set(map(tuple, database.rows(columns, [name])))
        for kind, name in database.rows(objects)
    }


def test_it_has_the_schema_of_a_new_file(old, tmp_path):
    with closing(Database(tmp_path / "new.db")) as new:
        assert shape(old.database) == shape(new), "schema.sql changed with no migration."
    assert old.database.problems() == []


def test_its_graph_is_whole_and_rewrites(old):
    graph, bad = old.graph("reviews"), Node("bad", "adjective", (3, 0), (4.0, 0.25))
    assert (graph.info.styles, graph.info.pairs) == (("sour", "sweet"), 4)
    assert graph.nodes(["bad"]) == [bad]
    assert [node.word for node in graph.related(bad, "antonym", 1, 3)] == ["good"]
    assert graph.examples_by_id(graph.containing("café", 1)) == [
        Example("the dirty café had bad coffee", "the clean café had good coffee")
    ]
    assert old.score([SOURCE], "sour")[0].score > 0.5
    assert old.rewrite(SOURCE, "sweet", Settings(strategy="edit")).output == OUTPUT


def test_its_runs_and_history_are_there(old):
    copy, edit = runs.list_runs(old.database)
    assert (copy.strategy, edit.strategy, edit.graph) == ("copy", "edit", "reviews")
    assert edit.scores["rbleu"].value == pytest.approx(100)
    (output,) = runs.run_outputs(old.database, edit.id)
    assert (output.source, output.output, output.references) == (SOURCE, OUTPUT, (OUTPUT,))
    assert [(each.source, each.output) for each in history.search(old.database, "soup")] == [
        (SOURCE, OUTPUT)
    ]
