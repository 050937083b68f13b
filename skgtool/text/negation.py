"""Counts what a sentence denies, however it is spelt."""

import re

from skgtool.text.names import FUNCTION_WORDS, word_set
from skgtool.text.tokens import bare_words

_NOT = word_set("""
    not no never none nothing nobody nowhere neither nor cannot noone nothin naught nought neer
    aint arent cant couldnt didnt doesnt dont hadnt hasnt havent isnt mustnt neednt shant
    shouldnt wasnt werent wont wouldnt idk idc dunno nvm np
""")
# These can carry a negation that the source spelt out.
_IMPLIED = word_set("""
    without unable avoid refrain hardly barely rarely seldom lack lacks lacked lacking fail fails
    failed nay disagree dislike doubt impossible ignore disregard yet unless stop cease
""")
_NEGATIVE_PREFIX = re.compile(r"(?:un|in|im|il|ir|dis|non-?)(\w{4,})")
# "No, ..." answers and "not gonna lie" fills; neither denies what follows.
_EMPTY = re.compile(
    r"^\W*no+(?=\s*[,.!])|\bnot (?:gonna|going to) lie\b|\bno (?:cap|joke|kidding|shit)\b"
    r"|\bneedless to say\b|\bor not\b|\bnot only\b|\bif you don['’]?t mind\b"
    r"|,\s*(?:is|are|was|do|does|did|wo|ca)n['’]?t (?:it|you|they|he|she|we)\s*\?",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"[,;.!?]|\b(?:and|but|so|because|cuz|if)\b", re.IGNORECASE)


def negations(text: str) -> int:
    """Count the negations. Two close together, as in `ain't got no`, count as one."""
    count = 0
    for clause in _CLAUSE_END.split(_EMPTY.sub(" ", text)):
        last = -9
        for at, word in enumerate(bare_words(clause)):
            if word in _NOT:
                count += at - last > 4
                last = at
    return count


def loses_a_negation(source: str, rewrite: str) -> bool:
    return negations(rewrite) + _implied_negations(rewrite, source) < negations(source)


def adds_a_negation(source: str, rewrite: str) -> bool:
    """Whether the rewrite gains a negation and replaces no word, as `not good` may `garbage`."""
    replaced = set(bare_words(source)) - set(bare_words(rewrite)) - FUNCTION_WORDS
    return negations(rewrite) > negations(source) and not replaced


def _implied_negations(text: str, source: str) -> int:
    """New words such as `avoid`, or `unsafe` where the source has `safe`."""
    old = set(bare_words(source))
    return sum(
        word in _IMPLIED or bool((stem := _NEGATIVE_PREFIX.fullmatch(word)) and stem[1] in old)
        for word in bare_words(text)
        if word not in old
    )
