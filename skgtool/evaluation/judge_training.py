"""Tunes DistilRoBERTa to tell a graph's two styles apart, and keeps it in the cache."""

import hashlib
import json
import random
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from skgtool.evaluation.batches import encode
from skgtool.evaluation.judge import CLASSIFIER, Judge
from skgtool.evaluation.judge_data import TextPair, split_examples
from skgtool.evaluation.metrics.base import Instruments
from skgtool.files import cache_folder, replacing
from skgtool.monitor import Monitor
from skgtool.store.lookups import StoredGraph
from skgtool.strategies.direction import Direction

if TYPE_CHECKING:
    from skgtool.backends.pretrained import Pretrained

BASE_MODEL = "distilbert/distilroberta-base"
_RECIPE = 1  # raise it with any change to the data or the training
_SEED = 0
_PAIRS_A_BATCH = 12
_LEARNING_RATE = 7e-5
_LONGEST = 96  # tokens
# A small corpus gets a few more passes, in the time that a large one takes for one.
_WORD_BUDGET = 40_000
_MOST_EPOCHS = 3


def tuned_judge(direction: Direction, instruments: Instruments) -> Judge:
    """Load the judge for a graph's examples, tuning it on first use. It serves both directions."""
    info = direction.graph.info
    recipe = json.dumps([info.digest, info.styles, BASE_MODEL, _RECIPE, _SEED])
    folder = cache_folder("judges") / hashlib.sha256(recipe.encode()).hexdigest()[:16]
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            _make(direction.graph, folder, instruments)
    card = json.loads((folder / "judge.json").read_text(encoding="utf-8"))
    return Judge(
        f"{BASE_MODEL}+tuned@{card['weights'][:16]}",
        instruments.model(str(folder), CLASSIFIER),
        direction.side,
        reads_bare=True,
        accuracy=card["accuracy"],
    )


def _make(graph: StoredGraph, folder: Path, instruments: Instruments) -> None:
    import torch

    from skgtool.backends.pretrained import load_pretrained

    monitor, data = instruments.monitor, split_examples(graph.examples)
    monitor.note(
        f"Tuning a style judge for {graph.info.name!r} on {2 * len(data.training):,} sentences. "
        "This happens once."
    )
    torch.manual_seed(_SEED)  # before loading, which draws the new head's weights
    loaded = load_pretrained(
        BASE_MODEL,
        CLASSIFIER,
        monitor,
        device=instruments.options.device,
        id2label=dict(enumerate(graph.info.styles)),
    )
    _tune(loaded, data.training, monitor)
    firsts, seconds = zip(*data.held_out, strict=True)
    accuracy = Judge("", loaded, 1).accuracy_on(firsts, seconds, monitor)
    with replacing(folder) as scratch:
        loaded.model.save_pretrained(scratch)
        loaded.tokenizer.save_pretrained(scratch)
        with (scratch / "model.safetensors").open("rb") as weights:
            digest = hashlib.file_digest(weights, "sha256").hexdigest()
        card = {
            "base": f"{BASE_MODEL}@{loaded.revision}",
            "graph_digest": graph.info.digest,
            "trained_on": 2 * len(data.training),
            "held_out": 2 * len(data.held_out),
            "accuracy": accuracy,
            "weights": digest,
        }
        (scratch / "judge.json").write_text(json.dumps(card, indent=2), encoding="utf-8")


def _tune(loaded: "Pretrained", pairs: list[TextPair], monitor: Monitor) -> None:
    import torch

    model, batches, task = loaded.model, _batches(pairs), "Tuning the judge"
    # The embeddings are half of the weights, and a few thousand sentences touch few of them.
    model.base_model.embeddings.requires_grad_(False)
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, lr=_LEARNING_RATE, fused=True)
    steps, warm_up = len(batches), max(1, len(batches) // 10)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / warm_up, 1 - step / steps)
    )
    model.train()
    for step, batch in enumerate(batches):
        monitor.progress(task, step, steps)
        inputs = encode(loaded, [text for pair in batch for text in pair], max_length=_LONGEST)
        labels = torch.tensor([0, 1] * len(batch), device=loaded.device)
        model(**inputs, labels=labels).loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
    monitor.show(task, steps, steps)
    model.eval()


def _batches(pairs: list[TextPair]) -> list[list[TextPair]]:
    """Batches of whole pairs, so the classes are balanced, and of like length, to save padding."""
    ordered = sorted(pairs, key=lambda pair: max(map(len, pair)))
    size = _PAIRS_A_BATCH
    epoch = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    words = sum(len(text.split()) for pair in pairs for text in pair)
    epochs = min(_MOST_EPOCHS, max(1, _WORD_BUDGET // words))
    order = random.Random(_SEED)
    return [batch for _ in range(epochs) for batch in order.sample(epoch, len(epoch))]
