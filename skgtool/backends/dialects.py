"""What each kind of server is sent, and how its stream is read."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Protocol

import httpx

from skgtool.backends.base import Request
from skgtool.backends.connection import Connection, error_message

_UNSTATED_CONTEXT = 2048
_OLLAMA_CONTEXT = 4096  # its default, whatever the model could read
# By the `owned_by` of a server's models: its name for the repetition penalty, and the settings
# that make it sample as the local back ends do.
_KNOWN: dict[str, tuple[str, dict[str, Any]]] = {
    "llamacpp": ("repeat_penalty", {"top_k": 0, "min_p": 0, "repeat_last_n": 2048}),
    "vllm": ("repetition_penalty", {"top_k": -1, "min_p": 0}),
}


@dataclass(frozen=True)
class Event:
    """One line of a stream."""

    text: str = ""
    ending: str | None = None
    error: str | None = None
    is_last: bool = False


class Dialect(Protocol):
    path: str
    media_type: str
    context: int
    is_known: bool  # it takes a repetition penalty, and reports a prompt that does not fit
    silent_ending: str | None  # what a stream means that closes with text and no reason

    def body(self, request: Request, stops: Sequence[str]) -> dict[str, Any]: ...

    def event(self, line: bytes) -> Event: ...


async def dialect_of(
    model: dict[str, Any], connection: Connection, client: httpx.AsyncClient
) -> Dialect:
    """Ollama's list of models does not give it away, but only it can show a Modelfile."""
    plain = OpenAI(model)
    if not plain.is_known and connection.url.path.endswith("/v1"):
        with suppress(httpx.RequestError, ValueError):
            reply = await client.post(connection.url.join("api/show"), json={"model": model["id"]})
            shown = reply.json()
            if isinstance(shown, dict) and shown.get("modelfile") and shown.get("model_info"):
                return Ollama(model["id"], connection.url, shown)
    return plain


class OpenAI:
    path = "completions"
    media_type = "event-stream"
    silent_ending: str | None = None

    def __init__(self, model: dict[str, Any]) -> None:
        self._model = model["id"]
        self._penalty, self._sampling = _KNOWN.get(str(model.get("owned_by")), ("", {}))
        self.is_known = bool(self._penalty)
        stated = model.get("max_model_len") or (model.get("meta") or {}).get("n_ctx")
        self.context: int = stated or _UNSTATED_CONTEXT

    def body(self, request: Request, stops: Sequence[str]) -> dict[str, Any]:
        decoding = request.decoding
        return {
            "model": self._model,
            "prompt": request.prompt,
            "max_tokens": request.max_tokens,
            "temperature": decoding.temperature,
            "top_p": decoding.top_p,
            "seed": request.seed,
            "stream": True,
            # The protocol allows four. The reader applies them all.
            **({"stop": list(stops[:4])} if stops else {}),
            **({self._penalty: decoding.repetition_penalty} if self._penalty else {}),
            **self._sampling,
        }

    def event(self, line: bytes) -> Event:
        field, _, data = line.partition(b":")
        if field not in (b"data", b"error"):
            return Event()
        if data.strip() == b"[DONE]":
            return Event(is_last=True)
        event = json.loads(data)
        if "choices" not in event:
            return Event(error=error_message(event))
        for choice in event["choices"]:
            return Event(choice["text"] or "", choice.get("finish_reason"))
        return Event()


class Ollama:
    """Its OpenAI route always applies the chat template. Its own route can leave that out."""

    media_type = "ndjson"
    is_known = True
    silent_ending: str | None = "repetition"  # it hangs up on a token that comes 30 times

    def __init__(self, model: str, url: httpx.URL, shown: dict[str, Any]) -> None:
        self._model = model
        self.path = str(url.join("api/generate"))
        facts = shown["model_info"]
        trained = facts.get(f"{facts.get('general.architecture')}.context_length")
        chosen = re.search(r"^num_ctx\s+(\d+)", shown.get("parameters") or "", re.MULTILINE)
        loaded = int(chosen[1]) if chosen else _OLLAMA_CONTEXT
        self.context: int = min(loaded, trained or loaded)

    def body(self, request: Request, stops: Sequence[str]) -> dict[str, Any]:
        decoding = request.decoding
        return {
            "model": self._model,
            "prompt": request.prompt or " ",  # an empty one only loads the model
            "raw": True,
            "think": False,
            # Else it drops the start of a long prompt without a word.
            "truncate": False,
            "shift": False,
            # A Modelfile's own values would fill any gap.
            "options": {
                "num_predict": request.max_tokens,
                "temperature": decoding.temperature,
                "top_p": decoding.top_p,
                "seed": request.seed,
                "stop": list(stops),
                "repeat_penalty": decoding.repetition_penalty,
                "presence_penalty": 0,
                "frequency_penalty": 0,
                **_KNOWN["llamacpp"][1],
            },
        }

    def event(self, line: bytes) -> Event:
        event = json.loads(line)
        if "error" in event:
            return Event(error=error_message(event))
        return Event(event["response"], event.get("done_reason"))
