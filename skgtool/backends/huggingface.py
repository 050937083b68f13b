"""The transformers back end: picks the device, the precision and the way to generate."""

from typing import Any

import psutil

from skgtool.backends import pretrained
from skgtool.backends.base import Backend, ModelInfo, ModelOptions
from skgtool.backends.devices import fitting_dtype, pick_device
from skgtool.backends.hub import model_folder, weight_files
from skgtool.errors import SkgError
from skgtool.monitor import Monitor

# Those with plain causal attention in every layer, whose sequences can be packed.
FAMILIES = {"llama", "gpt2", "granite", "smollm3", "mistral", "qwen2", "qwen3"}
# Smaller models are quick enough as they are, and lose more to rounding.
_INT8_FROM_BYTES = 600e6
_INT8_BYTES_A_WEIGHT = 1.2
_LONGEST_CONTEXT = 8192
_USUAL_CONTEXT = 2048


def load(name: str, options: ModelOptions, monitor: Monitor) -> Backend:
    loaded, identity = load_weights(name, options, monitor)
    from skgtool.backends.packed import PackedBackend
    from skgtool.backends.padded import PaddedBackend

    config = loaded.model.config
    precision = "int8" if identity else str(loaded.model.dtype).removeprefix("torch.")
    if identity:
        from skgtool.backends.int8 import quantize

        quantize(loaded.model, identity, monitor)
    packed = _can_pack(config)
    # T5's positions are relative, so it has no hard limit.
    context = getattr(config, "max_position_embeddings", None) or _USUAL_CONTEXT
    if packed:
        context = min(context, _window(config))
    info = ModelInfo(
        name=name,
        backend="transformers",
        device=f"{loaded.device} ({precision})",
        revision=loaded.revision,
        context=min(context, _LONGEST_CONTEXT),
        encoder_decoder=bool(config.is_encoder_decoder),
        takes_adapters=packed,
    )
    return (
        PackedBackend(loaded, info, int8=bool(identity)) if packed else PaddedBackend(loaded, info)
    )


def load_weights(
    name: str, options: ModelOptions, monitor: Monitor
) -> tuple[pretrained.Pretrained, str | None]:
    """The model and, if it is to run in 8 bits, the key of its converted weights."""
    folder = model_folder(name, monitor)
    monitor.progress(f"Loading {name}")
    import torch

    config = pretrained.load_config(name, monitor)
    two_parts = bool(config.is_encoder_decoder)
    weights = pretrained.count_weights(name, monitor)

    def dtype_on(device: str) -> Any:
        return torch.float32 if options.precision == "full" else fitting_dtype(device, two_parts)

    wanted = options.device or ("cpu" if options.precision == "int8" else None)
    device = pick_device(wanted, monitor, lambda gpu: weights * dtype_on(gpu).itemsize)
    size = sum(file.stat().st_size for file in weight_files(folder))
    can_quantize = _can_pack(config) and device == "cpu" and config.model_type != "gpt2"
    if options.precision == "int8" and not can_quantize:
        raise SkgError("int8 is for LLaMA-like models on the CPU.", "Leave out --precision.")
    int8 = options.precision == "int8" or (
        options.precision == "auto" and can_quantize and size >= _INT8_FROM_BYTES
    )
    # The system would kill the process without a word.
    needed = weights * (_INT8_BYTES_A_WEIGHT if int8 else torch.float32.itemsize)
    if device == "cpu" and needed > psutil.virtual_memory().available:
        raise pretrained.out_of_memory(name)
    dtype = "auto" if int8 else dtype_on(device)
    auto_class = "AutoModelForSeq2SeqLM" if two_parts else "AutoModelForCausalLM"
    loaded = pretrained.load_pretrained(name, auto_class, monitor, device=device, dtype=dtype)
    return loaded, f"{folder.resolve()} {loaded.revision}" if int8 else None


def _can_pack(config: Any) -> bool:
    """The fast path attends to the whole prompt, which is right only within a sliding window."""
    return config.model_type in FAMILIES and _window(config) >= _USUAL_CONTEXT


def _window(config: Any) -> int:
    slides = getattr(config, "use_sliding_window", True) and getattr(config, "sliding_window", 0)
    return int(slides or _LONGEST_CONTEXT)
