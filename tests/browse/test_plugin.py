import html
import re
import shutil
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from urllib.parse import urljoin

import pytest
from datasette.utils import tilde_encode

from skgtool import Settings, Workspace
from skgtool.browse.ranking import shot_series
from skgtool.evaluation import Experiment, run_experiment
from skgtool.evaluation.report import stored_tables
from skgtool.store.browsing_file import CANNED_QUERIES
from skgtool.store.runs import list_runs
from tests.browse.sample import REFERENCES, SCRIPT, add_graph, add_run, node
from tests.models import Scripted

TABLES = (
    *("graphs", "nodes", "edges", "examples", "substitutions"),
    *("runs", "outputs", "scores", "word_edges", "run_scores"),
)


@pytest.fixture
def get(datasette, sample, db):
    """Gets pages of a copy of the sample, which is served under the name `test`."""
    shutil.copy(sample, db)
    return datasette(db)


@pytest.fixture
def foreign(tmp_path):
    path = tmp_path / "foreign.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("CREATE TABLE graphs (name); INSERT INTO graphs VALUES ('pie')")
    return path


def test_every_link_leads_to_a_page_on_which_markup_stays_text(get):
    due, seen = ["/-/skg", "/-/skg/test/compare?a=9&b=10"], set()
    while due:
        address = due.pop()
        if address in seen or not address.startswith("/-/skg") or "/word/moan" in address:
            continue
        seen.add(address)
        response = get(address)
        assert response.status_code == 200, address
        assert not re.search("<script|<img|<i>plain", response.text), address
        hrefs = re.findall('href="([^"]*)"', response.text)
        due += [urljoin(address, html.unescape(href)) for href in hrefs]
    assert len(seen) > 40


@pytest.mark.parametrize("table", TABLES)
def test_raw_tables_are_described_and_markup_stays_text(get, table):
    text = get(f"/test/{table}").text
    assert "metadata-description" in text and "column-descriptions" in text
    assert not re.search("<script>alert|<img|<i>plain", text)


def test_descriptions_and_facets_name_real_columns(get, database):
    for table, described in get("/-/metadata.json").json()["databases"]["test"]["tables"].items():
        columns = {row["name"] for row in database.rows(f"PRAGMA table_info({table})")}
        assert columns and {*described.get("columns", ()), *described.get("facets", ())} <= columns


def test_canned_queries_answer(get):
    first_rows = {
        name: get(f"/test/{name}.json?_shape=array&phrase=Bad&text=LOVE").json()[0]
        for name in CANNED_QUERIES
    }
    assert first_rows["hubs"] == {
        "graph": "reviews",
        "word": "bad",
        "pos": "adjective",
        "edges": 63,
    }
    assert first_rows["what_to_write_instead"]["replacement"] == "good"
    assert first_rows["unchanged_outputs"]["label"] == "copy"
    assert first_rows["search_outputs"]["output"] == "we love the slow service"
    assert first_rows["strongest_markers"]["polarity"] == 6


@pytest.mark.parametrize("made_by", ["today", "release"])
def test_the_export_and_the_hubs_count_a_words_edges_as_its_page_does(
    datasette, workspace, db, made_by
):
    if made_by == "release":
        workspace.close()
        shutil.copy(Path(__file__).parents[2] / "fixtures/format-1.db", db)
    get = datasette(db)
    exported = Counter(
        (row["source"], row["source_pos"])
        for row in get("/test/word_edges.json?_shape=array&_size=max").json()
    )
    for hub in get("/test/hubs.json?_shape=array").json()[:12]:
        word = tilde_encode(hub["word"])
        page = get(f"/-/skg/test/graph/reviews/word/{word}/edges?pos={hub['pos']}").text
        listed = sum(map(int, re.findall(r" · (\d+)</a>", page)))
        assert listed == hub["edges"] == exported[hub["word"], hub["pos"]] > 0


@pytest.mark.parametrize("address", ["/test/edges", "/test/word_edges", "/-/skg"])
def test_pmi_is_named_by_its_style(get, address):
    assert re.search(r"in (<span[^>]*>)?sour", get(address).text)


def test_a_graphs_settings_have_their_values(get, database):
    assert "<dt>Window</dt><dd>3 tokens" in get("/-/skg/test/graph/reviews").text
    run = add_run(database, "set", settings={"graph": {"window": 3, "keep": 0.2}})
    assert "window 3, keep 0.2" in get(f"/-/skg/test/run/{run}").text


def test_searching_outputs_ignores_case_beyond_ascii_and_apostrophes(datasette, database):
    add_run(database, "accents", ["L’ÉTÉ", "no", "no"])
    get = datasette(database.path)
    assert re.findall(r"Row (\d)", get("/-/skg/test/run/1?q=l'été").text) == ["1"]
    assert len(get("/test/search_outputs.json?_shape=array&text=l'été").json()) == 1


