"""Sentence vectors from all-MiniLM-L6-v2."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from skgtool.backends.pretrained import Pretrained, load_pretrained
from skgtool.monitor import Monitor

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_BATCH = 64
_REMEMBERED = 20_000
Vectors = NDArray[np.float32]

_lock = threading.Lock()
_loaded: list[Pretrained] = []
_known: dict[str, Vectors] = {}


@contextmanager
def sole_use(monitor: Monitor) -> Iterator[Pretrained]:
    """The model, for one thread at a time, since the style model puts its adapter on it."""
    with _lock:
        if not _loaded:
            _loaded.append(load_pretrained(MODEL, "AutoModel", monitor, device="cpu"))
        yield _loaded[0]


def embed(texts: Sequence[str], monitor: Monitor) -> Vectors:
    """One unit vector for each text."""
    with sole_use(monitor) as loaded:
        if len(_known) > _REMEMBERED:
            _known.clear()
        new = sorted(set(texts) - _known.keys(), key=lambda text: (len(text), text))
        for start in range(0, len(new), _BATCH):
            batch = new[start : start + _BATCH]
            _known.update(zip(batch, _mean_pooled(batch, loaded), strict=True))
        size = loaded.model.config.hidden_size
        return np.array([_known[text] for text in texts], np.float32).reshape(-1, size)


def _mean_pooled(texts: list[str], loaded: Pretrained) -> Vectors:
    import torch

    inputs = loaded.tokenizer(texts, padding=True, truncation=True, return_tensors="pt")
    with torch.inference_mode():
        states = loaded.model(**inputs).last_hidden_state
    summed = (states * inputs["attention_mask"][..., None]).sum(1)
    vectors: Vectors = torch.nn.functional.normalize(summed).numpy()
    return vectors
