"""The search for any word, a node with its neighbourhood, and the full list of its edges."""

from skgtool.browse.graph_pages import about, visited_graph
from skgtool.browse.pictures.neighbourhood import neighbourhood, node_symbol
from skgtool.browse.visit import Context, Missing, Visit
from skgtool.corpus.examples import Example
from skgtool.graph.parts import EDGE_KINDS, Node
from skgtool.store import browsing_graphs as browsing
from skgtool.store.lookups import StoredGraph
from skgtool.store.sentences import sentences_with
from skgtool.text.searching import search_key, searchable
from skgtool.text.tokens import split_clitic

NEIGHBOURS_A_KIND = 8
_SENTENCES = 6
_FOUND = 12


def search(visit: Visit) -> Context:
    stored, key = visited_graph(visit), search_key(visit.text("q"))
    return about(stored) | {
        "key": key,
        "exact": sorted(stored.nodes(split_clitic(key)), key=lambda node: -sum(node.counts)),
        "substitutions": browsing.find_substitutions(stored, key, None, size=_FOUND),
        "words": browsing.find_words(stored, key, None, "", 1, _FOUND),
        "uses": _uses(stored, key),
    }


def word(visit: Visit) -> Context:
    stored = visited_graph(visit)
    node, namesakes = _visited_node(visit, stored)
    neighbours = stored.neighbours(node, NEIGHBOURS_A_KIND)
    context = about(stored)
    return context | {
        "node": node,
        "namesakes": namesakes,
        "picture": neighbourhood(node, neighbours, stored.info, visit.links, context["spelled"]),
        "node_symbol": node_symbol,
        "edge_counts": browsing.edge_counts(stored, node),
        "cap": NEIGHBOURS_A_KIND,
        "uses": _uses(stored, node.word),
        "substitutions": browsing.find_substitutions(stored, node.word, None, size=8),
    }


def edges(visit: Visit) -> Context:
    stored = visited_graph(visit)
    node, _ = _visited_node(visit, stored)
    kind = visit.choice("kind", EDGE_KINDS, EDGE_KINDS[0])
    return about(stored) | {
        "node": node,
        "kind": kind,
        "edge_counts": browsing.edge_counts(stored, node),
        "page": browsing.find_edges(stored, node, kind, visit.page_number),
    }


def _visited_node(visit: Visit, stored: StoredGraph) -> tuple[Node, list[Node]]:
    """The node asked for, else the word's commonest; and all the word's nodes."""
    asked = visit.path["word"]
    nodes = sorted(stored.nodes([searchable(asked)]), key=lambda node: -sum(node.counts))
    if not nodes:
        raise Missing(
            f"The graph “{stored.info.name}” has no word “{asked}”.",
            "A graph keeps only the words that tell its styles apart.",
        )
    return next((node for node in nodes if node.pos == visit.text("pos")), nodes[0]), nodes


def _uses(stored: StoredGraph, phrase: str) -> list[list[Example]]:
    return [sentences_with(stored, phrase, side, _SENTENCES) for side in (0, 1)]
