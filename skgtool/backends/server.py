"""The back end for OpenAI-compatible servers: llama-server, Ollama, vLLM."""

import asyncio
import json
import re
import threading
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import httpx

from skgtool.backends.base import (
    Backend,
    Completion,
    ModelInfo,
    ModelOptions,
    OnText,
    Request,
    too_long,
)
from skgtool.backends.connection import Connection, Refused, error_message
from skgtool.backends.stopping import before_stop, without_half_stop
from skgtool.errors import SkgError
from skgtool.monitor import Monitor

T = TypeVar("T")

# By the `owned_by` of a server's models: its name for the repetition penalty, and the settings
# that make it sample as the local back ends do.
_DIALECTS: dict[str, tuple[str, dict[str, Any]]] = {
    "llamacpp": ("repeat_penalty", {"top_k": 0, "min_p": 0, "repeat_last_n": 2048}),
    "vllm": ("repetition_penalty", {"top_k": -1, "min_p": 0}),
}
_UNSTATED_CONTEXT = 2048
# Servers read <|im_end|> or [INST] in a prompt as control tokens. A word joiner after the bracket
# makes them plain text, and is taken out of the answer.
_LIKE_CONTROL = re.compile(r"<(?=[^\s<>]{1,40}>)|\[(?=/?[A-Z_]{3,30}\])")
_JOINER = "\u2060"
_TOO_LONG = re.compile(r"context (size|length|window)", re.IGNORECASE)


def load(name: str, options: ModelOptions, monitor: Monitor) -> Backend:
    connection = Connection(name)
    if options != ModelOptions():
        monitor.warn("A server ignores --device, --gpu-layers and --precision.")

    async def read(response: httpx.Response) -> dict[str, Any]:
        listed = json.loads(await response.aread())["data"] or []
        return {str(model["id"]): model for model in listed}

    async def ask(_: OnText) -> dict[str, Any]:
        async with connection.client() as client:
            return await connection.call(client, "models", None, read)

    return ServerBackend(name, connection, _chosen(_run(ask, monitor, None), connection))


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
    def __init__(self, name: str, connection: Connection, model: dict[str, Any]) -> None:
        self._connection = connection
        self._model = model["id"]
        self._penalty, self._sampling = _DIALECTS.get(str(model.get("owned_by")), ("", {}))
        context = model.get("max_model_len") or (model.get("meta") or {}).get("n_ctx")
        self.info = ModelInfo(name, "server", "server", self._model, context or _UNSTATED_CONTEXT)
        self._warned: WeakKeyDictionary[Monitor, set[str]] = WeakKeyDictionary()

    def count_tokens(self, text: str) -> int:
        """A generous estimate: the protocol has no way to ask."""
        return len(text.encode()) // 3 + 1

    def generate(
        self, requests: Sequence[Request], monitor: Monitor, on_text: OnText | None = None
    ) -> list[Completion]:
        self._warn_of_ignored_settings(requests, monitor)
        try:
            return _run(partial(self._answer_all, requests), monitor, on_text)
        except Refused as error:
            if _TOO_LONG.search(error.cause):
                raise too_long(self.info) from error
            raise

    def _warn_of_ignored_settings(self, requests: Sequence[Request], monitor: Monitor) -> None:
        ignored = set()
        if any(request.decoding.no_repeat_ngram_size for request in requests):
            ignored.add("no_repeat_ngram_size")
        if not self._penalty and any(r.decoding.repetition_penalty != 1 for r in requests):
            ignored.add("repetition_penalty")
        warned = self._warned.setdefault(monitor, set())
        if ignored - warned:
            warned |= ignored
            monitor.warn(f"The server cannot honour {' or '.join(sorted(ignored))}.")

    async def _answer_all(self, requests: Sequence[Request], on_text: OnText) -> list[Completion]:
        turns = asyncio.Semaphore(self._connection.at_once)

        async def answer(at: int, request: Request) -> Completion:
            read = partial(self._read, request, partial(on_text, at))
            ask = partial(self._connection.call, client, "completions", read=read)
            async with turns:
                completion = await ask(self._body(request, request.stop))
                # The server may have stopped at a line break that came before any text.
                later = [stop for stop in request.stop if not stop[:1].isspace()]
                if not completion.text.strip() and len(later) < len(request.stop):
                    completion = await ask(self._body(request, later))
            on_text(at, completion.text)
            return completion

        async with self._connection.client() as client:
            jobs = [asyncio.create_task(answer(*each)) for each in enumerate(requests)]
            try:
                return await asyncio.gather(*jobs)
            finally:
                for job in jobs:
                    job.cancel()
                await asyncio.gather(*jobs, return_exceptions=True)

    def _body(self, request: Request, stops: Sequence[str]) -> dict[str, Any]:
        decoding = request.decoding
        return {
            "model": self._model,
            "prompt": _LIKE_CONTROL.sub(rf"\g<0>{_JOINER}", request.prompt),
            "max_tokens": request.max_tokens,
            "temperature": decoding.temperature,
            "top_p": decoding.top_p,
            "seed": request.seed,
            "stream": True,
            # The protocol allows four. `_read` applies them all.
            **({"stop": list(stops[:4])} if stops else {}),
            **({self._penalty: decoding.repetition_penalty} if self._penalty else {}),
            **self._sampling,
        }

    async def _read(
        self, request: Request, show: Callable[[str], None], response: httpx.Response
    ) -> Completion:
        text, ending, unread = "", None, b""
        # Not `aiter_lines`, which also breaks at Unicode's line separators inside the JSON.
        async for chunk in response.aiter_bytes():
            *lines, unread = (unread + chunk).split(b"\n")
            for line in lines:
                field, _, data = line.partition(b":")
                if field not in (b"data", b"error") or data.strip() == b"[DONE]":
                    continue
                event = json.loads(data)
                if "choices" not in event:
                    raise self._connection.refusal(f"with an error: {error_message(event)}")
                for choice in event["choices"]:
                    text += choice["text"] or ""
                    ending = choice.get("finish_reason") or ending
                if _JOINER not in request.prompt:
                    text = re.sub(rf"(?<=[<\[]){_JOINER}", "", text)
                if (kept := before_stop(text, request.stop)) is not None:
                    return Completion(kept)
                show(without_half_stop(text, request.stop))
        if "event-stream" not in response.headers.get("Content-Type", ""):
            raise ValueError("not a stream")
        if ending is None:
            raise httpx.RemoteProtocolError("the answer broke off")
        return Completion(text, finished=ending != "length")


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
