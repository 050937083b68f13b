"""The back end for OpenAI-compatible servers: llama-server, Ollama, vLLM, LM Studio."""

import asyncio
import json
import re
import threading
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

import httpx

from skgtool.backends.base import (
    Backend,
    Completion,
    Decoding,
    ModelInfo,
    ModelOptions,
    OnText,
    Request,
    too_long,
)
from skgtool.backends.connection import CacheFull, Connection, Interrupted, Refused
from skgtool.backends.dialects import Dialect, dialect_of
from skgtool.backends.notices import warn_once
from skgtool.backends.stopping import before_stop, without_half_stop
from skgtool.errors import SkgError
from skgtool.monitor import Monitor

T = TypeVar("T")

# Servers read <|im_end|> or [INST] in a prompt as control tokens. A word joiner after the bracket
# makes them plain text, and is taken out of the answer.
_LIKE_CONTROL = re.compile(r"<(?=[^\s<>]{1,40}>)|\[(?=/?[A-Z_]{3,30}\])")
_JOINER = "\u2060"
_TOO_LONG = re.compile(r"context (size|length|window)", re.IGNORECASE)
_BROKEN_OFF = ("abort", "error")
_CUT_SHORT = ("length", "repetition", "content_filter")
_NOTHING = Completion("", finished=False)


def load(name: str, options: ModelOptions, monitor: Monitor) -> Backend:
    connection = Connection(name)
    if options != ModelOptions():
        monitor.warn("A server ignores --device, --gpu-layers and --precision.")

    async def read(response: httpx.Response) -> dict[str, Any]:
        listed = json.loads(await response.aread())["data"] or []
        return {str(model["id"]): model for model in listed}

    async def meet(_: OnText) -> Backend:
        async with connection.client() as client:
            model = _chosen(await connection.call(client, "models", None, read), connection)
            dialect = await dialect_of(model, connection, client)
        info = ModelInfo(name, "server", "server", model["id"], dialect.context)
        return ServerBackend(info, connection, dialect)

    return _run(meet, monitor, None)


def _chosen(models: dict[str, Any], connection: Connection) -> dict[str, Any]:
    wanted = connection.fragment or (next(iter(models)) if len(models) == 1 else "")
    model: dict[str, Any] | None = models.get(wanted) or models.get(f"{wanted}:latest")
    if model:
        return model
    if not models:
        raise SkgError(f"{connection.url} has no models.", "Load one on the server.")
    raise SkgError(
        f"{connection.url} has {f'no model {wanted!r}' if wanted else 'several models'}.",
        f"Name one as {connection.url}#MODEL: {', '.join(list(models)[:20])}.",
    )


