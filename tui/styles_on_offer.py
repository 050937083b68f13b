"""The styles that can be picked, built or not."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from skgtool.corpus.starter_styles import STARTERS
from skgtool.errors import SkgError
from skgtool.store.graphs import GraphInfo
from skgtool.styles.record import Style
from skgtool.tui.preferences import Preferences
from skgtool.workspace import Workspace


@dataclass(frozen=True)
class Offer:
    name: str
    graph: str | None  # None where the style's record decides
    summary: str
    example: tuple[str, str] | None = None
    experimental: bool = False
    own: bool = False


def styles_in(workspace: Workspace) -> list[Offer]:
    return styles_on_offer(workspace.graphs(), workspace.own_styles())


def styles_on_offer(graphs: Sequence[GraphInfo], records: Sequence[Style] = ()) -> list[Offer]:
    """The user's styles and graphs, then the starters, then the starters run backwards."""
    own = [graph for graph in graphs if not graph.starter]
    taken = {graph.name.lower() for graph in own}
    starters = [starter for starter in STARTERS if starter.name not in taken]
    offers = [
        Offer(to, graph.name, f"From {source}, by your graph “{graph.name}”", own=True)
        for graph in own
        for source, to in (graph.styles, graph.styles[::-1])
    ]
    offers += [Offer(s.name, s.name, s.summary, s.example, s.experimental) for s in starters]
    offers += [Offer(s.styles[0], s.name, f"The reverse of {s.name}") for s in starters]
    offered = {offer.name.lower() for offer in offers}
    others = [each for each in records if each.name not in offered]
    return [Offer(s.name, None, s.description or "Your style", own=True) for s in others] + offers


def the_style(
    offers: Sequence[Offer], name: str | None, graph: str | None, last: Preferences
) -> Offer:
    """The style that was asked for; else the last one, if it is still there; else the first."""
    fitting = [
        offer
        for offer in offers
        if (name is None or offer.name.lower() == name.strip().lower())
        and (graph is None or (offer.graph or "").lower() == graph.lower())
    ]
    if not fitting:
        asked = f"style {name!r}" if name else "style"
        where = f" in a graph named {graph!r}" if graph else ""
        known = list(
            dict.fromkeys(o.graph or o.name if graph and not name else o.name for o in offers)
        )
        close = [] if name and graph else get_close_matches(name or graph or "", known, n=1)
        remedy = f"Did you mean {close[0]!r}?" if close else "`skgtool graphs` lists them."
        raise SkgError(f"There is no {asked}{where}.", remedy)
    return max(
        fitting,
        key=lambda offer: (offer.name == last.style) * (1 + (offer.graph == last.graph)),
    )
