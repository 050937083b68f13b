"""Any other transformers model, T5 among them, through `generate` in padded batches."""

import threading
from collections.abc import Sequence
from typing import Any

import torch
from transformers import GenerationConfig

from skgtool.backends.answer import Answer
from skgtool.backends.base import Completion, ModelInfo, OnText, Request, too_long
from skgtool.backends.chat import ChatFrame, LocalBackend, tokenizer_frame
from skgtool.backends.notices import warn_once
from skgtool.backends.pretrained import Pretrained, backing_off, end_tokens
from skgtool.monitor import Monitor


class PaddedBackend(LocalBackend):
    slots = 16

    def __init__(self, loaded: Pretrained, info: ModelInfo) -> None:
        self.model, self.tokenizer, self.device = loaded.model, loaded.tokenizer, loaded.device
        self.info = info
        self._end_tokens = end_tokens(loaded)
        self._lock = threading.Lock()
        self.tokenizer.pad_token = self.tokenizer.pad_token or self.tokenizer.eos_token
        self.tokenizer.padding_side = "right" if info.encoder_decoder else "left"
        # The request alone decides how tokens are chosen, not the model's own defaults.
        self.model.generation_config = GenerationConfig(
            eos_token_id=sorted(self._end_tokens),
            pad_token_id=self.tokenizer.pad_token_id,
            decoder_start_token_id=self.model.generation_config.decoder_start_token_id,
        )

    def count_tokens(self, text: str) -> int:
        return len(self.encode(text))

    def encode(self, text: str, *, start: bool = True) -> list[int]:
        # T5's vocabulary spells its control tokens out, so `</s>` in a text would end it.
        for control in self.tokenizer.all_special_tokens if self.info.encoder_decoder else ():
            text = text.replace(control, f"{control[0]} {control[1:]}")
        return list(self.tokenizer.encode(text, add_special_tokens=start))

    def read_frame(self) -> ChatFrame | None:
        return None if self.info.encoder_decoder else tokenizer_frame(self.tokenizer)

    def generate(
        self, requests: Sequence[Request], monitor: Monitor, on_text: OnText | None = None
    ) -> list[Completion]:
        def run() -> list[Completion]:
            order = sorted(range(len(requests)), key=lambda at: requests[at].max_tokens)
            done: dict[int, Completion] = {}
            for start in range(0, len(order), self.slots):
                batch = {at: requests[at] for at in order[start : start + self.slots]}
                done |= self._batch(batch, monitor, on_text)
            return [done[at] for at in range(len(requests))]

        if any(request.avoid for request in requests):
            warn_once(monitor, f"{self.info.name} cannot honour barred words.")
        with self._lock:
            return backing_off(self, run)

    def _batch(
        self, batch: dict[int, Request], monitor: Monitor, on_text: OnText | None
    ) -> dict[int, Completion]:
        monitor.check()
        prompts = [self.prompt_tokens(request)[0] for request in batch.values()]
        room = self.info.context - max(map(len, prompts))
        if room < 1:
            raise too_long(self.info)
        own_decoder = self.info.encoder_decoder
        answers = {
            at: Answer(
                request,
                [] if own_decoder else prompt,
                self._decode,
                self._end_tokens,
                can_rewind=False,
            )
            for (at, request), prompt in zip(batch.items(), prompts, strict=True)
        }

        def choose(_: Any, scores: Any) -> Any:
            monitor.check()
            forced = torch.full_like(scores, float("-inf"))
            logits = scores.float().cpu().numpy()
            for row, (at, answer) in enumerate(answers.items()):
                token = None
                if answer.completion is None:
                    token = answer.take(logits[row])
                    if on_text:
                        on_text(at, answer.visible())
                forced[row, min(self._end_tokens) if answer.completion else token] = 0
            return forced

        longest = max(request.max_tokens for request in batch.values())
        inputs = self.tokenizer.pad({"input_ids": prompts}, return_tensors="pt").to(self.device)
        self.model.generate(
            **inputs,
            max_new_tokens=longest if own_decoder else min(longest, room),
            logits_processor=[choose],
        )
        return {at: a.completion or Completion(a.text, False) for at, a in answers.items()}

    def _decode(self, tokens: Sequence[int]) -> str:
        return str(self.tokenizer.decode(tokens, skip_special_tokens=True))