class ServerBackend:
    def __init__(self, info: ModelInfo, connection: Connection, dialect: Dialect) -> None:
        self.info = info
        self._connection = connection
        self._dialect = dialect

    def count_tokens(self, text: str) -> int:
        """A generous estimate: the protocol has no way to ask."""
        return len(text.encode()) // 3 + 1

    def generate(
        self, requests: Sequence[Request], monitor: Monitor, on_text: OnText | None = None
    ) -> list[Completion]:
        self._warn_of_ignored_settings(requests, monitor)
        done: dict[int, Completion] = {}
        while len(done) < len(requests):
            try:
                _run(partial(self._answer_the_rest, requests, done), monitor, on_text)
            except CacheFull:
                if self._connection.at_once == 1:
                    raise
                self._connection.at_once //= 2
                warn_once(monitor, "The server's cache is full, so fewer requests go at once.")
            except Refused as error:
                if _TOO_LONG.search(error.cause):
                    raise too_long(self.info) from error
                raise
        if _NOTHING in done.values():
            warn_once(
                monitor,
                "The server sent no text for a sentence. LM Studio does so when the prompt does "
                "not fit: load the model with a longer context.",
            )
        return [done[at] for at in range(len(requests))]

    def _warn_of_ignored_settings(self, requests: Sequence[Request], monitor: Monitor) -> None:
        penalised = [r.decoding for r in requests if r.decoding.repetition_penalty != 1]
        settings = {
            "barred words": any(request.avoid for request in requests),
            "no_repeat_ngram_size": any(r.decoding.no_repeat_ngram_size for r in requests),
            "repetition_penalty": not all(map(self._can_penalise, penalised)),
        }
        if ignored := [name for name, is_ignored in settings.items() if is_ignored]:
            warn_once(monitor, f"The server cannot honour {' or '.join(ignored)}.")

    def _can_penalise(self, decoding: Decoding) -> bool:
        """A server always counts the prompt, and that does more harm than no penalty."""
        return self._dialect.is_known and decoding.counts_prompt

    async def _answer_the_rest(
        self, requests: Sequence[Request], done: dict[int, Completion], on_text: OnText
    ) -> None:
        turns = asyncio.Semaphore(self._connection.at_once)

        async def answer(at: int, request: Request) -> None:
            read = partial(self._read, request, partial(on_text, at))
            ask = partial(self._connection.call, client, self._dialect.path, read=read)
            async with turns:
                completion = await ask(self._body(request, request.stop))
                # The server may have stopped at a line break that came before any text.
                later = [stop for stop in request.stop if not stop[:1].isspace()]
                if not completion.text.strip() and len(later) < len(request.stop):
                    completion = await ask(self._body(request, later))
            done[at] = completion
            on_text(at, completion.text)

        async with self._connection.client() as client:
            rest = [(at, request) for at, request in enumerate(requests) if at not in done]
            jobs = [asyncio.create_task(answer(*each)) for each in rest]
            try:
                await asyncio.gather(*jobs)
            finally:
                for job in jobs:
                    job.cancel()
                await asyncio.gather(*jobs, return_exceptions=True)

    def _body(self, request: Request, stops: Sequence[str]) -> dict[str, Any]:
        prompt = _LIKE_CONTROL.sub(rf"\g<0>{_JOINER}", request.prompt)
        decoding = request.decoding
        if not self._can_penalise(decoding):
            decoding = replace(decoding, repetition_penalty=1.0)
        return self._dialect.body(replace(request, prompt=prompt, decoding=decoding), stops)

    async def _read(
        self, request: Request, show: Callable[[str], None], response: httpx.Response
    ) -> Completion:
        text, ending, closed, unread = "", None, False, b""
        # Not `aiter_lines`, which also breaks at Unicode's line separators inside the JSON.
        async for chunk in response.aiter_bytes():
            *lines, unread = (unread + chunk).split(b"\n")
            for event in map(self._dialect.event, filter(bytes.strip, lines)):
                if event.error is not None:
                    raise self._connection.refusal(f"with an error: {event.error}")
                text += event.text
                ending, closed = event.ending or ending, event.is_last or closed
                if _JOINER not in request.prompt:
                    text = re.sub(rf"(?<=[<\[]){_JOINER}", "", text)
                if (kept := before_stop(text, request.stop)) is not None:
                    return Completion(kept)
                show(without_half_stop(text, request.stop))
        if self._dialect.media_type not in response.headers.get("Content-Type", ""):
            raise ValueError("not a stream")
        ended = ending not in _BROKEN_OFF if ending else closed
        if ended and not text and not self._dialect.is_known:
            return _NOTHING
        ending = ending or (self._dialect.silent_ending if text else None)
        if ending is None or ending in _BROKEN_OFF:
            raise Interrupted(
                f"{self._connection.url} broke off its answer.", "Look at the server's log."
            )
        return Completion(text, finished=ending not in _CUT_SHORT)


def _run(
    work: Callable[[OnText], Coroutine[Any, Any, T]], monitor: Monitor, on_text: OnText | None
) -> T:
    """The event loop gets a thread of its own, since the caller's may already have one."""
    drafts: SimpleQueue[tuple[int, str] | None] = SimpleQueue()
    unwanted = threading.Event()

    async def while_wanted() -> T:
        job = asyncio.create_task(work(lambda at, text: drafts.put((at, text))))
        while not job.done():
            await asyncio.wait([job], timeout=0.05)
            if unwanted.is_set():
                job.cancel()
        return job.result()

    monitor.check()
    with ThreadPoolExecutor(1) as thread:
        result = thread.submit(asyncio.run, while_wanted())
        result.add_done_callback(lambda _: drafts.put(None))
        try:
            while True:
                monitor.check()
                with suppress(Empty):
                    draft = drafts.get(timeout=0.05)
                    if draft is None:
                        return result.result()
                    if on_text:
                        on_text(*draft)
        finally:
            unwanted.set()
