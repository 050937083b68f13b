"""Keeps what a model might garble away from it, and puts it back afterwards."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from skgtool.text.protected import protected_spans


@dataclass(frozen=True)
class Masked:
    text: str
    hidden: dict[str, str] = field(default_factory=dict)  # stand-in -> what it stands for

    def restored(self, answer: str) -> str:
        return re.sub(r"\bX\d+\b", lambda found: self.hidden.get(found[0], found[0]), answer)


def masked(text: str, terms: Iterable[str]) -> Masked:
    """Replace links, code, emoji and the user's terms with the placeholders X1, X2 and so on."""
    hidden: dict[str, str] = {}
    spans = [s for s in protected_spans(text, terms) if s.kind not in ("name", "number")]
    free = [f"X{n}" for n in range(1, len(text) + 2) if f"X{n}" not in text]
    for span, name in reversed(list(zip(spans, free, strict=False))):
        before, after = text[: span.start], text[span.end :]
        if not (before[-1:].isalnum() or after[:1].isalnum()):
            hidden[name] = text[span.start : span.end]
            text = before + name + after
    return Masked(text, hidden)
