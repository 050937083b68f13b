"""The SKG paper's method: the request to paraphrase, after the sentence's subgraph."""

from functools import partial

from skgtool.strategies.base import Strategy
from skgtool.strategies.papers.paraphrasing import paraphrase

STRATEGY = Strategy(partial(paraphrase, with_subgraph=True), uses_relations=True)
