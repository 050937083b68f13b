"""How much an edit breaks the flow of a sentence, by distilgpt2's surprise at each word."""

import re
import threading
from bisect import bisect_right
from collections.abc import Sequence
from difflib import SequenceMatcher

from skgtool.backends.pretrained import Pretrained, load_pretrained
from skgtool.monitor import Monitor
from skgtool.text.natural import capitalised

MODEL = "distilbert/distilgpt2"
_BATCH = 8
_LONGEST = 256
_WORD = re.compile(r"\s*(?:[\w'’]+|\S)")
Surprises = list[tuple[str, float]]  # each word or mark, with its nats

_lock = threading.Lock()
_loaded: list[Pretrained] = []


def clumsiness(pairs: Sequence[tuple[str, str]], monitor: Monitor) -> list[float]:
    """For each source and its edit, in nats."""
    found: dict[str, Surprises] = {}
    order = sorted({text for pair in pairs for text in pair}, key=lambda text: (len(text), text))
    with _lock:
        if order and not _loaded:
            _loaded.append(load_pretrained(MODEL, "AutoModelForCausalLM", monitor, device="cpu"))
        for start in range(0, len(order), _BATCH):
            monitor.check()
            batch = order[start : start + _BATCH]
            found.update(zip(batch, _surprises(batch, _loaded[0]), strict=True))
    return [_excess(found[source], found[edit]) for source, edit in pairs]


def _excess(old: Surprises, new: Surprises) -> float:
    """Cutting a rare word earns nothing, or that would hide the hole that it leaves."""
    matcher = SequenceMatcher(None, [w for w, _ in old], [w for w, _ in new], autojunk=False)
    total = 0.0
    for kind, a, b, c, d in matcher.get_opcodes():
        more = sum(nats for _, nats in new[c:d]) - sum(nats for _, nats in old[a:b])
        # A style's own words may be rare, so they count half.
        total += more if kind == "equal" else max(0.0, more / 2)
    return max(0.0, total)


def _surprises(texts: list[str], loaded: Pretrained) -> list[Surprises]:
    import torch

    # With a capital and a closing mark for all, so that only the words are compared.
    whole = [capitalised(text) + "." * text[-1:].isalnum() for text in texts]
    encoded = loaded.tokenizer(
        whole, truncation=True, max_length=_LONGEST, return_offsets_mapping=True
    )
    rows = [torch.tensor([loaded.tokenizer.eos_token_id, *ids]) for ids in encoded["input_ids"]]
    tokens = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-1)
    with torch.inference_mode():
        logits = loaded.model(tokens[:, :-1].clamp(min=0), use_cache=False).logits
        losses = torch.nn.functional.cross_entropy(
            logits.flatten(0, 1), tokens[:, 1:].flatten(), ignore_index=-1, reduction="none"
        )
    by_token = losses.view(len(texts), -1).tolist()
    return list(map(_by_word, whole, encoded["offset_mapping"], by_token))


def _by_word(text: str, offsets: Sequence[tuple[int, int]], nats: Sequence[float]) -> Surprises:
    words = list(_WORD.finditer(text))
    starts, totals = [word.start() for word in words], [0.0] * len(words)
    for (start, _), each in zip(offsets, nats, strict=False):
        totals[bisect_right(starts, start) - 1] += each
    return [(word[0].strip().lower(), total) for word, total in zip(words, totals, strict=True)]
