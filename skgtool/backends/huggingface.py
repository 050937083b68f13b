"""The transformers back end: picks the device, the precision and the way to generate."""

import psutil

from skgtool.backends import pretrained
from skgtool.backends.base import Backend, ModelInfo, ModelOptions
from skgtool.backends.hub import model_folder
from skgtool.errors import SkgError
from skgtool.monitor import Monitor

# Smaller models are quick enough as they are, and lose more to rounding.
_INT8_FROM_BYTES = 600e6
_LONGEST_CONTEXT = 8192


def load(name: str, options: ModelOptions, monitor: Monitor) -> Backend:
    loaded, identity = load_weights(name, options, monitor)
    from skgtool.backends.packed import FAMILIES, PackedBackend
    from skgtool.backends.padded import PaddedBackend

    config = loaded.model.config
    precision = "int8" if identity else str(loaded.model.dtype).removeprefix("torch.")
    if identity:
        from skgtool.backends.int8 import quantize

        quantize(loaded.model, identity, monitor)
    limits = [getattr(config, key, None) for key in ("max_position_embeddings", "sliding_window")]
    # T5's positions are relative, so it has no hard limit.
    context = min([limit for limit in limits if limit] or [2048])
    packed = config.model_type in FAMILIES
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
    from skgtool.backends.packed import FAMILIES

    config = pretrained.load_config(name, monitor)
    device = pretrained.pick_device(options.device)
    two_parts = bool(config.is_encoder_decoder)
    packed = config.model_type in FAMILIES
    size = sum(f.stat().st_size for f in folder.iterdir() if f.suffix in (".safetensors", ".bin"))
    can_quantize = packed and device == "cpu" and config.model_type != "gpt2"
    if options.precision == "int8" and not can_quantize:
        raise SkgError("int8 is for LLaMA-like models on the CPU.", "Leave out --precision.")
    int8 = options.precision == "int8" or (
        options.precision == "auto" and can_quantize and size >= _INT8_FROM_BYTES
    )
    # The system would kill the process without a word. Weights are mostly stored in 16 bits.
    if device == "cpu" and size * (0.6 if int8 else 1) > psutil.virtual_memory().available:
        raise pretrained.out_of_memory(name)
    dtype = "auto" if int8 else pretrained.fitting_dtype(device, two_parts)
    dtype = "float32" if options.precision == "full" else dtype
    auto_class = "AutoModelForSeq2SeqLM" if two_parts else "AutoModelForCausalLM"
    loaded = pretrained.load_pretrained(name, auto_class, monitor, device=device, dtype=dtype)
    return loaded, f"{folder.resolve()} {loaded.revision}" if int8 else None
