"""Causal transformers models whose attention we can supply: the fast path."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import accumulate
from pathlib import Path
from typing import Any

import torch
from transformers import AttentionInterface

from skgtool.backends.adapters import adapted
from skgtool.backends.attention import PackedStep, Prefix, SlotMemory, over_prefix, packed_attention
from skgtool.backends.base import Completion, ModelInfo, OnText, Request
from skgtool.backends.batching import PREFIXES_KEPT, STEP_TOKENS, CausalBackend, Feed
from skgtool.backends.chat import ChatFrame, tokenizer_frame
from skgtool.backends.memory import trim_heap
from skgtool.backends.pretrained import Pretrained, backing_off, end_tokens, one_torch_thread
from skgtool.backends.sampling import Logits
from skgtool.monitor import Monitor

AttentionInterface.register("skgtool_packed", packed_attention)


class PackedBackend(CausalBackend):
    def __init__(self, loaded: Pretrained, info: ModelInfo, *, int8: bool = False) -> None:
        super().__init__()
        self.model, self.tokenizer, self.device = loaded.model, loaded.tokenizer, loaded.device
        self.model.set_attn_implementation("skgtool_packed")
        self.info = info
        self.end_tokens = end_tokens(loaded)
        self.fused = self.device != "cpu"
        if self.fused:
            self.slots, self.capacity, self.cheap_tokens = 64, 32_768, 256
        elif not int8:
            self.slots = 32
        self._int8 = int8
        self._kernel = over_prefix
        if int8:  # torch then has one thread
            from skgtool.backends.kernels import over_prefix_on_every_core

            self._kernel = over_prefix_on_every_core
        self._prefixes: dict[tuple[Path | None, tuple[int, ...]], Prefix] = {}
        self._adapter: Path | None = None
        self._prefix: Prefix = {}
        self._memory = SlotMemory()

    def generate(
        self, requests: Sequence[Request], monitor: Monitor, on_text: OnText | None = None
    ) -> list[Completion]:
        run = super().generate
        with one_torch_thread() if self._int8 else nullcontext():
            return backing_off(self, lambda: run(requests, monitor, on_text))

    def encode(self, text: str, *, start: bool = True) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=start))

    def read_frame(self) -> ChatFrame | None:
        return tokenizer_frame(self.tokenizer)

    def decode(self, tokens: Sequence[int]) -> str:
        options = {"skip_special_tokens": True, "clean_up_tokenization_spaces": False}
        return str(self.tokenizer.decode(tokens, **options))

    def using(self, adapter: Path | None) -> AbstractContextManager[None]:
        self._adapter = adapter
        return adapted(self.model, adapter, self.device)

    @contextmanager
    def room_for(self, tokens: int) -> Iterator[None]:
        trim_heap()  # of what the checker left
        self._memory = SlotMemory(tokens if self.device == "cpu" else 0)
        try:
            yield
        finally:
            self._memory = SlotMemory()

    def use_prefix(self, prefix: tuple[int, ...], monitor: Monitor) -> None:
        self._prefix, self._memory = {}, SlotMemory()
        key = self._adapter, prefix
        held = self._prefixes.pop(key, None)
        if held is None:
            for start in range(0, len(prefix), STEP_TOKENS):
                monitor.check()
                tokens = prefix[start : start + STEP_TOKENS]
                self.step([Feed(0, start, tokens, 0)])
                self._prefix = self._memory.appended_to(self._prefix, len(tokens))
            held = self._prefix
        self._prefixes = dict([*self._prefixes.items(), (key, held)][-PREFIXES_KEPT:])
        self._prefix, self._memory = held, SlotMemory()

    def step(self, feeds: Sequence[Feed]) -> Logits:
        ends = accumulate(len(feed.tokens) for feed in feeds)
        wanted = [n for f, end in zip(feeds, ends, strict=True) for n in range(end - f.wanted, end)]
        tokens = [token for feed in feeds for token in feed.tokens]
        with torch.inference_mode():
            step = PackedStep(
                feeds, self._prefix, self._memory, self.device, self.fused, self._kernel
            )
            output: Any = self.model(
                input_ids=torch.tensor([tokens], device=self.device),
                position_ids=step.position[None],
                logits_to_keep=torch.tensor(wanted or [0], device=self.device),
                use_cache=False,
                packed_step=step,
            )
        logits: Logits = output.logits[0].float().cpu().numpy()
        return logits

    def release(self, slot: int) -> None:
        """The next sequence simply overwrites the slot."""
