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
from skgtool.training import checker_rows
from skgtool.training.checker_rows import Labelled
from skgtool.training.loop import Schedule, optimise, similar_length_batches
from skgtool.training.lora import load_adapter, save_adapter, with_adapter

_TARGETS = ("query_proj", "value_proj", "dense", "classifier")
_ROUNDS = (  # with their rates
    (checker_rows.first_round, 4e-4),
    (checker_rows.second_round, 2.5e-4),
    (checker_rows.third_round, 1.5e-4),
    (checker_rows.fourth_round, 2e-4),
)
_BATCH = 10


def train_checker(work: Path, workers: int, monitor: Monitor) -> Path:
    """What `work` already holds is not done again."""
    loaded, int8_key = load_base(monitor)
    model = with_adapter(loaded.model, _TARGETS, int8_key, monitor)

    def loss(inputs: Any, labels: Sequence[int]) -> Any:
        return torch.nn.functional.cross_entropy(model(**inputs).logits, torch.tensor(labels)) / 2

    def part(batch: Sequence[Labelled]) -> Any:
        inputs = encoded([row[:3] for row in batch], loaded.tokenizer)
        return partial(loss, inputs, [CLASSES.index(row[3]) for row in batch])

    adapters = [work / f"checker-{number + 1}" for number in range(len(_ROUNDS))]
    for number, (adapter, (rows_of, rate)) in enumerate(zip(adapters, _ROUNDS, strict=True)):
        if not adapter.exists():
            chance = random.Random(number)
            parts = [part(each) for each in similar_length_batches(rows_of(chance), _BATCH, chance)]
            steps = [parts[at : at + 2] for at in range(0, len(parts), 2)]
            schedule = Schedule(rate, checkpoint=adapter.with_suffix(".pt"), workers=workers)
            optimise(model, steps, schedule, monitor)
            with replacing(adapter) as scratch:
                save_adapter(model, CHECKER_BASE, scratch)
        # Each later round leans its own way, so their mean is what goes on.
        load_adapter(model, *(adapters[1 : number + 1] or [adapter]))
    save_adapter(model, CHECKER_BASE, work / "checker")
    return work / "checker"
