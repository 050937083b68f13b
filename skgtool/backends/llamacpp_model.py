"""Opens a GGUF file through llama.cpp's low-level API: quietly, and so that it can be cancelled."""

import ctypes
import os
import threading
import weakref
from collections import deque
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

import llama_cpp as llama
import psutil

from skgtool.backends.base import ModelOptions
from skgtool.backends.devices import threads
from skgtool.backends.pretrained import out_of_memory
from skgtool.errors import SkgError
from skgtool.monitor import Monitor

# Tokens in the key-value cache, which is allocated whole: 0.8 GB for SmolLM2-1.7B.
CELLS = 4096
ALL_LAYERS = -1
_ERROR_LEVEL = 4
_errors: deque[str] = deque(maxlen=8)


@llama.llama_log_callback
def _keep_errors(level: int, text: bytes, _: Any) -> None:
    if level == _ERROR_LEVEL:
        _errors.append(text.decode(errors="replace").strip())


# `verbose=False` would redirect the process's stderr, which the terminal UI draws on.
llama.llama_log_set(_keep_errors, None)
llama.llama_backend_init()


def layers_to_offload(options: ModelOptions, monitor: Monitor) -> int:
    if options.device == "cpu":
        return 0
    if llama.llama_supports_gpu_offload():
        return ALL_LAYERS if options.gpu_layers is None else options.gpu_layers
    if options.gpu_layers or options.device:
        monitor.warn("This build of llama.cpp has no GPU to use, so the model runs on the CPU.")
    return 0


class LlamaModel:
    batch_size = 512

    def __init__(
        self, name: str, file: Path, layers: int, card: int | None, sequences: int, monitor: Monitor
    ) -> None:
        self.name = name
        if layers == 0 and file.stat().st_size > psutil.virtual_memory().available:
            raise out_of_memory(name)
        _errors.clear()
        self._loaded = 0.0
        self._unwanted = threading.Event()
        task = f"Loading {name}"
        # In this thread, Ctrl-C would land in one of llama.cpp's callbacks and be lost there.
        with ThreadPoolExecutor(1) as thread:
            opening = thread.submit(self._open, file, layers, card, sequences)
            try:
                while not opening.done():
                    monitor.progress(task, min(self._loaded, 0.99), 1)
                    wait([opening], 0.1)
            finally:
                self._unwanted.set()
                monitor.show(task, 1, 1)
        opening.result()

    def _open(self, file: Path, layers: int, card: int | None, sequences: int) -> None:
        def advance(share: float, _: Any) -> bool:
            self._loaded = share
            return not self._unwanted.is_set()

        settings = llama.llama_model_default_params()
        settings.n_gpu_layers = layers
        if layers and card is not None:  # else it spreads the layers over every card
            settings.split_mode, settings.main_gpu = llama.LLAMA_SPLIT_MODE_NONE, card
        settings.progress_callback = llama.llama_progress_callback(advance)
        model = llama.llama_model_load_from_file(os.fsencode(file), settings)
        if not model:
            raise self.failure("could not be loaded")
        self.context = None
        try:
            self._check_kind(model)
            self.context = llama.llama_init_from_model(model, self._cache(layers, sequences))
        finally:
            weakref.finalize(self, _free, model, self.context)
        if not self.context:
            raise self.failure("could not be loaded")
        self.vocabulary = llama.llama_model_get_vocab(model)
        template = llama.llama_model_chat_template(model, None) or b""
        self.chat_template: str = template.decode(errors="replace")
        self.cells: int = llama.llama_n_ctx(self.context)
        self.longest: int = min(self.cells, llama.llama_model_n_ctx_train(model))

    def _check_kind(self, model: Any) -> None:
        """Drafts and shared prefixes need a cache that can be cut at any token."""
        others = llama.llama_model_has_encoder, llama.llama_model_is_recurrent
        if any(is_a(model) for is_a in (*others, llama.llama_model_is_hybrid)):
            raise SkgError(
                f"{self.name} is an encoder, recurrent or hybrid model, which cannot be run here.",
                "Use its transformers version, or serve it with llama-server and give the URL.",
            )

    def _cache(self, layers: int, sequences: int) -> Any:
        settings = llama.llama_context_default_params()
        settings.n_ctx = CELLS
        settings.n_batch = settings.n_ubatch = self.batch_size
        settings.n_seq_max = sequences
        settings.kv_unified = settings.swa_full = True
        settings.offload_kqv = settings.op_offload = layers != 0
        settings.n_threads = settings.n_threads_batch = threads()
        return settings

    def piece(self, token: int) -> bytes:
        """A token's bytes, which may be part of a character. A control token has none."""
        room = ctypes.create_string_buffer(1024)
        size = llama.llama_token_to_piece(self.vocabulary, token, room, len(room), 0, False)
        return room.raw[: max(size, 0)]

    def failure(self, what: str) -> SkgError:
        if any("alloc" in error or "out of memory" in error for error in _errors):
            return out_of_memory(self.name)
        reason = _errors[0].split(": ", 1)[-1] if _errors else "llama.cpp gave no reason"
        return SkgError(
            f"{self.name} {what}: {reason}.", "Check that the file is whole, or pick another."
        )


def _free(model: Any, context: Any) -> None:
    if context:
        llama.llama_free(context)
    llama.llama_model_free(model)
