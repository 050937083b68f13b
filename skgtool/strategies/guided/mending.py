"""Repairs the small slips in a proposal, so that a good one is not lost for them."""

import re
from difflib import get_close_matches
from itertools import pairwise

from skgtool.text.early_modern import with_my
from skgtool.text.lexicon import is_word
from skgtool.text.names import FUNCTION_WORDS
from skgtool.text.natural import closed_like, with_digits
from skgtool.text.tokens import bare_words

_PLAIN_WORD = re.compile(r"(?<![\w'’])[A-Za-z]{4,}(?<!th)(?<!st)(?![\w'’])")


def mended(answer: str, source: str) -> str:
    answer = with_my(with_digits(answer, source), source)
    return closed_like(_respelt(answer, source), source)


def _respelt(answer: str, source: str) -> str:
    """A model may misspell a barred word or an unknown name. Archaic endings are no slips."""
    old = set(bare_words(source))
    gone = sorted(old - set(bare_words(answer)))
    glued = {a + b: f"{a} {b}" for a, b in pairwise(bare_words(source)) if b in gone}

    def meant(found: re.Match[str]) -> str:
        word = found[0].lower()
        if word in old or word in FUNCTION_WORDS or is_word(word):
            return found[0]
        if word in glued:
            return found[0][0] + glued[word][1:]
        alike = [each for each in gone if each[:2] == word[:2]]
        if found[0].islower():
            alike = list(filter(is_word, alike))
        else:  # a name, unless it spells out a short form
            alike = [each for each in alike if not (is_word(each) or word.startswith(each))]
        spelling = next(iter(get_close_matches(word, alike, 1, 0.65)), found[0])
        return spelling.upper() if found[0].isupper() else found[0][0] + spelling[1:]

    return _PLAIN_WORD.sub(meant, answer)
