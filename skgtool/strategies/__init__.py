"""Ways to rewrite a sentence. A new one is a module with a `STRATEGY`, and a line here."""

import importlib
from dataclasses import dataclass
from typing import TYPE_CHECKING

from skgtool.errors import SkgError

if TYPE_CHECKING:
    from skgtool.strategies.base import Strategy


@dataclass(frozen=True)
class _Entry:
    """What front ends need to know of a strategy without importing it, which is slow."""

    module: str
    summary: str
    uses_model: bool = True


_REGISTRY = {
    "guided": _Entry(
        "rewriting.strategy", "A trained rewriter, with its meaning checked. The default"
    ),
    "edit": _Entry(
        "strategies.edit", "The graph's substitutions alone: instant, no model", uses_model=False
    ),
    "copy": _Entry("strategies.copy", "The text unchanged, as a baseline", uses_model=False),
    "standard": _Entry("strategies.papers.standard", "The SKG paper's plain prompt"),
    "skg": _Entry("strategies.papers.skg", "The SKG paper's prompt, with the subgraph"),
    "contrastive": _Entry("strategies.papers.contrastive", "The ECP paper's baseline prompt"),
    "ecp": _Entry("strategies.papers.ecp", "Names the event, then rewrites from it"),
    "skg-ecp": _Entry("strategies.papers.skg_ecp", "ECP with the subgraph in its second step"),
}
STRATEGIES = tuple(_REGISTRY)
STRATEGY_SUMMARIES = {name: entry.summary for name, entry in _REGISTRY.items()}


def strategy_named(name: str) -> "Strategy":
    strategy: Strategy = importlib.import_module(f"skgtool.{_entry(name).module}").STRATEGY
    return strategy


def uses_model(name: str) -> bool:
    return _entry(name).uses_model


def _entry(name: str) -> _Entry:
    if name not in _REGISTRY:
        raise SkgError(f"There is no strategy named {name!r}.", f"Pick {', '.join(STRATEGIES)}.")
    return _REGISTRY[name]
