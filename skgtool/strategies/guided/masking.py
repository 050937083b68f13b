"""Keeps what a model might garble away from it, and puts it back afterwards."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from skgtool.text.protected import literal_spans, protected_spans


@dataclass(frozen=True)
class Masked:
    text: str
    hidden: dict[str, str]  # stand-in -> what it stands for
    tail: str  # the emoji that closed the sentence

    def restored(self, answer: str) -> str:
        answer = re.sub(r"\bX\d+\b", lambda found: self.hidden.get(found[0], found[0]), answer)
        return answer + self.tail if answer else ""


def masked(text: str, terms: Iterable[str] = (), *, hide: bool) -> Masked:
    """Closing emoji are always held back. With `hide`, so are links, code and the user's terms."""
    end = len(text)
    for span in reversed(literal_spans(text)):
        if span.kind == "emoji" and span.start and not text[span.end : end].strip():
            end = len(text[: span.start].rstrip())
    text, tail = text[:end], text[end:]
    hidden: dict[str, str] = {}
    if hide:
        spans = [s for s in protected_spans(text, terms) if s.kind not in ("name", "number")]
        free = [f"X{n}" for n in range(1, len(text) + 2) if f"X{n}" not in text]
        for span, name in reversed(list(zip(spans, free, strict=False))):
            before, after = text[: span.start], text[span.end :]
            if not (before[-1:].isalnum() or after[:1].isalnum()):
                hidden[name] = text[span.start : span.end]
                text = before + name + after
    return Masked(text, hidden, tail)
