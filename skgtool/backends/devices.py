"""Which device a model runs on, in what precision, and with how many threads."""

import os
import re
import warnings
from collections.abc import Callable
from typing import Any

import psutil

from skgtool.backends.notices import warn_once
from skgtool.errors import SkgError, first_line
from skgtool.monitor import Monitor

# Before this, attention on Apple's GPU is silently wrong: pytorch's issues 163597 and 174861.
_MPS_FROM = "2.11"
_WORKING_MEMORY = 0.7e9  # beyond the weights, for a batch of one


def pick_device(
    wanted: str | None = None,
    monitor: Monitor | None = None,
    weight_bytes: Callable[[str], float] = lambda device: 0,
) -> str:
    """The device asked for, else the first GPU that works and has room, else the CPU."""
    if wanted is not None:
        if fault := fault_of(wanted):
            raise SkgError(
                f"The device {wanted!r} cannot be used: {fault}.",
                "`skgtool check` lists those that can.",
            )
        return wanted
    reasons = []
    for device in gpus():
        if not (fault := fault_of(device) or _lack_of_room(device, weight_bytes(device))):
            return device
        reasons.append(f"{device}: {fault}")
    if reasons and monitor:
        warn_once(monitor, f"No GPU will do ({'; '.join(reasons)}), so the CPU is used.")
    return "cpu"


def gpus() -> list[str]:
    import torch

    count = torch.cuda.device_count() if torch.cuda.is_available() else 0
    cards = [f"cuda:{at}" if at else "cuda" for at in range(count)]
    return cards + ["mps"] * torch.backends.mps.is_available()


def fault_of(device: str) -> str:
    """Why torch cannot compute there, if it cannot. It lists cards that it has no code for."""
    import torch

    if device.startswith("mps") and torch.__version__ < _MPS_FROM:  # it compares as a version
        return f"torch before {_MPS_FROM} gives wrong results on Apple's GPU"
    try:
        with warnings.catch_warnings(action="ignore"):
            torch.ones(2, device=device).sum().item()
    except (RuntimeError, AssertionError, ImportError) as error:
        if "no kernel image" in str(error):
            return "this build of torch does not support the card"
        return first_line(error).rstrip(".")
    return ""


def _lack_of_room(device: str, weight_bytes: float) -> str:
    import torch

    if device == "mps":
        free = torch.mps.recommended_max_memory() - torch.mps.current_allocated_memory()
    else:
        torch.cuda.empty_cache()
        free = torch.cuda.mem_get_info(device)[0]
    needed = weight_bytes + _WORKING_MEMORY
    return f"{needed / 1e9:.1f} GB needed, {free / 1e9:.1f} GB free" if needed > free else ""


def fitting_dtype(device: str, encoder_decoder: bool) -> Any:
    import torch

    # Older cards only emulate bfloat16.
    if device.startswith("cuda") and torch.cuda.get_device_capability(device)[0] >= 8:
        return torch.bfloat16
    # T5 overflows in float16.
    return torch.float32 if device == "cpu" or encoder_decoder else torch.float16


def card_number(device: str | None) -> int | None:
    """For llama.cpp: the 1 of `cuda:1`, or None where any GPU will do."""
    named = re.fullmatch(r"(?:cpu|gpu|cuda|mps)(?::([0-9]{1,3}))?", device or "gpu")
    if named is None:
        raise SkgError(f"The device {device!r} cannot be used.", "Try cpu, cuda, cuda:1 or mps.")
    return int(named[1]) if named[1] else None


def threads() -> int:
    """One for each real core that the process may use, unless OMP_NUM_THREADS says otherwise."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    cores = psutil.cpu_count(logical=False) or psutil.cpu_count() or 1
    if hasattr(psutil.Process, "cpu_affinity"):  # macOS has none
        cores = min(cores, len(psutil.Process().cpu_affinity()))
    return (int(asked) if asked.isdecimal() else 0) or cores
