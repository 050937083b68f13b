"""The llama.cpp back end, for GGUF files: many sequences at once after a cached prefix."""

import ctypes
import importlib
import weakref
from collections.abc import Sequence
from functools import cache, partial
from typing import TYPE_CHECKING

import numpy as np

from skgtool.backends.base import Backend, ModelInfo, ModelOptions
from skgtool.backends.batching import PREFIXES_KEPT, STEP_TOKENS, CausalBackend, Feed
from skgtool.backends.chat import ChatFrame, chat_frame
from skgtool.backends.devices import card_number
from skgtool.backends.hub import gguf_file, revision_of
from skgtool.backends.pretrained import OutOfMemory
from skgtool.backends.sampling import Logits
from skgtool.errors import SkgError, first_line
from skgtool.monitor import Monitor

if TYPE_CHECKING:
    from skgtool.backends.llamacpp_model import LlamaModel

_INSTALL = 'In skgtool\'s checkout run: pip install ".[llama]"'
_CACHE_IS_FULL = 1


def load(name: str, options: ModelOptions, monitor: Monitor) -> Backend:
    # Before the download, which would be of no use without it.
    try:
        importlib.import_module("llama_cpp")
    except ImportError as error:
        raise SkgError("GGUF models need the llama extra.", _INSTALL) from error
    except (RuntimeError, OSError) as error:
        raise SkgError(f"llama.cpp does not load: {first_line(error)}.", _INSTALL) from error
    from skgtool.backends.llamacpp_model import LlamaModel, layers_to_offload

    if options.precision != "auto":
        monitor.warn("A GGUF file has a precision of its own, so --precision is ignored.")
    card, layers = card_number(options.device), layers_to_offload(options, monitor)
    file, sequences = gguf_file(name, monitor), LlamaBackend.slots + PREFIXES_KEPT
    try:
        model = LlamaModel(name, file, layers, card, sequences, monitor)
    except OutOfMemory:
        if not layers or options.device or options.gpu_layers:
            raise
        monitor.warn(f"{name} does not fit on the GPU, so the CPU is used. Try --gpu-layers.")
        layers = 0
        model = LlamaModel(name, file, layers, None, sequences, monitor)
    device = "cpu" if layers == 0 else "gpu" if layers < 0 else f"gpu ({layers} layers)"
    info = ModelInfo(name, "llama.cpp", device, revision_of(file), model.longest)
    return LlamaBackend(model, info)


class LlamaBackend(CausalBackend):
    """Slots and prefixes are llama.cpp sequences. A slot shares its prefix's cells."""

    def __init__(self, model: "LlamaModel", info: ModelInfo) -> None:
        super().__init__()
        self.llama = importlib.import_module("llama_cpp")
        self.model, self.info = model, info
        if info.device != "cpu":
            self.cheap_tokens = 128
        self._words = self.llama.llama_vocab_n_tokens(model.vocabulary)
        ends = self.llama.llama_vocab_is_eog
        self.end_tokens = {token for token in range(self._words) if ends(model.vocabulary, token)}
        self._memory = self.llama.llama_get_memory(model.context)
        self._batch = self.llama.llama_batch_init(model.batch_size, 0, 1)
        weakref.finalize(self, self.llama.llama_batch_free, self._batch)
        # The most recently used is last.
        self._prefixes: dict[tuple[int, ...], int] = {}
        self._current: int | None = None
        self._busy: set[int] = set()
        self._piece = cache(model.piece)

    def encode(self, text: str, *, start: bool = True, controls: bool = False) -> list[int]:
        data = text.encode(errors="replace")
        tokens = (self.llama.llama_token * (3 * len(data) + 8))()
        count = self.llama.llama_tokenize(
            self.model.vocabulary, data, len(data), tokens, len(tokens), start, controls
        )
        return list(tokens[:count])

    def read_frame(self) -> ChatFrame | None:
        if not self.model.chat_template:
            return None
        llama, vocabulary = self.llama, self.model.vocabulary
        special = {
            name: llama.llama_vocab_get_text(vocabulary, token).decode(errors="replace")
            for name, find in (
                ("bos_token", llama.llama_vocab_bos),
                ("eos_token", llama.llama_vocab_eos),
            )
            if (token := find(vocabulary)) >= 0
        }
        with_controls = partial(self.encode, start=False, controls=True)
        return chat_frame(self.model.chat_template, with_controls, **special)

    def decode(self, tokens: Sequence[int]) -> str:
        return b"".join(map(self._piece, tokens)).decode(errors="replace")

    def use_prefix(self, prefix: tuple[int, ...], monitor: Monitor) -> None:
        for slot in list(self._busy):
            self.release(slot)
        self._current = None
        self.capacity = self.model.cells - len(prefix)
        if prefix:
            sequence = self._prefixes.pop(prefix, None) or self._read_prefix(prefix, monitor)
            self._current = self._prefixes[prefix] = sequence

    def _read_prefix(self, prefix: tuple[int, ...], monitor: Monitor) -> int:
        if len(self._prefixes) == PREFIXES_KEPT:
            self._forget_a_prefix()
        for start in range(0, len(prefix), STEP_TOKENS):
            monitor.check()
            self.step([Feed(0, start, prefix[start : start + STEP_TOKENS], 0)])
        first = LlamaBackend.slots
        sequence = min({*range(first, first + PREFIXES_KEPT)} - {*self._prefixes.values()})
        self.llama.llama_memory_seq_cp(self._memory, 0, sequence, -1, -1)
        self.release(0)
        return sequence

    def _forget_a_prefix(self) -> bool:
        """Drop the one unused for longest, if there is one."""
        for prefix, sequence in self._prefixes.items():
            if sequence != self._current:
                self.llama.llama_memory_seq_rm(self._memory, sequence, -1, -1)
                del self._prefixes[prefix]
                return True
        return False

    def step(self, feeds: Sequence[Feed]) -> Logits:
        batch, at = self._batch, 0
        for feed in feeds:
            if feed.slot not in self._busy and self._current is not None:
                self.llama.llama_memory_seq_cp(self._memory, self._current, feed.slot, -1, -1)
            self._busy.add(feed.slot)
            self.llama.llama_memory_seq_rm(self._memory, feed.slot, feed.position, -1)
            for turn, token in enumerate(feed.tokens):
                batch.token[at], batch.pos[at] = token, feed.position + turn
                batch.n_seq_id[at], batch.seq_id[at][0] = 1, feed.slot
                batch.logits[at] = turn >= len(feed.tokens) - feed.wanted
                at += 1
        batch.n_tokens = at
        while status := self.llama.llama_decode(self.model.context, batch):
            if status != _CACHE_IS_FULL or not self._forget_a_prefix():
                raise self.model.failure("stopped")
        logits = np.empty((sum(feed.wanted for feed in feeds), self._words), np.float32)
        if logits.size:
            source = self.llama.llama_get_logits(self.model.context)
            ctypes.memmove(logits.ctypes.data, source, logits.nbytes)
        return logits

    def release(self, slot: int) -> None:
        self.llama.llama_memory_seq_rm(self._memory, slot, -1, -1)
        self._busy.discard(slot)
