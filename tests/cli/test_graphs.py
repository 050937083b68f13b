import json

from skgtool.corpus.starter_styles import STARTERS


def test_starters_are_listed_before_they_are_built(skgtool):
    listed = skgtool("graphs").stdout
    for starter in STARTERS:
        assert all(text in listed for text in (*starter.styles, starter.summary, *starter.example))
    assert json.loads(skgtool("graphs", "--json").stdout) == []
    starters = json.loads(skgtool("graphs", "--starters", "--json").stdout)
    assert [(each["name"], each["built"]) for each in starters] == [(s.name, 0) for s in STARTERS]


def test_the_counts_are_those_of_the_stored_rows(skgtool, workspace):
    (graph,) = json.loads(skgtool("graphs", "--json").stdout)
    assert (graph["name"], graph["styles"]) == ("reviews", ["sour", "sweet"])
    for table, column in [("nodes", "pos"), ("edges", "kind")]:
        rows = workspace.database.rows(f"SELECT {column}, count(*) FROM {table} GROUP BY 1")
        assert {key: n for key, n in graph[table].items() if n} == dict(map(tuple, rows))
    counts = [14, *graph["nodes"].values(), *graph["edges"].values()]
    assert skgtool("graphs").stdout.splitlines()[1].split()[3:] == list(map(str, counts))


def test_a_graph_is_exported_removed_and_imported(skgtool, workspace, tmp_path):
    before, file = workspace.graph("reviews").info.to_json(), tmp_path / "reviews.skg"
    skgtool("export", "reviews", file)
    assert "--replace" in skgtool("import", file, status=1).stderr
    assert "Did you mean 'reviews'?" in skgtool("remove", "review", status=1).stderr
    skgtool("remove", "reviews")
    assert workspace.graphs() == []
    assert json.loads(skgtool("import", file, "--json").stdout) == before
