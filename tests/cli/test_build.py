import json

import pytest

from tests.conftest import PAIRS


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "pairs.csv"
    rows = [("Sour", "Sweet"), *PAIRS, ("", ""), ("no rewrite yet", "")]
    path.write_text("".join(f"{first};{second}\n" for first, second in rows))
    return path


def test_build_says_what_it_read_skipped_and_built(skgtool, table):
    done = skgtool("build", "mine", table, "--keep", 1)
    assert "Read 9 rows, skipped 2: 1 empty, 1 with no sweet text." in done.stderr
    assert "very little text" in done.stderr
    assert done.stdout.startswith("Built mine from 7 sour and 7 sweet sentences (7 pairs): ")


def test_a_taken_name_is_refused_before_the_files_are_read(skgtool, workspace):
    assert "--replace" in skgtool("build", "reviews", "absent.csv", status=1).stderr


def test_rebuild_gives_the_same_graph_from_the_stored_examples(skgtool, workspace):
    before = workspace.graph("reviews").info.to_json()
    assert json.loads(skgtool("build", "reviews", "--rebuild", "--json").stdout) == before


@pytest.mark.parametrize("arguments", [[], ["--rebuild", "a.csv"], ["--rebuild", "--keep", 1]])
def test_files_are_needed_unless_rebuilding(skgtool, arguments):
    assert "files" in skgtool("build", "mine", *arguments, status=2).stderr
