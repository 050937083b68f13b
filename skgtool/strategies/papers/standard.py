"""The SKG paper's baseline: a bare request to paraphrase."""

from functools import partial

from skgtool.strategies.base import Strategy
from skgtool.strategies.papers.paraphrasing import paraphrase

STRATEGY = Strategy(partial(paraphrase, with_subgraph=False))
