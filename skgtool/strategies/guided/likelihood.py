"""How surprised a graph's trained model is by each rewrite: it knows the corpus's habits."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from skgtool.backends.pretrained import Pretrained, load_pretrained
from skgtool.monitor import Monitor
from skgtool.strategies.training import tensors_for

_BATCH = 16


def surprises(pairs: Sequence[tuple[str, str]], folder: Path, monitor: Monitor) -> list[float]:
    """For each source and its rewrite, the mean nats of a token."""
    found: dict[tuple[str, str], float] = {}
    order = sorted(set(pairs), key=lambda pair: (len(pair[1]), pair))
    for start in range(0, len(order), _BATCH):
        monitor.check()
        batch = order[start : start + _BATCH]
        found.update(zip(batch, _mean_nats(batch, _model(folder)), strict=True))
    return [found[pair] for pair in pairs]


@lru_cache(maxsize=1)
def _model(folder: Path) -> Pretrained:
    return load_pretrained(str(folder), "AutoModelForSeq2SeqLM", Monitor(), device="cpu")


def _mean_nats(batch: list[tuple[str, str]], loaded: Pretrained) -> list[float]:
    import torch

    tensors = tensors_for(batch, loaded)
    labels = tensors["labels"]
    with torch.inference_mode():
        logits = loaded.model(**tensors, use_cache=False).logits
        nats = torch.nn.functional.cross_entropy(logits.mT, labels, reduction="none")
    return list((nats.sum(1) / (labels >= 0).sum(1)).tolist())
