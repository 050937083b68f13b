"""A chat model's template, as the tokens that go around a user's turn."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from skgtool.backends.base import ModelInfo, Request
from skgtool.errors import SkgError, first_line

_TURN = "SKGTOOL-TURN"
# Some templates state today's date, which would make tomorrow's outputs differ.
_FIXED_DATE = "{% macro strftime_now(format) %}01 July 2025{% endmacro %}"


@dataclass(frozen=True)
class ChatFrame:
    """Encoded apart, so that a user's text is never read as a control token."""

    head: Sequence[int]
    tail: Sequence[int]  # it ends the user's turn and opens the model's


class LocalBackend(ABC):
    """Makes a request's tokens, for a back end that has its model's tokenizer."""

    info: ModelInfo

    @abstractmethod
    def encode(self, text: str, *, start: bool = True) -> list[int]: ...

    @abstractmethod
    def read_frame(self) -> ChatFrame | None:
        """None for a model with no chat template."""

    @cached_property
    def _frame(self) -> ChatFrame | None:
        return self.read_frame()

    def prompt_tokens(self, request: Request) -> tuple[list[int], list[int]]:
        """The whole prompt, and its start that other requests may share."""
        prompt, cut = request.prompt, request.reply_from
        if cut is not None and (frame := self._frame):
            texts = prompt[:cut].rstrip(), prompt[cut:], prompt[: request.shared]
            turn, reply, shared = (self.encode(text, start=False) for text in texts)
            tokens = [*frame.head, *turn, *frame.tail, *reply]
            # The demonstrations were fitted without the template, and matter more than it.
            if len(tokens) + request.max_tokens <= self.info.context:
                return tokens, [*frame.head, *shared]
        return self.encode(prompt), self.encode(prompt[: request.shared])


def chat_frame(
    template: str, with_controls: Callable[[str], list[int]], **special_tokens: Any
) -> ChatFrame:
    from jinja2 import TemplateError
    from transformers.utils.chat_template_utils import render_jinja_template

    try:
        (rendered,), _ = render_jinja_template(
            [[{"role": "user", "content": _TURN}]],
            chat_template=_FIXED_DATE + template,
            add_generation_prompt=True,
            enable_thinking=False,
            **special_tokens,
        )
        head, tail = rendered.split(_TURN)
    except (TemplateError, TypeError, ValueError) as error:
        raise SkgError(
            f"The model's chat template cannot be used: {first_line(error)}.",
            "--decoding authors does without it.",
        ) from error
    return ChatFrame(with_controls(head), with_controls(tail))


def tokenizer_frame(tokenizer: Any) -> ChatFrame | None:
    def with_controls(text: str) -> list[int]:
        return list(tokenizer.encode(text, add_special_tokens=False, split_special_tokens=False))

    if not tokenizer.chat_template:
        return None
    return chat_frame(tokenizer.get_chat_template(), with_controls, **tokenizer.special_tokens_map)
