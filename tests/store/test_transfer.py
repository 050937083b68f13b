import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skgtool import BuildOptions, Corpus, Example, SkgError, Workspace
from skgtool.store import history
from skgtool.store.transfer import load_graph
from tests.conftest import PAIRS

TEXTS = st.one_of(
    st.sampled_from([text for pair in PAIRS for text in pair]),
    st.text(st.characters(codec="utf-8", exclude_characters="\0"), min_size=1, max_size=20),
)
PAIR = st.builds(Example, TEXTS, TEXTS)
EXAMPLE = PAIR | st.builds(Example, TEXTS, st.none()) | st.builds(Example, st.none(), TEXTS)


def whole(workspace, name):
    stored = workspace.graph(name)
    return replace(stored.info, id=0), replace(load_graph(stored), examples=list(stored.examples))


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def schema(workspace):
    return [tuple(row) for row in workspace.database.rows("SELECT * FROM sqlite_master")]


@pytest.fixture
def exported(workspace, tmp_path):
    workspace.export_graph("reviews", tmp_path / "reviews.db")
    return tmp_path / "reviews.db"


@settings(max_examples=15)
@given(PAIR, st.lists(EXAMPLE, max_size=12), st.sampled_from([0.2, 1]))
def test_export_then_import_changes_nothing(tmp_path_factory, pair, examples, keep):
    folder = tmp_path_factory.mktemp("transfer")
    corpus = Corpus(("a 'b'", "ü"), [pair, *examples])
    with Workspace(folder / "here.db") as here, Workspace(folder / "there.db") as there:
        there.build("other", corpus)  # so that every id differs
        here.build("mine", corpus, BuildOptions(keep=keep))
        here.export_graph("mine", folder / "mine.db")
        there.import_graph(folder / "mine.db")
        assert whole(there, "mine") == whole(here, "mine")


def test_an_export_holds_no_history_and_no_other_graph(workspace, tmp_path):
    secret = "a confidential plan"
    past = history.PastRewrite(
        style="sweet", graph=None, strategy="edit", model=None, source=secret, output=secret
    )
    history.remember(workspace.database, past)
    workspace.build("private", Corpus(("a", "b"), [Example(secret, secret)]))
    workspace.export_graph("reviews", tmp_path / "out.db")
    assert b"confidential" not in (tmp_path / "out.db").read_bytes()


def test_an_export_overwrites_only_when_asked_and_never_the_database(workspace, exported, db):
    exported.write_text("mine")
    for path, overwrite, message in [
        (exported, False, "--replace"),
        (db, True, "the database itself"),
        (db.parent, True, "cannot be written"),
        (db.parent / "absent" / "x.db", False, "cannot be written"),
    ]:
        with pytest.raises(SkgError, match=message):
            workspace.export_graph("reviews", path, replace=overwrite)
    assert exported.read_text() == "mine"
    workspace.export_graph("reviews", exported, replace=True)
    assert workspace.import_graph(exported, name="again").pairs == 7


def test_only_rows_cross_over_and_the_file_is_left_alone(workspace, exported):
    run_sql(
        exported,
        """
        CREATE TABLE extra (x);
        CREATE VIEW seen AS SELECT 1;
        CREATE TRIGGER emptying AFTER INSERT ON graphs BEGIN DELETE FROM nodes; END;
        INSERT INTO rewrites (style, strategy, source, output) VALUES ('a', 'b', 'c', 'd');
        UPDATE graphs SET name = '''); DROP TABLE runs; --', starter = 'claimed';
        """,
    )
    before, file = schema(workspace), exported.read_bytes()
    info = workspace.import_graph(exported)
    assert (info.name, info.starter) == ("'); DROP TABLE runs; --", None)
    assert whole(workspace, info.name)[1] == whole(workspace, "reviews")[1]
    assert history.search(workspace.database) == []
    assert (schema(workspace), exported.read_bytes()) == (before, file)


@pytest.mark.parametrize(
    "change",
    [
        "DROP TABLE cues; CREATE VIEW cues AS SELECT 1 AS graph_id, '' AS cue, 0.0 AS weight",
        "ALTER TABLE nodes ADD COLUMN computed TEXT AS (upper(word))",
        "UPDATE graphs SET digest = '../../elsewhere'",
        "UPDATE graphs SET counts = '['",
        "UPDATE graphs SET name = ' '",
        "UPDATE nodes SET polarity_1 = 'high'",
        "UPDATE cues SET weight = 1e999",
        "UPDATE substitutions SET replacement = CAST(replacement AS BLOB)",
        "UPDATE examples SET text_1 = hex(zeroblob(60000)) WHERE id = 1",
        "DELETE FROM examples WHERE id = 1",
        "DELETE FROM nodes WHERE word = 'bad'",
        "PRAGMA ignore_check_constraints = ON; UPDATE edges SET kind = kind || 'x'",
    ],
)
def test_a_file_that_is_not_a_plain_whole_graph_replaces_nothing(workspace, exported, db, change):
    run_sql(exported, change)
    before = workspace.graphs()
    with pytest.raises(SkgError, match=r"reviews\.db does not hold a whole graph"):
        workspace.import_graph(exported, replace=True)
    assert workspace.graphs() == before


@pytest.mark.parametrize("length", [0, 1, 50, 20_000])
def test_a_file_cut_short_is_refused_by_name(workspace, exported, length):
    exported.write_bytes(exported.read_bytes()[:length])
    with pytest.raises(SkgError, match=r"reviews\.db") as refusal:
        workspace.import_graph(exported, replace=True)
    assert "--db" not in str(refusal.value)


def test_a_database_of_several_graphs_gets_the_way_to_take_one_out(workspace, db, exported):
    workspace.import_graph(exported, name="twin")
    with Workspace(exported) as other, pytest.raises(SkgError, match=r"2 graphs.*skgtool export"):
        other.import_graph(db)


def test_importing_what_is_no_database_asks_for_an_export(workspace, tmp_path):
    (tmp_path / "notes.db").write_text("not a database, only some notes")
    with pytest.raises(SkgError, match="is not a skgtool database") as raised:
        workspace.import_graph(tmp_path / "notes.db")
    assert raised.value.remedy == "Name a file made by `skgtool export`."
