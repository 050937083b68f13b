"""What release 0.1.0 saved opens whole: its database, exports, preferences and page addresses."""

import asyncio
import hashlib
import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import asdict

from skgtool import Settings, Workspace
from skgtool.store import database
from tests.promises.interface import FIXTURES, RELEASE

OLD_DATABASE = FIXTURES / "format-1.db"


def lost_rows(path):
    """Count the released database's rows that `path` lacks, by table. New columns are ignored."""
    with (
        closing(sqlite3.connect(f"{OLD_DATABASE.as_uri()}?immutable=1", uri=True)) as old,
        closing(sqlite3.connect(path)) as new,
    ):
        lost = {}
        tables = "SELECT name FROM pragma_table_list WHERE type IN ('table', 'view')"
        for (table,) in old.execute(f"{tables} AND name NOT LIKE 'sqlite%'"):
            columns = old.execute("SELECT name FROM pragma_table_info(?)", [table])
            query = f"SELECT {', '.join(f'[{name}]' for (name,) in columns)} FROM {table}"
            lost[table] = (Counter(old.execute(query)) - Counter(new.execute(query))).total()
        return {table: count for table, count in lost.items() if count}


def test_the_sample_is_the_file_that_the_release_wrote():
    digest = hashlib.sha256(OLD_DATABASE.read_bytes()).hexdigest()
    assert digest == "797f9abafc73f65c68a7a82756838cbc6aff8488e1d19f8e00e28914917a51b0"


def test_every_row_is_there_after_every_migration(old_db):
    with Workspace(old_db) as workspace:
        assert workspace.database.problems() == []
        assert (
            workspace.rewrite("A bad bed.", "sweet", Settings(strategy="edit")).output
            == "A good bed."
        )
    assert lost_rows(old_db) == {}


def test_a_migration_that_loses_a_row_is_noticed(old_db, monkeypatch):
    careless = "ALTER TABLE rewrites ADD COLUMN spare; UPDATE rewrites SET output = '';"
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, careless])
    with Workspace(old_db) as workspace:
        workspace.graphs()
    assert lost_rows(old_db) == {"rewrites": 1}


def test_an_export_is_imported_whole(old_db, tmp_path):
    export = shutil.copyfile(RELEASE / "reviews.skg", tmp_path / "reviews.skg")
    with Workspace(old_db) as old, Workspace(tmp_path / "new.db") as new:
        new.import_graph(export)
        expected, found = old.graph("reviews"), new.graph("reviews")
        assert found.info.to_json() == expected.info.to_json()
        assert list(found.examples) == list(expected.examples)
        assert new.inspect("a bad, dirty bed", "sweet") == old.inspect("a bad, dirty bed", "sweet")
    assert export.read_bytes() == (RELEASE / "reviews.skg").read_bytes()


def test_the_terminal_uis_preferences_are_all_read(tmp_path, monkeypatch):
    from skgtool.tui.preferences import load_preferences

    monkeypatch.setenv("SKGTOOL_DATA", str(tmp_path))
    saved = json.loads(shutil.copyfile(RELEASE / "tui.json", tmp_path / "tui.json").read_bytes())
    assert saved.items() <= asdict(load_preferences()).items()


def test_bookmarked_pages_open(old_db):
    from datasette.app import Datasette

    with closing(sqlite3.connect(old_db)) as connection:
        (digest,) = connection.execute("SELECT test_digest FROM runs").fetchone()
    pages = {
        "": "reviews",
        "/test": "reviews",
        "/test/graph/reviews": "sweet",
        "/test/graph/reviews/words": "dirty",
        "/test/graph/reviews/substitutions": "clean",
        "/test/graph/reviews/word/bad": "good",
        "/test/graph/reviews/word/bad/edges": "good",
        "/test/leaderboards": "sweet",
        f"/test/leaderboard/{digest}/sweet": "edit",
        "/test/run/1": "soup",
        "/test/compare?a=1&b=2": "soup",
    }
    with Workspace(old_db) as workspace:
        workspace.graphs()  # migrates it, as `skgtool browse` does
    with asyncio.Runner() as runner:
        client = Datasette([str(old_db)]).client
        for address, word in pages.items():
            response = runner.run(client.get(f"/-/skg{address}"))
            assert (response.status_code, word in response.text) == (200, True), address
