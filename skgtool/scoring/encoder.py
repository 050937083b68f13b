"""A vector for each token: all-MiniLM-L6-v2, with an adapter that tunes it to style."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from skgtool.backends.adapters import WEIGHTS, adapted
from skgtool.monitor import Monitor
from skgtool.strategies.embedding import MODEL, Vectors, sole_use

SHIPPED = Path(__file__).with_name("weights")
# The second layer is below the adapter, and still tells any two words apart for a user's style.
_LAYERS = (2, 6)
_BATCH_CHARACTERS = 2000


@dataclass(frozen=True)
class Tokens:
    starts: Sequence[int]  # in the text
    vectors: Vectors


@cache
def identity() -> str:
    return f"{MODEL} {hashlib.sha256((SHIPPED / WEIGHTS).read_bytes()).hexdigest()}"


def encode(texts: Sequence[str], monitor: Monitor) -> Iterator[tuple[str, Tokens]]:
    """Each distinct text with its tokens, shortest first."""
    for batch in _batches(texts):
        monitor.check()
        with sole_use(monitor) as loaded, adapted(loaded.model, SHIPPED, "cpu"):
            import torch  # after the loading has been announced

            inputs, starts, is_text = tokenized(batch, loaded.tokenizer)
            with torch.inference_mode():
                vectors = token_vectors(loaded.model, inputs)
        for text, own_starts, own, kept in zip(batch, starts, vectors, is_text, strict=True):
            yield text, Tokens(own_starts[kept].tolist(), own[kept].numpy())


def tokenized(texts: Sequence[str], tokenizer: Any) -> tuple[Any, Any, Any]:
    """The model's inputs, where each token starts, and which are neither padding nor a marker."""
    inputs = tokenizer(
        list(texts),
        padding=True,
        truncation=True,
        max_length=512,
        return_offsets_mapping=True,
        return_tensors="pt",
    )
    starts, ends = inputs.pop("offset_mapping").unbind(2)
    return inputs, starts, ends > starts


def token_vectors(model: Any, inputs: Any) -> Any:
    import torch

    states = model(**inputs, output_hidden_states=True).hidden_states
    return torch.cat([states[layer] for layer in _LAYERS], 2)


def _batches(texts: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    for text in sorted(set(texts), key=lambda text: (len(text), text)):
        if batch and len(text) * len(batch) > _BATCH_CHARACTERS:
            yield batch
            batch = []
        batch.append(text)
    if batch:
        yield batch
