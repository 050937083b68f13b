"""A style's head: the weights that turn a token's vector into its log odds of the style.

A sentence's odds are the sum of its tokens' odds. So one insult is enough, however long the
sentence, and each word's part in the score is known exactly.
"""

import hashlib
from contextlib import suppress
from functools import cache

from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from skgtool.corpus.starter_styles import starter_for
from skgtool.files import cache_folder, replacing
from skgtool.monitor import Monitor
from skgtool.scoring import encoder
from skgtool.scoring.ordinary import ordinary_texts
from skgtool.store.lookups import StoredGraph
from skgtool.strategies.direction import is_abusive
from skgtool.strategies.embedding import Vectors

HEADS = "heads.safetensors"
_FORMAT = 1  # of fitted heads; a change to the fitting takes a new number
Heads = dict[str, Vectors]  # by style, in lower case; the last weight is the bias

_fitted: dict[str, Heads] = {}


@cache
def shipped_heads() -> Heads:
    return load_file(encoder.SHIPPED / HEADS)


def heads_of(graph: StoredGraph, monitor: Monitor) -> Heads:
    """A style that has none, such as formal, is only the absence of the graph's other style."""
    info, shipped = graph.info, shipped_heads()
    styles = [style.lower() for style in info.styles]
    known = {s: shipped[name] for s in styles if (name := _usual_name(s)) in shipped}
    if info.starter and known:
        return known
    facts = (_FORMAT, encoder.identity(), ordinary_texts(), info.digest, styles)
    key = hashlib.sha256(repr(facts).encode()).hexdigest()[:24]
    if key not in _fitted:
        due = list(known) if known and starter_for(info.styles) else styles
        _fitted[key] = _saved(key) or _fit(key, graph, {s: known.get(s) for s in due}, monitor)
    return _fitted[key]


def _usual_name(style: str) -> str:
    return "toxic" if is_abusive(style) else style


def _saved(key: str) -> Heads | None:
    try:
        return load_file(cache_folder("heads") / key)
    except (OSError, SafetensorError):
        return None


def _fit(
    key: str, graph: StoredGraph, priors: dict[str, Vectors | None], monitor: Monitor
) -> Heads:
    from skgtool.scoring.fitting import fit_heads  # it brings torch

    heads = fit_heads(graph, priors, monitor)
    with suppress(OSError), replacing(cache_folder("heads") / key) as scratch:
        scratch.write_bytes(save(heads))
    return heads
