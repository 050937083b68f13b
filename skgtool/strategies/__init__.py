"""Ways to rewrite a sentence. A new one is a module with a `STRATEGY`, and a line here."""

import importlib
from typing import TYPE_CHECKING

from skgtool.errors import SkgError

if TYPE_CHECKING:
    from skgtool.strategies.base import Strategy

_MODULES = {
    "guided": "rewriting.strategy",
    "edit": "strategies.edit",
    "copy": "strategies.copy",
    "standard": "strategies.papers.standard",
    "skg": "strategies.papers.skg",
    "contrastive": "strategies.papers.contrastive",
    "ecp": "strategies.papers.ecp",
    "skg-ecp": "strategies.papers.skg_ecp",
}
STRATEGIES = tuple(_MODULES)


def strategy_named(name: str) -> "Strategy":
    if name not in _MODULES:
        raise SkgError(f"There is no strategy named {name!r}.", f"Pick {', '.join(STRATEGIES)}.")
    strategy: Strategy = importlib.import_module(f"skgtool.{_MODULES[name]}").STRATEGY
    return strategy


def uses_model(name: str) -> bool:
    """Spares a client of the resident process the default strategy's slow imports."""
    return name == "guided" or strategy_named(name).uses_model
