"""Tunes a small encoder-decoder model on a graph's pairs, for a set time."""

import random
import shutil
import time
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from skgtool.backends import load_backend
from skgtool.backends.base import ModelOptions, Request
from skgtool.backends.pretrained import Pretrained, load_config, load_pretrained
from skgtool.errors import SkgError
from skgtool.files import replacing
from skgtool.monitor import Monitor
from skgtool.strategies.direction import Direction
from skgtool.strategies.few_shot import answer_length
from skgtool.strategies.prompts import trained_input
from skgtool.strategies.trained import training_folder
from skgtool.strategies.verifier import Verifier
from skgtool.text.natural import respaced, without_verse_capitals

BASE_MODEL = "google/flan-t5-small"
_FEWEST_PAIRS = 5
_HELD_OUT = 100
_MOST_EPOCHS = 12  # a small corpus is learnt by heart long before the time is up
_BATCH = 16
_LONGEST = 96  # tokens
_RATE = 1e-3
Pair = tuple[str, str]


@dataclass(frozen=True)
class HeldOutScore:
    bleu: float  # lower-cased, against the pairs' own rewrites
    in_style: float  # per cent, by the graph's cues


@dataclass(frozen=True)
class Training:
    folder: Path
    device: str
    pairs: int
    epochs: float
    held_out: int
    trained: HeldOutScore
    copy: HeldOutScore


def train(
    direction: Direction,
    monitor: Monitor,
    minutes: float,
    model: str | None,
    device: str | None,
    seed: int,
) -> Training:
    if not 0 < minutes < float("inf"):
        raise SkgError("The minutes must be a number above 0.")
    pairs, held_out = _split(direction)
    name = model or BASE_MODEL
    if not load_config(name, monitor).is_encoder_decoder:
        raise SkgError(f"{name} is not an encoder-decoder model.", f"Try {BASE_MODEL}.")
    loaded = load_pretrained(name, "AutoModelForSeq2SeqLM", monitor, device=device)
    epochs = _tune(loaded, pairs, minutes, seed, monitor)
    folder = _save(loaded, direction)
    monitor.progress("Scoring held-out pairs")
    backend = load_backend(str(folder), ModelOptions(device), monitor)
    sources = [source for source, _ in held_out]
    requests = [Request(trained_input(text), answer_length(text, backend)) for text in sources]
    outputs = [answer.text for answer in backend.generate(requests, monitor)]
    monitor.show("Scoring held-out pairs", 1, 1)
    scores = (_score(texts, held_out, direction) for texts in (outputs, sources))
    return Training(folder, loaded.device, len(pairs), epochs, len(held_out), *scores)


def _split(direction: Direction) -> tuple[list[Pair], list[Pair]]:
    """By source, so that a held-out sentence is not met with another of its rewrites."""
    side, name = direction.side, direction.graph.info.name
    both = ((each.side(1 - side), each.side(side)) for each in direction.graph.examples)
    tidy = ((respaced(old), respaced(new)) for old, new in both if old and new)
    pairs = sorted((old, without_verse_capitals(new, old)) for old, new in tidy)
    sources = sorted({source for source, _ in pairs}, key=lambda s: (zlib.crc32(s.encode()), s))
    if len(sources) < _FEWEST_PAIRS:
        raise SkgError(
            f"The graph {name!r} has {len(sources)} pairs; training needs {_FEWEST_PAIRS}.",
            "Build it from a table with a sentence and its rewrite on each row.",
        )
    held = set(sources[: min(_HELD_OUT, max(1, len(sources) // 10))])
    held_out = {source: target for source, target in pairs if source in held}
    return [pair for pair in pairs if pair[0] not in held], list(held_out.items())


def _tune(
    loaded: Pretrained, pairs: list[Pair], minutes: float, seed: int, monitor: Monitor
) -> float:
    import torch

    torch.manual_seed(seed)
    model = loaded.model
    # The vocabulary's tables are half of a small model, and need not change.
    model.get_input_embeddings().requires_grad_(False)
    model.get_output_embeddings().requires_grad_(False)
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, _RATE, fused=loaded.device != "mps")
    # Twice as quick where the processor has bfloat16, and far slower where it has not.
    halved = loaded.device == "cpu" and torch.cpu._is_avx512_bf16_supported()
    started, seen = time.monotonic(), 0
    for step, batch in enumerate(_batches(pairs, random.Random(seed)), 1):
        # Dropout stays off: in so short a time it only slows the learning.
        with torch.autocast("cpu", torch.bfloat16, enabled=halved):
            loss = model(**tensors_for(batch, loaded), use_cache=False).loss
        loss.backward()
        done = max((time.monotonic() - started) / (60 * minutes), seen / len(pairs) / _MOST_EPOCHS)
        optimizer.param_groups[0]["lr"] = _RATE * min(step / 10, 1) * max(1 - done, 0.02)
        torch.nn.utils.clip_grad_norm_(weights, 1)
        optimizer.step()
        optimizer.zero_grad()
        seen += len(batch)
        monitor.progress("Training", min(done, 1), 1)
        if done >= 1:
            break
    return seen / len(pairs)


def _batches(pairs: list[Pair], chance: random.Random) -> Iterator[list[Pair]]:
    """Without end. Pairs of like length go together, so that little is padding."""
    while True:
        order = sorted(pairs, key=lambda pair: len(pair[0] + pair[1]) * chance.uniform(0.9, 1.1))
        batches = [order[at : at + _BATCH] for at in range(0, len(order), _BATCH)]
        chance.shuffle(batches)
        yield from batches


def tensors_for(batch: list[Pair], loaded: Pretrained) -> Any:
    tensors = loaded.tokenizer(
        [trained_input(source) for source, _ in batch],
        text_target=[target for _, target in batch],
        padding=True,
        truncation=True,
        max_length=_LONGEST,
        return_tensors="pt",
    )
    tensors["labels"][tensors["labels"] == loaded.tokenizer.pad_token_id] = -100
    return tensors.to(loaded.device)


def _save(loaded: Pretrained, direction: Direction) -> Path:
    """The newest folder is the one in use, so the old model serves until the new one is whole."""
    home = training_folder(direction)
    home.mkdir(exist_ok=True)
    folder = home / str(time.time_ns())
    with replacing(folder) as scratch:
        try:
            loaded.model.save_pretrained(scratch)
            loaded.tokenizer.save_pretrained(scratch)
        except Exception as error:  # the writers are in Rust, with errors of their own
            raise SkgError(
                f"The model could not be saved in {home}.", "Free some space."
            ) from error
    for older in set(home.iterdir()) - {folder}:
        shutil.rmtree(older, ignore_errors=True)
    return folder


def _score(outputs: Sequence[str], pairs: Sequence[Pair], direction: Direction) -> HeldOutScore:
    from sacrebleu import corpus_bleu

    bleu = corpus_bleu(outputs, [[target for _, target in pairs]], lowercase=True, force=True)
    verifier = Verifier(direction)
    in_style = sum(verifier.logit(output) > 0 for output in outputs)
    return HeldOutScore(bleu.score, 100 * in_style / len(outputs))
