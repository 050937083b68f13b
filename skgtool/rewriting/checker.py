"""The meaning checker: an entailment model that we tuned to read a rewrite as a person would."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from skgtool.backends.adapters import adapted
from skgtool.backends.pretrained import Pretrained, load_pretrained, one_torch_thread
from skgtool.monitor import Monitor
from skgtool.rewriting.shipped import CHECKER, CHECKER_BASE

# They take the places of the base model's entailment, neutral and contradiction.
CLASSES = ("good", "weak", "wrong")
ANY_STYLE = "any"
_BATCH = 16
_LONGEST = 768  # tokens
_REACH = 64  # tokens that are further apart count as this far

_lock = threading.Lock()
_loaded: list[Pretrained] = []


@dataclass(frozen=True)
class Verdict:
    wrong: float  # the chance that the meaning changed
    unfinished: float  # the chance, if it did not, that the text is still not in the style


def check(pairs: Sequence[tuple[str, str]], style: str, monitor: Monitor) -> list[Verdict]:
    """A verdict for each source and its rewrite. An empty rewrite drops the source."""
    import torch

    from skgtool.backends.int8 import quantize

    verdicts: dict[tuple[str, str], Verdict] = {}
    distinct = sorted(set(pairs), key=lambda pair: (len("".join(pair)), pair))
    with _lock, torch.inference_mode():
        if not _loaded:
            base, int8_key = load_base(monitor)
            quantize(base.model, int8_key, monitor)
            _loaded.append(base)
        model, tokenizer = _loaded[0].model, _loaded[0].tokenizer
        with adapted(model, CHECKER, "cpu"), one_torch_thread():
            for start in range(0, len(distinct), _BATCH):
                monitor.check()
                batch = distinct[start : start + _BATCH]
                logits = model(**encoded([(style, *pair) for pair in batch], tokenizer)).logits
                wrong, weak = logits.softmax(1)[:, 2], logits[:, :2].softmax(1)[:, 1]
                verdicts.update(
                    zip(batch, map(Verdict, wrong.tolist(), weak.tolist()), strict=True)
                )
    return [verdicts[pair] for pair in pairs]


def load_base(monitor: Monitor) -> tuple[Pretrained, str]:
    """The model as it is stored, and the key of its weights in 8 bits, in which it runs."""
    kind = "AutoModelForSequenceClassification"
    loaded = load_pretrained(CHECKER_BASE, kind, monitor, device="cpu", dtype="auto")
    # DeBERTa scores 512 distances for every token, which doubles the work on a sentence.
    encoder = loaded.model.deberta.encoder
    table = encoder.rel_embeddings.weight
    table.data = table.data[len(table) // 2 - _REACH : len(table) // 2 + _REACH].clone()
    for layer in encoder.layer:
        layer.attention.self.pos_ebd_size = _REACH
    return loaded, f"{CHECKER_BASE} {loaded.revision}"


def encoded(rows: Sequence[tuple[str, str, str]], tokenizer: Any) -> Any:
    """Each row is a style, a source and a rewrite."""
    return tokenizer(
        [f"{style.capitalize()}: {source}" for style, source, _ in rows],
        [rewrite or "(nothing)" for _, _, rewrite in rows],
        padding=True,
        truncation=True,
        max_length=_LONGEST,
        return_tensors="pt",
    )
