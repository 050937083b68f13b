"""The phrases that a pair changes."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from skgtool.text.tokens import Token, tokenize

_LONGEST = 200  # tokens; alignment is quadratic


@dataclass(frozen=True)
class Change:
    """Tokens of the source and of the rewrite, with no punctuation at either end."""

    old: list[Token]
    new: list[Token]


def changes_in(source: str, rewrite: str) -> Iterator[Change]:
    """The phrases that differ between the two texts, ignoring letter case."""
    old, new = tokenize(source), tokenize(rewrite)
    if max(len(old), len(new)) <= _LONGEST:
        matcher = SequenceMatcher(None, [t.word for t in old], [t.word for t in new], False)
        for kind, a, b, c, d in matcher.get_opcodes():
            if kind != "equal" and (words := _trimmed(old[a:b])):
                yield Change(words, _trimmed(new[c:d]))


def text_of(tokens: list[Token], text: str) -> str:
    return text[tokens[0].start : tokens[-1].end] if tokens else ""


def _trimmed(tokens: list[Token]) -> list[Token]:
    words = [at for at, token in enumerate(tokens) if token.text[0].isalnum()]
    return tokens[words[0] : words[-1] + 1] if words else []
