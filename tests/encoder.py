"""A scripted encoder, for tests with no model. A word's vector depends on its spelling alone."""

import os
import zlib
from functools import cache

import numpy as np

from skgtool.scoring import abuse, encoder, heads
from skgtool.text.tokens import tokenize

VARIABLE = "SKGTOOL_TEST_SCRIPTED_ENCODER"  # tells a forked command to use it too
_WIDTH = 768


@cache
def _vector(word):
    return np.random.default_rng(zlib.crc32(word.encode())).normal(0, 0.5, _WIDTH)


def encode(texts, monitor):
    for text in sorted(set(texts)):
        monitor.check()
        tokens = tokenize(text)
        vectors = np.array([_vector(each.word) for each in tokens], np.float32).reshape(-1, _WIDTH)
        yield text, encoder.Tokens([each.start for each in tokens], vectors)


def install(replace=setattr):
    """The shipped heads mean nothing to it, so the starters are fitted like any other graph."""
    replace(encoder, "encode", encode)
    replace(encoder, "identity", lambda: "scripted")
    replace(heads, "shipped_heads", dict)
    replace(abuse, "shipped_head", lambda: np.zeros(_WIDTH + 1, np.float32))


def install_if_asked():
    if os.environ.get(VARIABLE):
        install()
