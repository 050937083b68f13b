"""Makes the shipped style model: an adapter for the encoder, and a head for each style."""

import random
import zlib
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

from skgtool.backends.pretrained import load_pretrained
from skgtool.monitor import Monitor
from skgtool.scoring.encoder import token_vectors, tokenized
from skgtool.scoring.heads import HEADS
from skgtool.strategies.embedding import MODEL
from skgtool.text.tokens import bare_words, whole_words
from skgtool.training.loop import Schedule, optimise, similar_length_batches
from skgtool.training.lora import save_adapter, with_adapter
from skgtool.training.style_rows import STYLES, Row, second_round_rows, style_rows

_TARGETS = ("query", "value", "dense")
_RATE = 2e-3
_EPOCHS = 2
_REPEATS = 3  # in an epoch, of the rows that were written for this model
_FEWER_REPEATS = {"abuse": 2, "harmless": 2, "identity": 2}  # they would outweigh the other styles
_SECOND_RATE, _SECOND_REPEATS = 6e-4, 4
_RECALLED = 1200  # rows of the first round that the second meets again
_BATCH = 12
_STEP = 3  # batches, so that a step meets several lengths
_HELD_OUT = 16  # one row in this many
_KEPT_WEIGHT = 0.3
# Log odds, set on dev rows so that at most 3% of plain prose is flagged.
_SHIFTS = {"informal": -1.0, "blunt": -0.75, "positive": -0.25, "negative": -0.25}


def is_held_out(row: Row) -> bool:
    return zlib.crc32(row.text[::-1].encode()) % _HELD_OUT == 0


def train_style_model(work: Path, paradetox: Path, workers: int, monitor: Monitor) -> Path:
    """An interrupted run goes on from its checkpoint in `work`."""
    rows = {row.text: row for row in style_rows(paradetox) if not is_held_out(row)}
    loaded = load_pretrained(MODEL, "AutoModel", monitor, device="cpu", add_pooling_layer=False)
    encoder = with_adapter(loaded.model, _TARGETS, None, monitor)
    heads = torch.nn.Linear(2 * loaded.model.config.hidden_size, len(STYLES))
    torch.nn.init.constant_(heads.bias, -3)
    epoch = [(row.text,) for row in rows.values() for _ in range(_repeats(row))]
    balance = _balance([rows[text] for (text,) in epoch])

    def loss(batch: Sequence[Row], inputs: Any, starts: Any, is_text: Any) -> Any:
        odds = heads(token_vectors(encoder, inputs)).masked_fill(~is_text[..., None], -1e4)
        labels, known = _labels(batch)
        whole = binary_cross_entropy_with_logits(
            odds.logsumexp(1), labels, known, pos_weight=balance, reduction="sum"
        )
        # A word that a rewrite kept did not make the style, so the blame must fall elsewhere.
        kept = odds.masked_fill(~_kept(batch, starts), -1e4).logsumexp(1)
        return (whole + _KEPT_WEIGHT * softplus(kept).sum()) / (_BATCH * _STEP)

    def train(epochs: Sequence[Sequence[tuple[str]]], rate: float, checkpoint: str) -> None:
        chance, parts = random.Random(0), []
        for each in epochs:
            for batch in similar_length_batches(each, _BATCH, chance):
                varied = [_with_or_without_a_stop(text, chance) for (text,) in batch]
                own = [rows[text] for (text,) in batch]
                parts.append(partial(loss, own, *tokenized(varied, loaded.tokenizer)))
        steps = [parts[at : at + _STEP] for at in range(0, len(parts), _STEP)]
        schedule = Schedule(rate, checkpoint=work / checkpoint, workers=workers)
        optimise(torch.nn.ModuleList([encoder, heads]), steps, schedule, monitor)

    train([epoch] * _EPOCHS, _RATE, "style.pt")
    added = {row.text: row for row in second_round_rows()}
    rows |= added
    mixed = [(text,) for text in added] * _SECOND_REPEATS + random.Random(1).sample(
        epoch, _RECALLED
    )
    train([mixed], _SECOND_RATE, "style-2.pt")
    folder = work / "style"
    save_adapter(encoder, MODEL, folder)
    both = torch.cat([heads.weight, heads.bias[:, None]], 1).detach()
    both[:, -1] += torch.tensor([_SHIFTS.get(style, 0.0) for style in STYLES])
    (folder / HEADS).write_bytes(save({s: w.clone() for s, w in zip(STYLES, both, strict=True)}))
    return folder


def _repeats(row: Row) -> int:
    return _FEWER_REPEATS.get(row.source, _REPEATS) if row.is_written_for_this else 1


def _with_or_without_a_stop(text: str, chance: random.Random) -> str:
    """Or the last full stop would tell the sources apart."""
    if chance.random() > 0.25:
        return text
    return f"{text}." if text[-1].isalnum() else text.removesuffix(".")


def _labels(rows: Sequence[Row]) -> tuple[Any, Any]:
    """By row and style: whether it has the style, and whether that is known."""
    labels = [[row.labels.get(style, False) for style in STYLES] for row in rows]
    known = [[style in row.labels for style in STYLES] for row in rows]
    return torch.tensor(labels).float(), torch.tensor(known).float()


def _balance(rows: Sequence[Row]) -> Any:
    """The weight of a row that has the style: halfway to that which would even out the classes."""
    labels, known = _labels(rows)
    return ((known.sum(0) - labels.sum(0)) / labels.sum(0)).sqrt()


def _kept(rows: Sequence[Row], starts: Any) -> Any:
    """By row, token and style: whether the token's word is also in the twin without the style."""
    kept = torch.zeros(*starts.shape, len(STYLES), dtype=torch.bool)
    for at, row in enumerate(rows):
        for style, twin in row.twins.items():
            theirs = set(bare_words(twin))
            words = whole_words(row.text)
            same = [word for word in words if set(bare_words(word.text)) <= theirs]
            for word in same if len(same) < len(words) else ():
                inside = (starts[at] >= word.start) & (starts[at] < word.end)
                kept[at, :, STYLES.index(style)] |= inside
    return kept
