"""What the encoder reads: a sentence at a time, with disguised words spelt plainly."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from skgtool.scoring.disguises import disguised_words
from skgtool.text.sentences import sentence_ranges
from skgtool.text.tokens import Token, whole_words

LONGEST = 500  # characters, so that the encoder's 512 tokens never cut a piece short
_WINDOW = re.compile(rf"\S.{{0,{LONGEST - 1}}}(?!\S)|\S{{1,{LONGEST}}}", re.DOTALL)
_SURROGATE = re.compile("[\ud800-\udfff]")  # a byte that was not text; the tokenizer refuses it


def piece_ranges(text: str) -> Iterator[tuple[int, int]]:
    """All of the text, even a long run with no space, which is no sentence."""
    cuts = [0, *(cut for sentence in sentence_ranges(text) for cut in sentence), len(text)]
    for start, end in pairwise(cuts):
        yield from (window.span() for window in _WINDOW.finditer(text, start, end))


class Piece:
    def __init__(self, written: str) -> None:
        self._written = written
        self._disguised = disguised_words(written)
        self.read = _SURROGATE.sub(" ", written)
        self._origins = list(range(len(written)))
        for start, end, plain in reversed(self._disguised):
            self.read = self.read[:start] + plain + self.read[end:]
            self._origins[start:end] = [start] * len(plain)

    def word_at(self, offset: int) -> Token | None:
        """The written word at an offset of `read`."""
        return self._words.get(self._origins[offset])

    @cached_property
    def _words(self) -> dict[int, Token]:
        whole = [Token(self._written[start:end], start, end) for start, end, _ in self._disguised]
        words = [*whole_words(self._written), *whole]
        return {at: word for word in words for at in range(word.start, word.end)}
