"""Event-centered prompting whose second step has the SKG paper's subgraph."""

from functools import partial

from skgtool.strategies import ecp
from skgtool.strategies.base import Strategy

STRATEGY = Strategy(partial(ecp.rewrite, with_subgraph=True), uses_relations=True)
