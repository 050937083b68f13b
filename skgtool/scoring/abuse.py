"""Tells a toxic sentence that is only a threat or abuse from a rude one that makes a point."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from safetensors.numpy import load_file

from skgtool.monitor import Monitor
from skgtool.scoring import encoder
from skgtool.scoring.pieces import LONGEST, Piece
from skgtool.strategies.embedding import Vectors

HEAD = "abuse.safetensors"


def are_only_abuse(sentences: Sequence[str], monitor: Monitor) -> list[bool]:
    """The head has met no harmless text, so ask only about sentences that score as toxic."""
    if not sentences:
        return []
    head = shipped_head()
    return [bool(each > 0) for each in sentence_vectors(sentences, monitor) @ head[:-1] + head[-1]]


def sentence_vectors(sentences: Sequence[str], monitor: Monitor) -> Vectors:
    """The mean of each sentence's token vectors, at unit length."""
    read = [Piece(sentence[:LONGEST]).read for sentence in sentences]
    sums = {text: tokens.vectors.sum(0) for text, tokens in encoder.encode(read, monitor)}
    return np.array([sums[text] / (np.linalg.norm(sums[text]) or 1) for text in read], np.float32)


@cache
def shipped_head() -> Vectors:
    return load_file(encoder.SHIPPED / HEAD)["head"]
