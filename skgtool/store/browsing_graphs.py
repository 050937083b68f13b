"""Reading a graph a page at a time."""

import json

from skgtool.graph.parts import Node, Substitution
from skgtool.store.browsing import Page, paged
from skgtool.store.lookups import (
    EDGES_OF_NODE,
    Neighbour,
    StoredGraph,
    exact_words,
    node_from,
    substitution_from,
)

_IS_EXACT = "word IN (SELECT value FROM json_each(?3))"


def markers(graph: StoredGraph, side: int, limit: int) -> list[Node]:
    """The words that lean most to one style."""
    rows = graph.database.rows(
        f"SELECT * FROM nodes WHERE graph_id = ? AND polarity_{side + 1:d} > 1 "
        f"ORDER BY polarity_{side + 1:d} DESC, word LIMIT ?",
        [graph.info.id, limit],
    )
    return [node_from(row) for row in rows]


def polarity_counts(graph: StoredGraph) -> dict[float, int]:
    """How many nodes have each polarity in the second style."""
    rows = graph.database.rows(
        "SELECT polarity_2, count(*) FROM nodes WHERE graph_id = ? GROUP BY polarity_2",
        [graph.info.id],
    )
    return {row[0]: row[1] for row in rows}


def find_words(
    graph: StoredGraph, text: str, side: int | None, pos: str, number: int, size: int = 50
) -> Page[Node]:
    """Words that contain the folded text: the exact word, then prefixes, then the strongest."""
    leaning = "1" if side is None else f"polarity_{side + 1:d} > 1"
    return paged(
        graph.database,
        f"SELECT * FROM nodes WHERE graph_id = ?1 AND (instr(word, ?2) OR {_IS_EXACT}) "
        f"AND ?4 IN ('', pos) AND {leaning}",
        f"{_IS_EXACT} DESC, instr(word, ?2) > 1, max(polarity_1, polarity_2) DESC, word, pos",
        [graph.info.id, text, json.dumps(exact_words(text)), pos],
        number,
        node_from,
        size,
    )


def find_substitutions(
    graph: StoredGraph, text: str, to_side: int | None, number: int = 1, size: int = 50
) -> Page[Substitution]:
    """Those with the folded text as whole words on either side.

    First what replaces the text itself, then what it replaces, each by the best support.
    """
    return paged(
        graph.database,
        "SELECT * FROM substitutions WHERE graph_id = ?1 AND (?3 IS NULL OR to_style = ?3 + 1) "
        "AND (?2 = '' OR instr(' ' || phrase || '  ' || replacement || ' ', ' ' || ?2 || ' '))",
        "iif(?2 = '', 0, iif(phrase = ?2, 0, 1 + (replacement <> ?2))), "
        "iif(?2 IN ('', phrase, replacement) AND evidence = 'aligned', support, 0) DESC, "
        "support * confidence * need DESC, phrase, replacement, to_style",
        [graph.info.id, text, to_side],
        number,
        substitution_from,
        size,
    )


def edge_counts(graph: StoredGraph, node: Node) -> dict[str, int]:
    rows = graph.database.rows(
        f"{EDGES_OF_NODE} SELECT kind, count(*) FROM near GROUP BY kind",
        [graph.info.id, node.word, node.pos],
    )
    return {row[0]: row[1] for row in rows}


def find_edges(graph: StoredGraph, node: Node, kind: str, number: int) -> Page[Neighbour]:
    return paged(
        graph.database,
        f"{EDGES_OF_NODE} SELECT * FROM near CROSS JOIN nodes USING (id) WHERE kind = ?",
        "weight DESC, word, pos",
        [graph.info.id, node.word, node.pos, kind],
        number,
        lambda row: Neighbour(row["kind"], node_from(row), row["weight"]),
    )
