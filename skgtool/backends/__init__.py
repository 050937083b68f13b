"""Language models. The back end follows from the model's name and is imported on use."""

import gc
import importlib
import os
import threading
from collections.abc import Callable

from skgtool.backends.base import Backend, ModelOptions
from skgtool.monitor import Monitor

DEFAULT_MODEL = "HuggingFaceTB/SmolLM3-3B"

# The first that claims a name gets it. Each module has `load(name, options, monitor)`.
_BACKENDS: dict[str, Callable[[str], bool]] = {
    "server": lambda name: name.startswith(("http://", "https://")),
    "llamacpp": lambda name: name.lower().endswith((".gguf", "-gguf")),
    "huggingface": lambda name: True,
}
_KEPT_IN_MEMORY = 2  # the user's model and a graph's trained one
_loaded: dict[tuple[str, ModelOptions], Backend] = {}
_loading = threading.Lock()


def model_name(name: str | None) -> str:
    return name or os.environ.get("SKGTOOL_MODEL") or DEFAULT_MODEL


def load_backend(name: str | None, options: ModelOptions, monitor: Monitor) -> Backend:
    key = model_name(name), options
    with _loading:
        backend = _loaded.pop(key, None)
        if backend is None:
            while len(_loaded) >= _KEPT_IN_MEMORY:
                del _loaded[next(iter(_loaded))]
            module = next(module for module, claims in _BACKENDS.items() if claims(key[0]))
            backend = importlib.import_module(f"{__name__}.{module}").load(*key, monitor)
        _loaded[key] = backend
    return backend


def unload_backends() -> None:
    with _loading:
        had_any = bool(_loaded)
        _loaded.clear()
    if had_any:
        gc.collect()  # a model's modules refer to each other
