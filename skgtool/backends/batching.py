"""Generation for causal models: shared prefixes, a rolling batch, and drafts from the source."""

import threading
from abc import abstractmethod
from collections import defaultdict, deque
from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path

from skgtool.backends.answer import Answer
from skgtool.backends.base import Completion, OnText, Request, too_long
from skgtool.backends.chat import LocalBackend
from skgtool.backends.sampling import Logits
from skgtool.monitor import Monitor

# A step reads at most about this many tokens, so that a cancellation is soon noticed.
STEP_TOKENS = 128
PREFIXES_KEPT = 3  # ECP's two prompts and one more


@dataclass(frozen=True)
class Feed:
    """Tokens for one slot. They replace whatever the slot held from `position` on."""

    slot: int
    position: int
    tokens: Sequence[int]
    wanted: int  # logits for this many of the last tokens


@dataclass
class _Running:
    at: int
    answer: Answer
    known: int  # tokens that the slot holds


class CausalBackend(LocalBackend):
    """A runtime supplies tokens and logits; everything else is the same for all."""

    end_tokens: Collection[int]
    slots = 16
    capacity = 4096  # tokens that the slots hold together, beyond their prefix
    # A step of this many tokens costs little more than a step of one.
    cheap_tokens = 8

    def __init__(self) -> None:
        self._lock = threading.Lock()

    @abstractmethod
    def decode(self, tokens: Sequence[int]) -> str: ...

    @abstractmethod
    def use_prefix(self, prefix: tuple[int, ...], monitor: Monitor) -> None:
        """Empty every slot and put it after this prefix, which is read only if it is new."""

    @abstractmethod
    def step(self, feeds: Sequence[Feed]) -> Logits:
        """The wanted logits of all the feeds, in order."""

    @abstractmethod
    def release(self, slot: int) -> None: ...

    def using(self, adapter: Path | None) -> AbstractContextManager[None]:
        """Apply the adapter to every step inside the block, if the runtime takes adapters."""
        return nullcontext()

    def room_for(self, tokens: int) -> AbstractContextManager[None]:
        """Inside the block, no slot holds more than this many tokens beyond its prefix."""
        return nullcontext()

    def count_tokens(self, text: str) -> int:
        return len(self.encode(text))

    def generate(
        self, requests: Sequence[Request], monitor: Monitor, on_text: OnText | None = None
    ) -> list[Completion]:
        with self._lock:
            answers = []
            groups: dict[tuple[Path | None, tuple[int, ...]], list[int]] = defaultdict(list)
            for at, request in enumerate(requests):
                prompt, shared = self.prompt_tokens(request)
                answers.append(self._answer(request, prompt or [min(self.end_tokens)]))
                pairs = zip(shared, prompt[:-1], strict=False)
                prefix = tuple(a for a, _ in takewhile(lambda p: p[0] == p[1], pairs))
                groups[request.adapter, prefix].append(at)
            for (adapter, prefix), members in groups.items():
                # The longest first, so that the batch does not end on a lone straggler.
                members.sort(key=lambda at: -answers[at].request.max_tokens)
                group = [(at, answers[at]) for at in members]
                with self.using(adapter):
                    self.use_prefix(prefix, monitor)
                    with self.room_for(max(answer.most for _, answer in group) - len(prefix)):
                        self._run(group, len(prefix), monitor, on_text)
        return [answer.completion or Completion(answer.text, False) for answer in answers]

    def _answer(self, request: Request, prompt: Sequence[int]) -> Answer:
        room = self.info.context - len(prompt)
        if room < 1:
            raise too_long(self.info)
        request = replace(request, max_tokens=min(request.max_tokens, room))
        draft = self.encode(request.draft, start=False)
        return Answer(request, prompt, self.decode, self.end_tokens, can_rewind=True, draft=draft)

    def _run(
        self, group: list[tuple[int, Answer]], prefix: int, monitor: Monitor, on_text: OnText | None
    ) -> None:
        def size(answer: Answer) -> int:
            return answer.most - prefix

        waiting = deque(group)
        running: dict[int, _Running] = {}
        while waiting or running:
            monitor.check()
            for slot in range(self.slots):
                used = sum(size(row.answer) for row in running.values())
                fits = waiting and (not running or used + size(waiting[0][1]) <= self.capacity)
                if slot not in running and fits:
                    at, answer = waiting.popleft()
                    running[slot] = _Running(at, answer, prefix)
            feeds = self._feeds(running)
            logits, first = self.step(feeds), 0
            for feed in feeds:
                row = running[feed.slot]
                self._advance(row, feed, logits[first : first + feed.wanted])
                first += feed.wanted
                if on_text and feed.wanted:
                    on_text(row.at, row.answer.visible())
                if row.answer.completion:
                    del running[feed.slot]
                    self.release(feed.slot)

    def _feeds(self, running: dict[int, _Running]) -> list[Feed]:
        feeds, room = [], STEP_TOKENS
        guesses = max(0, self.cheap_tokens // len(running) - 1)
        for slot, row in running.items():
            answer = row.answer
            unread = (answer.prompt + answer.tokens)[row.known :]
            if len(unread) > max(room, 1):
                if room > 0:
                    feeds.append(Feed(slot, row.known, unread[:room], 0))
            else:
                left = answer.request.max_tokens - len(answer.tokens) - 1
                guess = answer.guess(min(guesses, left))
                feeds.append(Feed(slot, row.known, unread + guess, 1 + len(guess)))
            room -= len(unread)
        return feeds

    @staticmethod
    def _advance(row: _Running, feed: Feed, logits: Logits) -> None:
        """Keep guessed tokens for as long as the model would have chosen them itself."""
        answer = row.answer
        if not feed.wanted:
            row.known += len(feed.tokens)
            return
        guessed = [*feed.tokens[len(feed.tokens) - feed.wanted + 1 :], -1]
        for next_logits, guess in zip(logits, guessed, strict=True):
            if answer.take(next_logits) != guess or answer.completion:
                break
        row.known = len(answer.prompt) + len(answer.tokens) - 1
