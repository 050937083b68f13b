"""The sentences of the model rows, and the requests that a strategy really makes of them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.speed.bench import Bench, Unmeasurable
from skgtool import Settings, Workspace
from skgtool.backends.base import Backend, Request

INPUTS = Path(__file__).parents[1] / "inputs"
STYLES = ("formal", "polite", "concise")


def sentences(style: str) -> list[str]:
    files = INPUTS / "dev" / f"{style}.txt", INPUTS / f"{style}.txt"
    return [line for file in files for line in file.read_text("utf-8").splitlines()]


def first_requests(
    bench: Bench, backend: Backend, count: int, *, adapted: bool = False
) -> list[Request]:
    """One for each sentence, in as few styles as give that many."""
    recorder = _Recorder(backend, adapted)
    settings = Settings(strategy=bench.strategy, shots=bench.shots)
    with Workspace(bench.scratch / "starters.db", backend=recorder) as workspace:
        for style in STYLES:
            with suppress(_Recorded):
                workspace.rewriter(style, settings).rewrite_sentences(sentences(style))
            if len(recorder.requests) >= count:
                return recorder.requests[:count]
    raise Unmeasurable(f"There are only {len(recorder.requests)} prompts.", "Ask for fewer.")


class _Recorded(Exception):
    """Stops the strategy, whose later requests would depend on the answers."""


class _Recorder:
    def __init__(self, backend: Backend, adapted: bool) -> None:
        self.info = replace(backend.info, takes_adapters=adapted and backend.info.takes_adapters)
        self.count_tokens = backend.count_tokens
        self.requests: list[Request] = []

    def generate(self, requests: Sequence[Request], *_: Any) -> list[Any]:
        if not requests:
            return []
        # The baselines have no penalty on copying, so neither side gets one.
        self.requests += [replace(each, copy_penalties=()) for each in requests]
        raise _Recorded
