"""A word with its neighbourhood, and the full list of its edges."""

from dataclasses import dataclass

from markupsafe import Markup

from skgtool.browse.graph_pages import visited_graph
from skgtool.browse.pictures.neighbourhood import neighbourhood, node_symbol
from skgtool.browse.visit import Context, Missing, Visit
from skgtool.browse.wording import with_word_marked
from skgtool.graph.parts import EDGE_KINDS, Node
from skgtool.store import browsing_graphs as browsing
from skgtool.store.lookups import StoredGraph
from skgtool.text.tokens import fold

NEIGHBOURS_A_KIND = 8
_SENTENCES = 6
_CANDIDATES = 60  # the index ignores apostrophes, so some of its matches are other words


@dataclass(frozen=True)
class Use:
    sentence: Markup
    counterpart: str | None


def word(visit: Visit) -> Context:
    stored = visited_graph(visit)
    node, namesakes = _visited_node(visit, stored)
    neighbours = stored.neighbours(node, NEIGHBOURS_A_KIND)
    return {
        "graph": stored.info,
        "node": node,
        "namesakes": namesakes,
        "picture": neighbourhood(node, neighbours, stored.info, visit.links),
        "node_symbol": node_symbol,
        "edge_counts": browsing.edge_counts(stored, node),
        "cap": NEIGHBOURS_A_KIND,
        "uses": [_uses(stored, node.word, side) for side in (0, 1)],
        "substitutions": browsing.find_substitutions(stored, node.word, None, size=8),
    }


def edges(visit: Visit) -> Context:
    stored = visited_graph(visit)
    node, _ = _visited_node(visit, stored)
    kind = visit.choice("kind", EDGE_KINDS, EDGE_KINDS[0])
    return {
        "graph": stored.info,
        "node": node,
        "kind": kind,
        "edge_counts": browsing.edge_counts(stored, node),
        "page": browsing.find_edges(stored, node, kind, visit.page_number),
    }


def _visited_node(visit: Visit, stored: StoredGraph) -> tuple[Node, list[Node]]:
    """The node asked for, else the word's commonest; and all the word's nodes."""
    asked = visit.path["word"]
    nodes = sorted(stored.nodes([fold(asked)]), key=lambda node: -sum(node.counts))
    if not nodes:
        raise Missing(
            f"The graph “{stored.info.name}” has no word “{asked}”.",
            "A graph keeps only the words that tell its styles apart.",
        )
    return next((node for node in nodes if node.pos == visit.text("pos")), nodes[0]), nodes


def _uses(stored: StoredGraph, text: str, side: int) -> list[Use]:
    examples = stored.examples_by_id(stored.containing(text, side, _CANDIDATES))
    uses = [Use(with_word_marked(e.side(side) or "", text), e.side(1 - side)) for e in examples]
    return [use for use in uses if "<mark>" in use.sentence][:_SENTENCES]
