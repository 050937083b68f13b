"""Event-centered prompting whose second step has the SKG paper's subgraph."""

from functools import partial

from skgtool.strategies.base import Strategy
from skgtool.strategies.papers import ecp

STRATEGY = Strategy(partial(ecp.rewrite, with_subgraph=True), uses_relations=True)
