"""Loads any transformers model: quietly, offline once cached, and never its own code."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from skgtool.backends.devices import pick_device
from skgtool.backends.hub import model_folder, revision_of, weight_files
from skgtool.errors import SkgError, first_line
from skgtool.monitor import Monitor

T = TypeVar("T")

# While transformers loads a model it patches torch for every thread, so loads take turns.
_loading = threading.Lock()


@dataclass(frozen=True)
class Pretrained:
    model: Any
    tokenizer: Any
    device: str
    revision: str


class OutOfMemory(SkgError):
    """The model does not fit on its device."""


def quiet_transformers() -> Any:
    import transformers
    from tqdm import tqdm

    # tqdm's default lock starts a process, which fails under the terminal UI.
    tqdm.set_lock(threading.RLock())
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers


def is_out_of_memory(error: BaseException) -> bool:
    text = str(error).lower()
    return isinstance(error, MemoryError) or "out of memory" in text or "allocate memory" in text


def out_of_memory(name: str) -> SkgError:
    return OutOfMemory(
        f"There is not enough memory for {name}.",
        "Close other programs, or pick a smaller --model.",
    )


def backing_off(backend: Any, work: Callable[[], T]) -> T:
    """Halve the back end's batch until the work fits in memory."""
    while True:
        try:
            return work()
        except (RuntimeError, MemoryError, OSError) as error:
            if not is_out_of_memory(error):
                raise
            if backend.slots == 1:
                raise out_of_memory(backend.info.name) from error
            backend.slots //= 2


@contextmanager
def one_torch_thread() -> Iterator[None]:
    """Idle torch threads spin, and would take cores from the integer kernels."""
    import torch

    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def end_tokens(loaded: Pretrained) -> set[int]:
    configured = loaded.model.generation_config.eos_token_id
    listed = configured if isinstance(configured, list) else [configured]
    return {token for token in [*listed, loaded.tokenizer.eos_token_id] if token is not None}


def load_config(name: str, monitor: Monitor) -> Any:
    folder = model_folder(name, monitor)
    try:
        return quiet_transformers().AutoConfig.from_pretrained(folder, trust_remote_code=False)
    except (OSError, ValueError) as error:
        raise _unusable(name, error) from error


def count_weights(name: str, monitor: Monitor) -> int:
    """From the files' size. A model too old to state its precision is stored in float32."""
    size = sum(file.stat().st_size for file in weight_files(model_folder(name, monitor)))
    return size // int(getattr(load_config(name, monitor).dtype, "itemsize", 4))


def load_pretrained(
    name: str, auto_class: str, monitor: Monitor, *, device: str | None = None, **options: Any
) -> Pretrained:
    """`auto_class` names a class of transformers, such as AutoModelForCausalLM."""
    folder = model_folder(name, monitor)
    task = f"Loading {name}"
    monitor.progress(task)
    transformers = quiet_transformers()
    device = pick_device(device, monitor, lambda _: 4 * count_weights(name, monitor))
    safely = {"local_files_only": True, "trust_remote_code": False}
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(
            folder, split_special_tokens=True, **safely
        )
        with _loading:
            loader = getattr(transformers, auto_class)
            model = loader.from_pretrained(folder, **{"dtype": "float32", **options}, **safely)
        model = model.to(device).eval()
    except Exception as error:  # each file format has errors of its own
        raise _unusable(name, error) from error
    finally:
        monitor.show(task, 1, 1)
    monitor.check()
    return Pretrained(model, tokenizer, device, revision_of(folder))


def _unusable(name: str, error: Exception) -> SkgError:
    if is_out_of_memory(error):
        return out_of_memory(name)
    if "trust_remote_code" in str(error):
        return SkgError(f"{name} needs its own code, which skgtool never runs.", "Pick another.")
    return SkgError(f"{name} could not be loaded: {first_line(error)}", "Pick another model.")
