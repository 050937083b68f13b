"""Choosing the next token, the same way on every local back end."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from skgtool.backends.base import Decoding
from skgtool.errors import SkgError

Logits = NDArray[np.float32]


def choose_token(
    logits: Logits,
    history: Sequence[int],
    decoding: Decoding,
    seed: int,
    banned: Collection[int] = (),
) -> int:
    """The draw depends on the seed and the position alone, so batching cannot change it."""
    banned = [*banned, *_repeats(history, decoding.no_repeat_ngram_size)]
    if banned or decoding.repetition_penalty != 1:
        logits = logits.copy()
        seen, penalty = list(set(history)), decoding.repetition_penalty
        logits[seen] *= np.where(logits[seen] < 0, penalty, 1 / penalty)
        logits[banned] = -np.inf
    best = int(logits.argmax())  # the first NaN, if there is one
    if not np.isfinite(logits[best]):
        raise SkgError(
            "The model's numbers overflowed.",
            "Try --precision full, --device cpu or another model.",
        )
    if decoding.temperature == 0:
        return best
    chances = np.exp((logits - logits[best]) / decoding.temperature)
    chances /= chances.sum()
    # Tokens below this cannot be in the nucleus, and sorting the rest is far quicker.
    likely = np.flatnonzero(chances > (1 - decoding.top_p) / len(chances))
    likely = likely[np.argsort(-chances[likely], kind="stable")]
    nucleus = likely[: np.searchsorted(np.cumsum(chances[likely]), decoding.top_p) + 1]
    # Gumbel noise belongs to the token, so rounding that swaps two neighbours changes nothing.
    noise = np.random.default_rng([seed, len(history)]).random(len(chances))[nucleus]
    return int(nucleus[np.argmax(np.log(chances[nucleus]) - np.log(-np.log(noise)))])


def _repeats(history: Sequence[int], size: int) -> list[int]:
    """The tokens that would complete an n-gram already in the history."""
    if not 0 < size <= len(history):
        return []
    tail = history[len(history) - size + 1 :]
    starts = range(len(history) - size + 1)
    return [history[at + size - 1] for at in starts if history[at : at + size - 1] == tail]
