"""Makes the shipped meaning checker: an adapter for an entailment model."""

import random
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch

from skgtool.files import replacing
from skgtool.monitor import Monitor
from skgtool.rewriting.checker import CLASSES, encoded, load_base
from skgtool.rewriting.shipped import CHECKER_BASE
from skgtool.training.checker_rows import Labelled, checker_rows
from skgtool.training.loop import Schedule, optimise, similar_length_batches
from skgtool.training.lora import save_adapter, with_adapter

_TARGETS = ("query_proj", "value_proj", "dense", "classifier")
_RATE = 5e-4
_EPOCHS = 2
_BATCH = 12


def train_checker(work: Path, workers: int, monitor: Monitor) -> Path:
    adapter = work / "checker"
    if adapter.exists():
        return adapter
    loaded = load_base(monitor)
    model = with_adapter(loaded.model, _TARGETS, f"{CHECKER_BASE} {loaded.revision}", monitor)

    def loss(inputs: Any, labels: Sequence[int]) -> Any:
        return torch.nn.functional.cross_entropy(model(**inputs).logits, torch.tensor(labels)) / 2

    def part(batch: Sequence[Labelled]) -> Any:
        inputs = encoded([row[:3] for row in batch], loaded.tokenizer)
        return partial(loss, inputs, [CLASSES.index(row[3]) for row in batch])

    chance = random.Random(0)
    passes = (checker_rows(chance) for _ in range(_EPOCHS))
    parts = [part(each) for rows in passes for each in similar_length_batches(rows, _BATCH, chance)]
    steps = [parts[at : at + 2] for at in range(0, len(parts), 2)]
    schedule = Schedule(_RATE, checkpoint=adapter.with_suffix(".pt"), workers=workers)
    optimise(model, steps, schedule, monitor)
    with replacing(adapter) as scratch:
        save_adapter(model, CHECKER_BASE, scratch)
    return adapter
