import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from skgtool import SkgError, Workspace
from skgtool.store import database as module
from skgtool.store.database import Database, current_format

ADD_NOTES = "ALTER TABLE graphs ADD COLUMN notes TEXT; UPDATE graphs SET notes = 'from ' || name;"


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def version(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


def folder(path):
    return {file.name: file.read_bytes() for file in path.parent.iterdir()}


def spoil_table(path, table):
    with closing(sqlite3.connect(path)) as connection:
        sql = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = connection.execute(sql, [table]).fetchone()
    with path.open("rb+") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def foreign(path):
    path.unlink()
    run_sql(path, "CREATE TABLE graphs (x); INSERT INTO graphs VALUES (1)")


SPOILT = {
    "text": (lambda path: path.write_text("eggs, milk\n" * 100), "not a skgtool database"),
    "one byte": (lambda path: path.write_text("\n"), "not a skgtool database"),
    "foreign": (foreign, "not a skgtool database"),
    "another program's": (lambda p: run_sql(p, "PRAGMA application_id = 7"), "not a skgtool"),
    "newer": (lambda path: run_sql(path, "PRAGMA user_version = 99"), "format 99.*Upgrade"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "is damaged"),
    "a bad page": (lambda path: spoil_table(path, "rewrites"), "is damaged"),
}


@pytest.mark.parametrize(("spoil", "message"), SPOILT.values(), ids=SPOILT)
@pytest.mark.parametrize("change", ["build", "remove"])
def test_a_corrupt_foreign_or_newer_file_is_refused_untouched(
    workspace, db, reviews, spoil, message, change
):
    workspace.close()
    spoil(db)
    before = folder(db)
    with pytest.raises(SkgError, match=message), Workspace(db) as spoilt:
        spoilt.build("more", reviews) if change == "build" else spoilt.remove("reviews")
    assert folder(db) == before


def test_an_empty_file_becomes_a_database(db):
    db.touch()
    Database(db).close()
    assert version(db) == current_format()


@pytest.mark.parametrize("name", ["a b#c?.db", "100%.db", "é/new folder/x.db"])
def test_any_path_names_its_own_file(tmp_path, name):
    Database(tmp_path / name).close()
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [tmp_path / name]


def test_the_one_file_holds_everything_and_rewrites_elsewhere(workspace, db, tmp_path, skgtool):
    assert list(tmp_path.iterdir()) == [db]  # even while it is open
    copy = shutil.copy(db, tmp_path / "copy.db")
    done = skgtool("rewrite", "the food was bad", "--to", "sweet", "--strategy=edit", "--db", copy)
    assert "good" in done.stdout
    assert sorted(tmp_path.iterdir()) == [copy, db]
    assert copy.read_bytes() == db.read_bytes()


def test_a_failed_transaction_changes_nothing(workspace):
    with pytest.raises(KeyboardInterrupt), workspace.database.writing():
        workspace.remove("reviews")
        raise KeyboardInterrupt
    assert len(list(workspace.graph("reviews").examples)) == 7


def test_listing_graphs_imports_nothing_heavy(workspace, db):
    script = (
        "import sys; from skgtool.cli import cli\n"
        "cli.main(['graphs', '--db', sys.argv[1]], standalone_mode=False)\n"
        "assert not {'sqlite_utils', 'numpy', 'nltk', 'torch'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script, db], capture_output=True, text=True)
    assert (done.stderr, done.returncode) == ("", 0)


@pytest.fixture
def migrations(workspace, monkeypatch):
    """The test's database has today's format; what is added to this list comes after it."""
    workspace.close()
    monkeypatch.setattr(module, "MIGRATIONS", list(module.MIGRATIONS))
    return module.MIGRATIONS


def test_migrations_run_in_order_and_only_once(migrations, db):
    for script, notes in [
        (ADD_NOTES, "from reviews"),
        ("UPDATE graphs SET notes = notes || '!';", "from reviews!"),
    ]:
        migrations.append(script)
        for _ in range(2):
            with closing(Database(db)) as database:
                assert database.rows("SELECT notes FROM graphs")[0][0] == notes
        assert version(db) == current_format()


def test_a_migration_that_fails_undoes_those_before_it(migrations, db):
    before = folder(db)
    migrations += [ADD_NOTES, "DROP TABLE absent;"]
    with pytest.raises(SkgError, match="absent"):
        Database(db)
    assert folder(db) == before


def test_a_migration_may_remake_a_table_without_losing_its_children(migrations, db):
    migrations.append(
        "CREATE TABLE kept AS SELECT * FROM graphs; DELETE FROM graphs;"
        "INSERT INTO graphs SELECT * FROM kept; DROP TABLE kept;"
    )
    with Workspace(db) as migrated:
        assert len(list(migrated.graph("reviews").examples)) == 7


def test_a_read_only_file_is_migrated_in_memory(migrations, db):
    before = folder(db)
    migrations.append(ADD_NOTES)
    with closing(Database(db, read_only=True)) as database:
        assert database.rows("SELECT notes FROM graphs")[0][0] == "from reviews"
        with pytest.raises(SkgError, match="read-only"), database.writing() as tables:
            tables.execute("DELETE FROM graphs")
    assert folder(db) == before
