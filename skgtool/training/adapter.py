"""Teaches a causal model to rewrite, through a low-rank adapter."""

import random
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from skgtool.backends import huggingface
from skgtool.backends.base import ModelOptions
from skgtool.monitor import Monitor
from skgtool.training.loop import Schedule, Step, optimise
from skgtool.training.lora import load_adapter, save_adapter, with_adapter
from skgtool.training.packing import Row, TrainingPair, packed_rows

RATE = 5e-4
GENTLE_RATE = 1e-4  # for noisy pairs, which would soon undo what an adapter knows
_PROJECTIONS = ("q_proj", "v_proj", "o_proj", "down_proj")
_ROWS_A_STEP = 2


class AdapterTrainer:
    def __init__(self, name: str, device: str | None, monitor: Monitor, seed: int = 0) -> None:
        self._name, self._monitor = name, monitor
        loaded, int8_key = huggingface.load_weights(name, ModelOptions(device), monitor)
        self.device, self._tokenizer = loaded.device, loaded.tokenizer
        self._model = with_adapter(loaded.model, _PROJECTIONS, int8_key, monitor, seed)

    def start_from(self, adapter: Path) -> None:
        load_adapter(self._model, adapter)

    def train(
        self, pairs: Sequence[TrainingPair], epochs: int, schedule: Schedule, seed: int
    ) -> float:
        """Returns the passes that were made before the time was up."""
        chance = random.Random(seed)
        rows = [row for _ in range(epochs) for row in packed_rows(pairs, self._tokenizer, chance)]
        starts = range(0, len(rows), _ROWS_A_STEP)
        steps = [self._step(rows[at : at + _ROWS_A_STEP]) for at in starts]
        return epochs * optimise(self._model, steps, schedule, self._monitor) / len(steps)

    def save(self, folder: Path) -> None:
        save_adapter(self._model, self._name, folder)

    def _step(self, rows: Sequence[Row]) -> Step:
        total = sum(row.weight for row in rows)

        def loss(row: Row) -> Any:
            return row.loss(self._model, self.device) / total

        return [partial(loss, row) for row in rows]
