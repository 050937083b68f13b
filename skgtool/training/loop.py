"""The optimiser's loop that every training shares, with a deadline and checkpoints."""

import random
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import torch

from skgtool.errors import SkgError
from skgtool.files import replacing
from skgtool.monitor import Monitor

# A step is a few parts, whose losses add up. Each part computes its loss when it is called.
Step = Sequence[Callable[[], Any]]
Texts = TypeVar("Texts", bound=tuple[str, ...])
_WARM_UP = 10  # steps
_CHECKPOINT_SECONDS = 120


@dataclass(frozen=True)
class Schedule:
    rate: float
    minutes: float = float("inf")
    checkpoint: Path | None = None  # a run that finds this file goes on from it
    workers: int = 1  # parts of a step that run at once


def optimise(model: Any, steps: Sequence[Step], schedule: Schedule, monitor: Monitor) -> int:
    """Run AdamW until the steps or the minutes are used up. Returns the steps taken."""
    named = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    weights = list(named.values())
    optimizer = torch.optim.AdamW(weights, schedule.rate, betas=(0.9, 0.99), foreach=True)
    taken = 0
    if schedule.checkpoint and schedule.checkpoint.exists():
        state = torch.load(schedule.checkpoint, weights_only=True)
        model.load_state_dict(state["weights"], strict=False)
        optimizer.load_state_dict(state["optimizer"])
        taken = state["taken"]

    def differentiate(part: Callable[[], Any]) -> tuple[float, Sequence[Any]]:
        loss = part()
        return loss.item(), torch.autograd.grad(loss, weights, materialize_grads=True)

    started = saved = time.monotonic()
    done = taken / len(steps)
    recent: list[float] = []
    with ThreadPoolExecutor(schedule.workers) as pool:
        while done < 1:
            losses, gradients = zip(*pool.map(differentiate, steps[taken]), strict=True)
            for weight, parts in zip(weights, zip(*gradients, strict=True), strict=True):
                weight.grad = sum(parts[1:], parts[0])
            if not torch.nn.utils.clip_grad_norm_(weights, 1).isfinite():
                raise SkgError("The training overflowed.", "Try --device cpu, or another --model.")
            taken += 1
            warmth = min(taken / _WARM_UP, 1)
            optimizer.param_groups[0]["lr"] = schedule.rate * warmth * max(1 - done, 0.02)
            optimizer.step()
            now = time.monotonic()
            done = max(taken / len(steps), (now - started) / (60 * schedule.minutes))
            recent.append(sum(losses))
            if schedule.checkpoint and (done >= 1 or now - saved > _CHECKPOINT_SECONDS):
                state = {"weights": named, "optimizer": optimizer.state_dict(), "taken": taken}
                with replacing(schedule.checkpoint) as scratch:
                    torch.save(state, scratch)
                monitor.note(f"Step {taken} of {len(steps)}: loss {sum(recent) / len(recent):.3f}")
                saved, recent = now, []
            monitor.progress("Training", min(done, 1), 1)
    return taken


def similar_length_batches(
    rows: Sequence[Texts], size: int, chance: random.Random
) -> list[list[Texts]]:
    """One pass in random order. Rows of like length go together, so that little is padding."""
    order = sorted(rows, key=lambda row: len("".join(row)) * chance.uniform(0.9, 1.1))
    batches = [order[at : at + size] for at in range(0, len(order), size)]
    chance.shuffle(batches)
    return batches
