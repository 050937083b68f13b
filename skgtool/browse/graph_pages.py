"""A graph, and the lists of its words and substitutions."""

from skgtool.browse.pictures.polarity import marker_bars, polarity_histogram
from skgtool.browse.visit import Context, Missing, Visit
from skgtool.graph.parts import PARTS_OF_SPEECH
from skgtool.store import browsing_graphs as browsing
from skgtool.store.graphs import find_graph
from skgtool.store.lookups import StoredGraph
from skgtool.text.tokens import fold, folded_tokens

_MARKERS = 15
_SUBSTITUTIONS = 10


def visited_graph(visit: Visit) -> StoredGraph:
    info = find_graph(visit.database, visit.path["graph"])
    if info is None:
        raise Missing(f"There is no graph named “{visit.path['graph']}”.")
    return StoredGraph(visit.database, info)


def graph(visit: Visit) -> Context:
    stored = visited_graph(visit)
    info = stored.info
    markers = [browsing.markers(stored, side, _MARKERS) for side in (0, 1)]
    return {
        "graph": info,
        "markers": marker_bars(markers, info, visit.links),
        "histogram": polarity_histogram(browsing.polarity_counts(stored), info.styles),
        "substitutions": [
            browsing.find_substitutions(stored, "", side, size=_SUBSTITUTIONS) for side in (0, 1)
        ],
    }


def words(visit: Visit) -> Context:
    stored = visited_graph(visit)
    pos = visit.choice("pos", PARTS_OF_SPEECH)
    text = fold(visit.text("q"))
    found = browsing.find_words(stored, text, _side(visit), pos, visit.page_number)
    return {"graph": stored.info, "page": found}


def substitutions(visit: Visit) -> Context:
    stored = visited_graph(visit)
    text = " ".join(folded_tokens(visit.text("q")))
    found = browsing.find_substitutions(stored, text, _side(visit), visit.page_number)
    return {"graph": stored.info, "page": found}


def _side(visit: Visit) -> int | None:
    return {"1": 0, "2": 1}.get(visit.text("style"))
