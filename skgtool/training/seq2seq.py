"""Tunes every weight of a small encoder-decoder model, such as FLAN-T5."""

import random
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from skgtool.backends.pretrained import load_pretrained
from skgtool.monitor import Monitor
from skgtool.rewriting.prompts import seq2seq_input
from skgtool.training.loop import Schedule, optimise, similar_length_batches
from skgtool.training.packing import TrainingPair

RATE = 1e-3
_BATCH = 16
_LONGEST = 96  # tokens


class Seq2SeqTrainer:
    def __init__(self, name: str, device: str | None, monitor: Monitor) -> None:
        loaded = load_pretrained(name, "AutoModelForSeq2SeqLM", monitor, device=device)
        self._model, self._tokenizer, self.device = loaded.model, loaded.tokenizer, loaded.device
        self._monitor = monitor
        # The vocabulary's tables are half of a small model, and need not change.
        self._model.get_input_embeddings().requires_grad_(False)
        self._model.get_output_embeddings().requires_grad_(False)

    def train(
        self, pairs: Sequence[TrainingPair], epochs: int, schedule: Schedule, seed: int
    ) -> float:
        """Returns the passes made. Dropout stays off: in so short a time it only slows learning."""
        chance, texts = random.Random(seed), [(pair.source, pair.target) for pair in pairs]
        passes = (similar_length_batches(texts, _BATCH, chance) for _ in range(epochs))
        steps = [[partial(self._loss, batch)] for batches in passes for batch in batches]
        return epochs * optimise(self._model, steps, schedule, self._monitor) / len(steps)

    def save(self, folder: Path) -> None:
        self._model.save_pretrained(folder)
        self._tokenizer.save_pretrained(folder)

    def _loss(self, batch: Sequence[tuple[str, str]]) -> Any:
        tensors = self._tokenizer(
            [seq2seq_input(source) for source, _ in batch],
            text_target=[target for _, target in batch],
            padding=True,
            truncation=True,
            max_length=_LONGEST,
            return_tensors="pt",
        )
        tensors["labels"][tensors["labels"] == self._tokenizer.pad_token_id] = -100
        return self._model(**tensors.to(self.device), use_cache=False).loss
