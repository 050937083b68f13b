"""HTTP to the one server that the user named: its address, the key, time-outs and retries."""

import asyncio
import os
import random
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import httpx

from skgtool.errors import SkgError, first_line

T = TypeVar("T")

ATTEMPTS = 7
FIRST_WAIT = 0.5
_LONGEST_WAIT = 60
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
# Not OPENAI_API_KEY: that one was not set with this server in mind.
_KEY = "SKGTOOL_API_KEY"
# What llama-server tells every open request when the cache that they share runs out.
_CACHE_FULL = "Context size has been exceeded"


class Refused(SkgError):
    """The server answered with an error."""


class CacheFull(SkgError):
    """The open requests do not fit in the server's cache together."""


class Interrupted(SkgError):
    """The server gave up on an answer, and may do better next time."""


class Connection:
    def __init__(self, address: str) -> None:
        url = _parsed(address)
        path = url.path.rstrip("/").removesuffix("/completions").removesuffix("/chat") or "/v1"
        self.url = url.copy_with(path=path, fragment=None)
        self.fragment = url.fragment
        self.at_once = int(_setting("SKGTOOL_SERVER_REQUESTS", 16, int))
        self.timeout = _setting("SKGTOOL_SERVER_TIMEOUT", 300, float)
        self._tls = httpx.create_ssl_context()
        self._has_answered = False

    def client(self) -> httpx.AsyncClient:
        """It follows no redirect, so the text and the key go to this server alone."""
        key = _key()
        return httpx.AsyncClient(
            base_url=self.url,
            headers={"Authorization": f"Bearer {key}"} if key else {},
            timeout=httpx.Timeout(self.timeout, connect=min(self.timeout, 10)),
            limits=httpx.Limits(max_connections=None),
            verify=self._tls,
            # A proxy would take text off the machine.
            trust_env=self.url.host not in _LOOPBACK,
        )

    async def call(
        self,
        client: httpx.AsyncClient,
        path: str,
        body: dict[str, Any] | None,
        read: Callable[[httpx.Response], Awaitable[T]],
    ) -> T:
        """What `read` makes of the first good response to a GET, or with a body a POST."""
        for attempt in range(1, ATTEMPTS + 1):
            wait = FIRST_WAIT * 2 ** (attempt - 1) * random.uniform(1, 1.25)
            try:
                async with client.stream("POST" if body else "GET", path, json=body) as response:
                    self._has_answered = True
                    if response.is_success:
                        return await read(response)
                    await response.aread()
                failure = self._refusal(response)
                passing = response.status_code == 429 or response.is_server_error
                if isinstance(failure, CacheFull) or not passing:
                    raise failure
                asked = response.headers.get("Retry-After", "")
                wait = max(wait, int(asked) if asked.isdecimal() else 0)
            except (CacheFull, Interrupted) as error:
                if isinstance(error, CacheFull) and self.at_once > 1:
                    raise  # trying again would fill it again
                failure = error
            except httpx.ReadTimeout:
                raise SkgError(
                    f"{self.url} was silent for {self.timeout:g} seconds.",
                    "Raise SKGTOOL_SERVER_TIMEOUT, or lower SKGTOOL_SERVER_REQUESTS.",
                ) from None
            except httpx.RequestError as error:
                failure = SkgError(
                    f"{self.url} cannot be reached: {first_line(error).rstrip('.')}.",
                    "Check the address, and that the server is running.",
                )
                if not self._has_answered:  # more likely a wrong address than a restart
                    raise failure from None
            except (ValueError, LookupError, TypeError, AttributeError):
                raise SkgError(
                    f"{self.url} does not answer like an OpenAI-compatible server.",
                    "Check the address; most end in /v1.",
                ) from None
            if attempt < ATTEMPTS:
                await asyncio.sleep(min(wait, _LONGEST_WAIT))
        raise failure

    def refusal(self, words: str, remedy: str = "") -> SkgError:
        """Some servers repeat the key in their errors."""
        if _CACHE_FULL in words:
            return CacheFull(
                f"The cache of {self.url} is full.",
                "Start the server with a larger context, or wait for its other clients.",
            )
        words = words.replace(_key(), "[key]") if _key() else words
        words = " ".join(words.split())[:300].rstrip(".: ")
        return Refused(f"{self.url} answered {words}.", remedy)

    def _refusal(self, response: httpx.Response) -> SkgError:
        status = response.status_code
        remedy = ""
        if status in (401, 403):
            remedy = f"Set {_KEY} to the server's key."
        elif status in (404, 405) or 300 <= status < 400:
            remedy = "Check the address; most end in /v1."
        elif status == 429 or response.is_server_error:
            remedy = "Try again later, or lower SKGTOOL_SERVER_REQUESTS."
        try:
            reason = error_message(response.json())
        except ValueError:
            reason = response.reason_phrase
        return self.refusal(f"{status}: {reason}", remedy)


def error_message(reply: Any) -> str:
    """Servers nest it in different ways."""
    while isinstance(reply, dict):
        reply = reply.get("error") or reply.get("message") or reply.get("detail") or ""
    return str(reply)


def _parsed(address: str) -> httpx.URL:
    """The errors leave the address out, since it may hold a secret."""
    example = "Give one like http://localhost:8080/v1."
    try:
        url = httpx.URL(address)
    except httpx.InvalidURL:
        raise SkgError("The server's address is not a valid URL.", example) from None
    if not url.host or not 0 <= (url.port or 0) < 2**16:
        raise SkgError("The server's address is not a valid URL.", example)
    if url.userinfo or url.query:
        raise SkgError(
            "A server's address is stored with results, so it may hold no password or query.",
            f"Put the key in {_KEY}.",
        )
    return url


def _key() -> str:
    key = os.environ.get(_KEY, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise SkgError(f"{_KEY} holds characters that no key has.", "Copy the key again.")
    return key


def _setting(name: str, default: float, parse: Callable[[str], float]) -> float:
    try:
        value = parse(os.environ.get(name) or str(default))
    except ValueError:
        value = 0
    if not 0 < value < 1e6:
        raise SkgError(f"{name} must be a positive number, such as {default}.")
    return value
