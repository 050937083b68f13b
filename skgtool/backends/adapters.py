"""Applies a low-rank adapter in peft's format.

peft's own layers cannot wrap 8-bit ones that are already loaded, and one loaded model has to serve
requests with different adapters and with none. So an adapter is a set of hooks.
"""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from skgtool.errors import SkgError

CONFIG, WEIGHTS = "adapter_config.json", "adapter_model.safetensors"


def is_adapter(folder: Path) -> bool:
    return (folder / CONFIG).is_file()


def base_of(adapter: Path) -> str:
    """The name of the model that the adapter was trained for."""
    return str(json.loads((adapter / CONFIG).read_bytes())["base_model_name_or_path"])


@contextmanager
def adapted(model: Any, adapter: Path | None, device: str) -> Iterator[None]:
    with ExitStack() as hooks:
        for name, matrices in (matrices_of(adapter, device) if adapter else {}).items():
            hook = model.get_submodule(name).register_forward_hook(partial(_add, *matrices))
            hooks.callback(hook.remove)
        yield


def _add(down: Any, up: Any, _: Any, inputs: tuple[Any], outputs: Any) -> Any:
    return outputs + (inputs[0].float() @ down @ up).to(outputs.dtype)


@lru_cache(4)
def matrices_of(adapter: Path, device: str) -> dict[str, tuple[Any, Any]]:
    from safetensors import SafetensorError
    from safetensors.torch import load_file

    config = json.loads((adapter / CONFIG).read_bytes())
    try:
        weights = {k: v.to(device).float().T for k, v in load_file(adapter / WEIGHTS).items()}
    except SafetensorError as error:
        raise SkgError(f"The adapter in {adapter} is damaged.", "Train it again.") from error
    names = [name.removesuffix(".lora_A.weight") for name in weights if ".lora_A." in name]
    return {
        name.removeprefix("base_model.model."): (
            weights[f"{name}.lora_A.weight"],
            weights[f"{name}.lora_B.weight"] * config["lora_alpha"] / config["r"],
        )
        for name in names
    }
