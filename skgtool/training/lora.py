"""Puts a low-rank adapter on a frozen model, with peft, and saves it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import peft
import torch
from safetensors.torch import load_file, save

from skgtool.backends.adapters import WEIGHTS
from skgtool.backends.int8 import linear_layers, widen
from skgtool.monitor import Monitor
from skgtool.training.int8 import frozen_layers

_RANK = 16


def with_adapter(
    base: Any, targets: Sequence[str], int8_key: str | None, monitor: Monitor, seed: int = 0
) -> Any:
    """Adapt the linear layers whose names end in a target, in the top two thirds of the model.

    With a key for their cache, the frozen weights run in 8 bits.
    """
    linear, count = linear_layers(base), base.config.num_hidden_layers
    below = [f".{layer}." for layer in range(count // 3)]
    crossed = [name for name in linear if not any(part in name for part in below)]
    adapted = [name for name in crossed if name.endswith(tuple(targets))]
    torch.manual_seed(seed)
    config = peft.LoraConfig(r=_RANK, lora_alpha=2 * _RANK, target_modules=adapted)
    model = peft.get_peft_model(base, config)
    if int8_key:
        for name, layer in frozen_layers(linear, crossed, int8_key, monitor).items():
            base.set_submodule(f"{name}.base_layer" if name in adapted else name, layer)
        widen(base)
    return model


def load_adapter(model: Any, *folders: Path) -> None:
    """Of several, their mean. That makes sense only for stages of one training."""
    stages = [load_file(folder / WEIGHTS) for folder in folders]
    mean = {name: sum(each[name].float() for each in stages) / len(stages) for name in stages[0]}
    peft.set_peft_model_state_dict(model, mean)


def save_adapter(model: Any, base: str, folder: Path) -> None:
    """In peft's format, in 16 bits."""
    folder.mkdir(parents=True, exist_ok=True)
    weights = peft.get_peft_model_state_dict(model, save_embedding_layers=False)
    (folder / WEIGHTS).write_bytes(save({k: v.half().cpu() for k, v in weights.items()}))
    config = model.peft_config["default"]
    config.base_model_name_or_path = base
    config.save_pretrained(folder)
