import re

import pytest

from skgtool import SkgError, Workspace
from skgtool.graph.parts import Node

BAD = Node("bad", "adjective", (3, 0), (4.0, 0.25))
LOOKUPS = {
    "markers": (
        lambda graph: graph.nodes(["bad", "food"]),
        r"nodes_by_word \(graph_id=\? AND word",
    ),
    "strongest": (lambda graph: graph.search(side=1), "nodes_by_polarity_2"),
    "relatives": (lambda g: g.related(BAD, "antonym", 1, 3), r"\(source=\? AND kind=\?"),
    "neighbours": (lambda graph: graph.neighbours(BAD), r"edges_by_target \(target=\?"),
    "substitutions": (lambda graph: graph.substitutions(["bad"], 1), r"AND phrase=\?"),
    "cues": (lambda graph: graph.cues(["bad"]), r"AND cue=\?"),
    "examples": (lambda graph: graph.containing("bad", 0), r"examples_fts VIRTUAL TABLE INDEX .*M"),
    "by id": (lambda graph: graph.examples_by_id([1]), "examples USING INTEGER PRIMARY KEY"),
}


@pytest.fixture
def graph(workspace):
    return workspace.graph("reviews")


@pytest.mark.parametrize(("look_up", "index"), LOOKUPS.values(), ids=LOOKUPS)
def test_every_lookup_goes_through_an_index(graph, monkeypatch, look_up, index):
    rows, plan = graph.database.rows, []

    def explained(sql, parameters=()):
        plan.extend(step["detail"] for step in rows(f"EXPLAIN QUERY PLAN {sql}", parameters))
        return rows(sql, parameters)

    monkeypatch.setattr(graph.database, "rows", explained)
    assert look_up(graph)
    assert re.search(index, "\n".join(plan))
    whole_table = r"SCAN (nodes|edges|examples|substitutions|cues|a|b)\b|.*AUTOMATIC"
    assert [step for step in plan if re.match(whole_table, step)] == []


def test_a_pmi_edge_is_found_from_both_ends(graph):
    (room,) = graph.nodes(["room"])
    assert ("pmi_1", room) in [(each.kind, each.node) for each in graph.neighbours(BAD)]
    assert ("pmi_1", BAD) in [(each.kind, each.node) for each in graph.neighbours(room)]


def test_graphs_in_one_file_do_not_mix(workspace, graph, reviews):
    workspace.build("twin", reviews, graph.info.options)
    for each in (graph, workspace.graph("twin")):
        assert each.nodes(["bad"]) == [BAD]
        assert len(each.examples_by_id(each.containing("bad", 0))) == 3


@pytest.mark.parametrize("word", ['"', "a OR b", "NEAR(", "*", "text_2 : good", "'; --", "\0", "%"])
def test_a_users_word_is_never_query_syntax(graph, word):
    assert graph.containing(word, 0) == graph.nodes([word]) == graph.search(word) == []


def test_a_graph_that_is_replaced_while_in_use_does_not_read_as_empty(graph, db, reviews):
    with Workspace(db) as other:
        other.build("reviews", reviews, replace=True)
    for read in (lambda: graph.substitutions(["bad"], 1), lambda: list(graph.examples)):
        with pytest.raises(SkgError, match="replaced or removed"):
            read()
