"""The one protocol behind which every language model stands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from skgtool.errors import SkgError
from skgtool.monitor import Monitor

# Called with a request's position and its whole text so far.
OnText = Callable[[int, str], None]


@dataclass(frozen=True)
class Decoding:
    temperature: float = 0.0  # 0 is greedy
    top_p: float = 1.0
    repetition_penalty: float = 1.0
    no_repeat_ngram_size: int = 0
    counts_prompt: bool = True  # whether the prompt's tokens count as repeats too


@dataclass(frozen=True)
class Request:
    """A text to continue. Nothing in it is ever read as a control token."""

    prompt: str
    max_tokens: int = 64
    stop: tuple[str, ...] = ()
    decoding: Decoding = Decoding()
    seed: int = 0
    avoid: tuple[str, ...] = ()  # words not to write, where the back end can steer around them
    shared: int = 0  # this many characters at the start will be seen again, so are worth keeping
    draft: str = ""  # the answer will mostly copy this, so its tokens can be guessed ahead
    # Where the back end sees logits: what it costs to go on copying, by offset in the draft.
    copy_penalties: tuple[tuple[int, float], ...] = ()
    adapter: Path | None = None  # only for a model that `takes_adapters`
    # A chat model gets the prompt up to here as the user's turn, and the rest as its reply so far.
    reply_from: int | None = None


@dataclass(frozen=True)
class Completion:
    text: str
    finished: bool = True  # False if it ran out of tokens
    overruled: tuple[int, ...] = ()  # the draft's offsets where a penalty stopped a copy


@dataclass(frozen=True)
class ModelInfo:
    name: str
    backend: str
    device: str
    revision: str
    context: int
    encoder_decoder: bool = False
    takes_adapters: bool = False


@dataclass(frozen=True)
class ModelOptions:
    device: str | None = None
    gpu_layers: int | None = None
    precision: str = "auto"


class Backend(Protocol):
    info: ModelInfo

    def count_tokens(self, text: str) -> int: ...

    def generate(
        self, requests: Sequence[Request], monitor: Monitor, on_text: OnText | None = None
    ) -> list[Completion]:
        """Answer in order, without the stop string. Raises `Cancelled` when the monitor says."""
        ...


def too_long(model: ModelInfo) -> SkgError:
    return SkgError(
        f"A sentence is too long for {model.name}, which reads {model.context} tokens.",
        "Split the sentence, or pick a model with a longer context.",
    )
