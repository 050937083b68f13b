"""A script written from release 0.1.0's docs/commands.md. If it fails, change the package."""

import json
import shlex
import shutil
from pathlib import Path

import pytest

from tests.promises.interface import RELEASE

# For each command line, the fields of the JSON that the release printed.
PRINTED = json.loads((RELEASE / "json-fields.json").read_text("utf-8"))
pytestmark = pytest.mark.usefixtures("old_db")


def fields(value, path=""):
    """List the path and type of each value. The items of a list share one path."""
    if isinstance(value, dict):
        return {field for key, each in value.items() for field in fields(each, f"{path}.{key}")}
    if isinstance(value, list):
        return {f"{path}[]"}.union(*(fields(each, f"{path}[]") for each in value))
    kinds = {str: "string", bool: "boolean", int: "number", float: "number", type(None): "null"}
    return {f"{path}: {kinds[type(value)]}"}


@pytest.fixture(autouse=True)
def files(old_db):
    Path("pairs.tsv").write_text("grim\tglad\nan awful day\ta lovely day\nsad tea\thappy tea\n")
    Path("test.tsv").write_text("sour\tsweet\nMy tea was really bad.\tMy tea was really good.\n")
    Path("note.md").write_text("# Lunch\n\n`bad` is bad.\n")
    Path("rows.csv").write_text("id,text\n1,A bad bed.\n")
    shutil.copyfile(RELEASE / "reviews.skg", "reviews.skg")


@pytest.mark.parametrize("command", PRINTED)
def test_json_keeps_its_fields(skgtool, command):
    printed = json.loads(skgtool(*shlex.split(command), "--json").stdout)
    assert set(PRINTED[command]) - fields(printed) == set()


def test_rewriting_text_files_and_tables(skgtool):
    def edit(*arguments, **options):
        return skgtool("rewrite", "--to=sweet", "--strategy=edit", *arguments, **options).stdout

    assert edit("A bad bed.") == edit(stdin="A bad bed.\n") == "A good bed.\n"
    assert edit("A bad bed.", "--diff") == "A [-bad-]{+good+} bed.\n"
    assert edit("--file", "note.md", "--in-place") == ""
    assert Path("note.md").read_text() == "# Lunch\n\n`bad` is good.\n"
    edit("--file", "rows.csv", "--column", "text", "--output", "new.csv")
    assert Path("new.csv").read_text() == "id,text,rewrite,warnings\n1,A bad bed.,A good bed.,\n"


def test_moving_a_graph_and_reading_runs(skgtool):
    skgtool("export", "reviews", "new.skg")
    skgtool("remove", "reviews")
    skgtool("--db", "other.db", "import", "new.skg", "--name", "hotels")
    assert "hotels" in skgtool("graphs", "--db", "other.db").stdout
    assert skgtool("runs", "--outputs", 2).stdout == "My soup was really good.\n"
    assert len(skgtool("report", "--format", "csv").stdout.splitlines()) == 3


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("score 'A good bed.' --style sour --threshold 0.5", 0),
        ("rewrite hello --to nothing", 1),
        ("rewrite --no-such-option", 2),
        ("score 'A bad bed.' --style sour --threshold 0.5", 3),
    ],
)
def test_exit_statuses(skgtool, command, status):
    assert skgtool(*shlex.split(command), status=status).returncode == status