def test_rows_have_the_files_numbers(datasette, database):
    for label, outputs in (("one", REFERENCES), ("two", ["a", "b", "c"])):
        add_run(database, label, outputs, {"chrf": 1}, settings={"skip": 200})
    get = datasette(database.path)
    for page in ("run/1", "compare?a=1&b=2"):
        assert re.findall(r"Row (\d+)", get(f"/-/skg/test/{page}").text) == ["201", "202", "203"]
    for page in ("", "/leaderboards", "/leaderboard/rows/sweet"):
        assert "201 to 203" in get(f"/-/skg/test{page}").text
    assert get("/test/search_outputs.json?_shape=array&text=clean").json()[0]["row"] == 203


def test_a_run_with_no_judge_is_ranked_with_those_of_every_judge(get, database):
    add_run(database, "unjudged", scores={"rbleu": 80})
    boards = get("/-/skg/test/leaderboard/rows/sweet").text.split('class="board"')[1:]
    ranks = [re.search(r"(\d)</td>\s*<td[^>]*><a[^>]*>unjudged", board)[1] for board in boards]
    assert ranks == ["1", "2"]


def test_a_leaderboard_has_the_reports_marks_its_empty_outputs_and_the_shots(
    workspace, datasette, db, tmp_path
):
    table, system, demos = (tmp_path / name for name in ("test.tsv", "ours.txt", "demos.tsv"))
    pairs = [(f"our {n} soups were bad", f"our {n} soups were good") for n in range(12)]
    table.write_text("\n".join(map("\t".join, [("sour", "sweet"), *pairs])))
    system.write_text("\n".join(["", *(target for _, target in pairs[1:])]))
    demos.write_text("sour\tsweet\nnasty tea\tnice tea\n")
    choices = {"systems": [system], "strategies": ["standard"], "shots": [0, 1]}
    experiment = Experiment(
        files=[table], to="sweet", metrics=["rbleu"], settings=Settings(demos=demos), **choices
    )
    with Workspace(db, backend=Scripted(lambda _: "our soups were bad")) as opened:
        *_, copy = run_experiment(opened, experiment)
        (reported,) = stored_tables(opened.database)
    board = datasette(db)(f"/-/skg/test/leaderboard/{copy.test_digest}/sweet").text
    shown = {f"{row.run.scores['rbleu'].value:.1f}{row.mark('rbleu')}" for row in reported.rows}
    assert set(re.findall(r'class="score"[^>]*>(.*?)<', board)) == shown
    assert "*" in "".join(shown)
    assert re.findall(r'quiet">(\d+)</td>\s*</tr>', board) == ["1", "0", "0", "0"]
    assert "picture shots" in board


def test_a_run_with_no_shots_starts_the_line_of_each_way_to_choose_them(database):
    for shots, embed in ((0, False), (1, False), (1, True)):
        settings = {"shots": shots, "embed_demos": embed}
        add_run(database, f"{shots} {embed}", scores={"chrf": 1}, shots=shots, settings=settings)
    series = shot_series(list_runs(database), "chrf")
    assert [[run.id for run in each] for each in series] == [[1, 2], [1, 3]]


def test_a_run_being_written_shows_up_without_a_restart(datasette, database):
    get = datasette(database.path)
    home = get("/-/skg").text
    assert "skgtool build" in home and "skgtool eval" in home
    add_run(database, "fresh", REFERENCES[:1])
    assert "unfinished: 1 of 3" in get("/-/skg").text
    assert "Not ranked yet" in get("/-/skg/test/leaderboard/rows/sweet").text
    add_run(database, "fresh", scores={"rbleu": 12.5})
    assert "12.5" in get("/-/skg/test/leaderboard/rows/sweet").text


def test_a_long_run_is_paginated_and_keeps_its_sort(datasette, database):
    texts = [f"text {n}" for n in range(30)]
    add_run(database, "long", texts, {"chrf": 1}, sources=texts, rows={"chrf": range(30)})
    get = datasette(database.path)
    assert '?sort=best-chrf&amp;page=2">Last' in get("/-/skg/test/run/1?sort=best-chrf").text
    second = get("/-/skg/test/run/1?sort=best-chrf&page=2").text
    assert re.findall(r"Row (\d+)", second) == list("54321")


def test_scores_that_cannot_be_compared_are_ranked_apart_and_get_a_warning(get, database):
    board = "/-/skg/test/leaderboard/other/sweet"
    add_run(
        database, "spaced", scores={"rbleu": 9}, test_digest="other", signature="usual|outputs:x"
    )
    assert get(board).text.count('class="board"') == 1
    uncased = add_run(
        database, "uncased", scores={"rbleu": 9}, test_digest="other", signature="case:lc"
    )
    assert get(board).text.count('class="board"') == 2 and "ignoring case" in get(board).text
    assert (
        "not all measured the same way on rBLEU" in get(f"/-/skg/test/compare?a=8&b={uncased}").text
    )
    assert "different judges" in get("/-/skg/test/compare?a=1&b=6").text
    assert "not on the same rows" in get("/-/skg/test/compare?a=1&b=8").text


