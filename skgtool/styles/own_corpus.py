"""The corpus of the graph that is built for a style."""

import zlib

from skgtool.corpus.examples import Corpus, Example
from skgtool.corpus.starter_styles import STARTERS
from skgtool.styles.record import ORDINARY, Style

# Together, these sides of the starters' pairs lean to no one style.
_ORDINARY_SIDES = {"modern", "informal", "formal", "wordy", "concise", "impartial"}


def corpus_of(style: Style) -> Corpus:
    """Its pairs, then its samples against as many ordinary sentences."""
    examples = [Example(*pair) for pair in style.pairs]
    if style.samples:
        examples += [Example(None, sample) for sample in style.samples]
        examples += [Example(text, None) for text in _ordinary_text()[: len(style.samples)]]
    return Corpus((ORDINARY, style.name), examples)


def _ordinary_text() -> list[str]:
    """The starters' everyday sentences, shuffled the same way each time."""
    texts = {
        example.side(side) or ""
        for starter in STARTERS
        for side in (0, 1)
        if starter.styles[side] in _ORDINARY_SIDES
        for example in starter.corpus().examples
    }
    return sorted(filter(None, texts), key=lambda text: (zlib.crc32(text.encode()), text))
