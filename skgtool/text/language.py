"""Tells English, slang included, from text in another language."""

import re

from skgtool.text.names import FUNCTION_WORDS, is_ordinary, word_set
from skgtool.text.protected import literal_spans
from skgtool.text.tokens import bare_words

# The commonest words of languages in the Latin alphabet, without those that English shares.
_FOREIGN = word_set("""
    der das und ist nicht ein eine ich sie wir mit für auf sehr auch aber haben sind wird zu von
    le les des une est pas je vous nous dans pour avec très mais que qui cette était du au sur
    el la los las un una es muy pero por para con está estaba yo gracias como más del lo se su
    il che di sono della molto questo grazie è gli não uma muito com você estava obrigado os
    het een niet ik zijn voor maar heel och är inte jag det att ikke jeg og på
    nie jest się bardzo że bir ve çok değil bu yang tidak saya ini ei ole että
""")
_CLAUSE = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)+")
_SHORTEST_CLAUSE = 3  # words


def foreign_clauses(text: str) -> list[str]:
    """The runs of words, between punctuation, that are in another language."""
    clauses = (each for each in _CLAUSE.findall(text) if len(each.split()) >= _SHORTEST_CLAUSE)
    return [each for each in clauses if not is_english(each)]


def is_english(text: str) -> bool:
    for span in reversed(literal_spans(text)):
        text = f"{text[: span.start]} {text[span.end :]}"
    letters = [character for character in text if character.isalpha()]
    if 2 * sum(letter > "\u024f" for letter in letters) > len(letters):
        return False
    words = bare_words(text)
    foreign = sum(word in _FOREIGN for word in words)
    known = sum(is_ordinary(word) and word not in _FOREIGN for word in words)
    if foreign > sum(word in FUNCTION_WORDS for word in words):
        return known > 0.6 * len(words) or (foreign < 2 and known >= 0.4 * len(words))
    return len(words) < 5 or known > 0.15 * len(words)
