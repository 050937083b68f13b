"""Fits the heads of a user's graph to its examples."""

import heapq
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch.nn.functional import softplus
from torch.nn.utils.rnn import pad_sequence

from skgtool.monitor import Monitor
from skgtool.scoring import encoder
from skgtool.scoring.ordinary import ordinary_texts
from skgtool.scoring.pieces import LONGEST, Piece
from skgtool.store.lookups import StoredGraph
from skgtool.strategies.embedding import Vectors
from skgtool.styles.record import ORDINARY
from skgtool.text.tokens import bare_words, join_clitics

_EXAMPLES = 400  # of each style
_PENALTY = 0.5  # on the squared weights, against the loss of all the examples
_CHANGED_WEIGHT = 0.1
_STEPS = 60
_PLAIN_NAMES = {ORDINARY, "neutral", "plain"}  # ordinary text is not unlike these
_TASK = "Learning the style from its examples, once"


@dataclass(frozen=True)
class _Text:
    vectors: Vectors
    changed: Sequence[bool]  # by token: whether the other side of its pair lacks the word


def fit_heads(
    graph: StoredGraph, priors: Mapping[str, Vectors | None], monitor: Monitor
) -> dict[str, Vectors]:
    """Each style against the other one and ordinary text. A head stays near its prior, if any."""
    sides = [_sample(graph, side) for side in (0, 1)]
    twins = dict.fromkeys(ordinary_texts(), "") | sides[0] | sides[1]
    texts = {}
    for text, tokens in encoder.encode(list(twins), monitor):
        if tokens.starts:
            texts[text] = _Text(tokens.vectors, _changed(text, tokens.starts, twins[text]))
        monitor.progress(_TASK, len(texts), len(twins) + 1)
    heads = {}
    for side, style in enumerate(name.lower() for name in graph.info.styles):
        if style in priors:
            groups = [list(sides[side]), list(sides[1 - side])]
            if style not in _PLAIN_NAMES:
                groups.append([text for text in ordinary_texts() if text not in sides[side]])
            own, *others = ([texts[t] for t in group if t in texts] for group in groups)
            heads[style] = _head(own, others, priors[style])
    monitor.show(_TASK, 1, 1)
    return heads


def _sample(graph: StoredGraph, side: int) -> dict[str, str]:
    """Texts with the other sides of their pairs. The order of the rows plays no part."""
    examples = heapq.nsmallest(
        _EXAMPLES,
        # A pair of equal sides needed no change, so its text is not in the first style.
        (e for e in graph.examples if e.side(side) and (side or e.first != e.second)),
        key=lambda each: zlib.crc32((each.first or each.second or "").encode()),
    )
    return {_read(each.side(side)): _read(each.side(1 - side)) for each in examples}


def _read(text: str | None) -> str:
    return Piece(join_clitics(text or "")[:LONGEST]).read


def _changed(text: str, starts: Sequence[int], twin: str) -> list[bool]:
    theirs, words = set(bare_words(twin)), map(Piece(text).word_at, starts)
    return [bool(twin and word and not set(bare_words(word.text)) <= theirs) for word in words]


def _head(
    own: Sequence[_Text], others: Sequence[Sequence[_Text]], prior: Vectors | None
) -> Vectors:
    """The style's examples weigh as much as all the others, and each group of those alike."""
    texts = [*own, *(text for group in others for text in group)]
    shares = [len(own) / len(group) / len(others) for group in others for _ in group]
    importance = torch.tensor([1.0] * len(own) + shares)
    signs = torch.where(torch.arange(len(texts)) < len(own), -1.0, 1.0)
    vectors = torch.from_numpy(np.concatenate([text.vectors for text in texts]))
    # Each text's tokens, as places in `vectors`. The padding points to odds of nothing.
    lengths = [len(text.vectors) for text in texts]
    places = pad_sequence(torch.arange(len(vectors)).split(lengths), True, -1)
    # One word is enough to explain an example, but each word that its pair changed is evidence.
    blame = torch.tensor([is_new / max(sum(t.changed), 1) for t in own for is_new in t.changed])
    start = torch.zeros(vectors.shape[1] + 1) if prior is None else torch.tensor(prior)
    head = start.clone().requires_grad_()
    solver = torch.optim.LBFGS([head], max_iter=_STEPS, line_search_fn="strong_wolfe")

    def loss() -> Any:
        solver.zero_grad()
        odds = torch.cat([vectors @ head[:-1] + head[-1], torch.tensor([-1e4])])
        total = softplus(signs * odds[places].logsumexp(1)) @ importance
        total += _CHANGED_WEIGHT * softplus(-odds[: len(blame)]) @ blame
        total += _PENALTY * (head - start)[:-1].square().sum()
        total.backward()
        return total

    solver.step(loss)
    fitted: Vectors = head.detach().numpy()
    return fitted