def test_a_run_outlives_its_graph(get, database):
    assert 'href="/-/skg/test/graph/reviews"' in get("/-/skg/test/run/2").text
    with database.writing() as tables:
        tables.execute("DELETE FROM graphs")
    assert "since changed or removed" in get("/-/skg/test/run/2").text


@pytest.mark.parametrize("nodes", [[], [node("even", 2, 2)]])
def test_a_graph_with_no_markers_has_a_page(datasette, database, nodes):
    add_graph(database, "flat", ("a", "b"), nodes)
    assert "No word of the graph leans" in datasette(database.path)("/-/skg/test/graph/flat").text


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("nowhere", "no such page"),
        ("test/what/else", "no such page"),
        ("test/graph/absent", "no graph named"),
        ("test/graph/~FF~00", "no graph named"),
        ("test/graph/reviews/word/absent", "has no word"),
        ("test/graph/reviews/evidence?style=2&phrase=bad", "no such substitution"),
        ("test/leaderboard/absent/sweet", "no runs"),
        ("test/run/99", "no run 99"),
        ("test/run/" + "9" * 5000, "no run 999"),
        ("test/compare?a=1", "needs two runs"),
        ("test/compare?a=1&b=x", "no run x"),
    ],
    ids=lambda value: value[:30],
)
def test_an_address_that_names_nothing_says_so(get, address, message):
    response = get(f"/-/skg/{address}")
    assert response.status_code == 404 and message in response.text


@pytest.mark.parametrize(
    "value", ["", "-1", "9" * 18, "9" * 30, "²", "%00", "%FF", "%22%27", SCRIPT]
)
def test_nonsense_in_a_query_falls_back_on_the_defaults(get, value):
    names = ("page", "q", "sort", "show", "style", "pos", "kind", "metric", "content")
    query = "&".join(f"{name}={value}" for name in names)
    graph = ("search", "words", "substitutions", "word/bad", "word/bad/edges")
    for page in (
        *(f"graph/reviews/{p}" for p in graph),
        "run/2",
        "leaderboard/rows/sweet",
        "compare",
    ):
        response = get(f"/-/skg/test/{page}?a=1&b=2&{query}")
        assert response.status_code == 200 and "<script" not in response.text, page


def test_each_of_several_databases_has_its_own_pages(datasette, sample, database, foreign):
    add_graph(database, "mine", ("a", "b"))
    get = datasette(foreign, database.path, sample)
    home = get("/-/skg").text
    assert "graph/mine" in home and "graph/reviews" not in home and "foreign" not in home
    assert 'href="/-/skg/my+~231~3F"' in home
    assert "graph/reviews" in get("/-/skg/my+~231~3F").text
    assert get("/-/skg/foreign").status_code == 404


def test_a_path_with_uri_characters_serves_its_own_tables(datasette, sample):
    graphs = datasette(sample)("/my+~231~3F/graphs.json?_shape=array").json()
    assert graphs[0]["name"] == "reviews"
    assert list(sample.parent.parent.rglob("*")) == [sample.parent, sample]


def test_other_databases_are_left_alone(datasette, foreign):
    get = datasette(foreign)
    assert get("/-/metadata.json").json() == {}
    assert get("/foreign.json").json()["queries"] == []
    table = get("/foreign/graphs").text
    assert "pie" in table and "skg" not in table
    assert "None of the databases here" in get("/-/skg").text


def test_a_newer_file_asks_for_an_upgrade(datasette, database):
    database.rows("PRAGMA user_version = 999")
    assert "Upgrade skgtool" in datasette(database.path)("/-/skg").text


@pytest.mark.parametrize(
    "metadata",
    [
        {"allow": False},
        {"databases": {"test": {"allow": False}}},
        {"databases": {"test": {"tables": {"outputs": {"allow": False}}}}},
    ],
)
def test_datasettes_permissions_hold_on_our_pages(datasette, database, metadata):
    get = datasette(database.path, metadata=metadata)
    assert [get(page).status_code for page in ("/-/skg", "/-/skg/test/run/1")] == [403, 403]


def test_links_follow_a_base_url(datasette, sample):
    home = datasette(sample, settings={"base_url": "/under/"})("/-/skg").text
    assert set(re.findall('href="(/[^/]*)', home)) == {"/under"}


def test_starting_datasette_imports_nothing_heavy():
    code = "import sys, datasette.cli; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "skgtool.browse.plugin" in loaded
    assert not loaded & {"torch", "nltk", "sqlite_utils", "sacrebleu", "skgtool.browse.responses"}
