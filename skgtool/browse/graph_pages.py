"""A graph, the lists of its words and substitutions, and the evidence for a substitution."""

import math
from functools import cache, partial

from skgtool.browse.pictures.polarity import marker_bars, polarity_histogram
from skgtool.browse.visit import Context, Missing, Visit
from skgtool.graph.parts import BUILDER_VERSION, PARTS_OF_SPEECH
from skgtool.store import browsing_graphs as browsing
from skgtool.store.browsing import Page
from skgtool.store.evidence import evidence_for
from skgtool.store.graphs import find_graph
from skgtool.store.lookups import StoredGraph
from skgtool.store.sentences import spelled
from skgtool.text.searching import search_key

_MARKERS = 15
_SUBSTITUTIONS = 10
_PAIRS = 25


def visited_graph(visit: Visit) -> StoredGraph:
    info = find_graph(visit.database, visit.path["graph"])
    if info is None:
        raise Missing(f"There is no graph named “{visit.path['graph']}”.")
    return StoredGraph(visit.database, info)


def about(stored: StoredGraph) -> Context:
    """The template variables that every page of a graph needs."""
    return {"graph": stored.info, "spelled": cache(partial(spelled, stored))}


def graph(visit: Visit) -> Context:
    stored = visited_graph(visit)
    info = stored.info
    markers = [browsing.markers(stored, side, _MARKERS) for side in (0, 1)]
    context = about(stored)
    return context | {
        "is_outdated": info.builder < BUILDER_VERSION,
        "markers": marker_bars(markers, info, visit.links, context["spelled"]),
        "histogram": polarity_histogram(browsing.polarity_counts(stored), info.styles),
        "substitutions": [
            browsing.find_substitutions(stored, "", side, size=_SUBSTITUTIONS) for side in (0, 1)
        ],
    }


def words(visit: Visit) -> Context:
    stored = visited_graph(visit)
    pos = visit.choice("pos", PARTS_OF_SPEECH)
    text = search_key(visit.text("q"))
    found = browsing.find_words(stored, text, _side(visit), pos, visit.page_number)
    return about(stored) | {"page": found}


def substitutions(visit: Visit) -> Context:
    stored = visited_graph(visit)
    text = search_key(visit.text("q"))
    found = browsing.find_substitutions(stored, text, _side(visit), visit.page_number)
    return {"graph": stored.info, "page": found}


def evidence(visit: Visit) -> Context:
    stored, side = visited_graph(visit), _side(visit)
    phrase, replacement = visit.text("phrase"), visit.text("replacement")
    known = [] if side is None else stored.substitutions([phrase], side)
    found = next((each for each in known if each.replacement == replacement), None)
    if found is None:
        raise Missing(f"The graph “{stored.info.name}” has no such substitution.")
    # Aligning every pair of a common word takes seconds, so the later pages wait their turn.
    wanted = visit.page_number * _PAIRS if found.evidence == "aligned" else found.support
    pairs = evidence_for(stored, found, wanted)
    total = found.support if len(pairs) == wanted else len(pairs)
    pages = max(1, math.ceil(total / _PAIRS))
    number = min(visit.page_number, pages)
    shown = pairs[(number - 1) * _PAIRS :][:_PAIRS]
    return about(stored) | {"found": found, "page": Page(shown, number, pages, total)}


def _side(visit: Visit) -> int | None:
    return {"1": 0, "2": 1}.get(visit.text("style"))
