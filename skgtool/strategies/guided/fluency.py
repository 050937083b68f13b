"""How surprised distilgpt2 is by a sentence."""

import threading
from collections.abc import Sequence

from skgtool.backends.pretrained import Pretrained, load_pretrained
from skgtool.monitor import Monitor
from skgtool.text.natural import capitalised

MODEL = "distilbert/distilgpt2"
_BATCH = 8
_LONGEST = 256

_lock = threading.Lock()
_loaded: list[Pretrained] = []


def surprises(texts: Sequence[str], monitor: Monitor) -> list[float]:
    """Nats in all, not a mean: a mean would reward padding."""
    found: dict[str, float] = {}
    order = sorted(set(texts), key=lambda text: (len(text), text))
    with _lock:
        if order and not _loaded:
            _loaded.append(load_pretrained(MODEL, "AutoModelForCausalLM", monitor, device="cpu"))
        for start in range(0, len(order), _BATCH):
            monitor.check()
            batch = order[start : start + _BATCH]
            found.update(zip(batch, _surprises(batch, _loaded[0]), strict=True))
    return [found[text] for text in texts]


def _surprises(texts: list[str], loaded: Pretrained) -> list[float]:
    import torch

    start = loaded.tokenizer.eos_token_id
    # With a capital and a closing mark for all, so that only the words are compared.
    whole = [capitalised(text) + "." * text[-1:].isalnum() for text in texts]
    rows = [torch.tensor([start, *loaded.tokenizer.encode(text)[:_LONGEST]]) for text in whole]
    tokens = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-1)
    with torch.inference_mode():
        logits = loaded.model(tokens[:, :-1].clamp(min=0), use_cache=False).logits
        losses = torch.nn.functional.cross_entropy(
            logits.flatten(0, 1), tokens[:, 1:].flatten(), ignore_index=-1, reduction="none"
        )
    return [float(total) for total in losses.view(len(texts), -1).sum(1)]
