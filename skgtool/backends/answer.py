"""One request's answer as it grows: when it ends, what it must avoid, what comes next."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from skgtool.backends.base import Completion, Request
from skgtool.backends.sampling import Logits, choose_token
from skgtool.backends.stopping import before_stop, without_half_stop

_MAX_REWINDS = 10


class Answer:
    def __init__(
        self,
        request: Request,
        prompt: Sequence[int],
        decode: Callable[[Sequence[int]], str],
        end_tokens: Collection[int],
        *,
        can_rewind: bool,
        draft: Sequence[int] = (),
    ) -> None:
        self.request = request
        self.prompt = list(prompt)
        self.most = len(prompt) + request.max_tokens
        self.tokens: list[int] = []
        self.text = ""
        self.completion: Completion | None = None
        self._decode = decode
        self._draft = list(draft)
        self._copy_penalties = self._by_token(request.copy_penalties)
        self._overruled: list[int] = []
        self._end_tokens = end_tokens
        self._rewinds = _MAX_REWINDS if can_rewind and request.avoid else 0
        self._avoided = re.compile(
            rf"(?<![\w'’])(?:{'|'.join(map(re.escape, request.avoid))})(?=[^\w'’])", re.IGNORECASE
        )
        self._banned: dict[int, set[int]] = defaultdict(set)

    def take(self, logits: Logits) -> int | None:
        """Choose the next token. None means that the answer went back to an earlier one."""
        request = self.request
        history = self.prompt + self.tokens if request.decoding.counts_prompt else self.tokens
        banned = self._banned[len(self.tokens)]
        logits = self._penalised(logits)
        token = choose_token(logits, history, request.decoding, request.seed, banned)
        ended = token in self._end_tokens
        if not ended:
            self.tokens.append(token)
        text = self._decode(self.tokens)
        kept = before_stop(text, request.stop)
        self.text = text if kept is None else kept
        ended = ended or kept is not None
        if self._rewinds and (found := self._avoided.search(self.text + " " * ended)):
            self._rewind(found.start())
            return None
        if ended or len(self.tokens) >= request.max_tokens:
            self.completion = Completion(self.text, ended, tuple(self._overruled))
        return token

    def visible(self) -> str:
        return self.text if self.completion else without_half_stop(self.text, self.request.stop)

    def guess(self, most: int) -> list[int]:
        """The tokens likely to come next, if the answer goes on copying the draft."""
        place, matched = self._place_in_draft()
        return self._draft[place : place + min(most, 3 * matched or 2)]

    def _penalised(self, logits: Logits) -> Logits:
        if not self._copy_penalties:
            return logits
        place = self._place_in_draft()[0]
        if place not in self._copy_penalties:
            return logits
        offset, cost = self._copy_penalties[place]
        copied, lowered = self._draft[place], logits.copy()
        lowered[copied] -= cost
        if logits.argmax() == copied != lowered.argmax():
            self._overruled.append(offset)
        return lowered

    def _place_in_draft(self) -> tuple[int, int]:
        """The draft's token that a copy would write next, and how many tokens lead up to it."""
        if not self.tokens:
            return 0, 0
        draft = self._draft
        for size in (3, 2, 1):
            tail = self.tokens[-size:]
            if ends := [n for n in range(size, len(draft)) if draft[n - size : n] == tail]:
                return min(ends, key=lambda n: abs(n - len(self.tokens))), size
        return len(draft), 0

    def _by_token(self, penalties: Sequence[tuple[int, float]]) -> dict[int, tuple[int, float]]:
        places = range(len(self._draft) if penalties else 0)
        ends = [len(self._decode(self._draft[: at + 1])) for at in places]
        found = {bisect_right(ends, offset): (offset, cost) for offset, cost in penalties}
        return {place: penalty for place, penalty in found.items() if place in places}

    def _rewind(self, offset: int) -> None:
        """Go back to where an avoided word began, and bar the token that began it."""
        at = next(n for n in range(len(self.tokens)) if self._length(n + 1) > offset)
        for later in [n for n in self._banned if n > at]:
            del self._banned[later]
        self._banned[at].add(self.tokens[at])
        del self.tokens[at:]
        self.text = self._decode(self.tokens)
        self._rewinds -= 1

    def _length(self, tokens: int) -> int:
        return len(self._decode(self.tokens[:tokens]))
