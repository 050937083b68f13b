"""Whether cutting or swapping words would leave one without something that it needs."""

import re
from itertools import pairwise

from skgtool.text.names import word_set
from skgtool.text.tokens import bare_words

_NEVER_LAST = word_set("a an the my your our their thy very")
_OPENERS = _NEVER_LAST | word_set("his such so of and but or too most")
_LINKS = word_set("""
    is are was were be been being am its thats youre hes shes theyre im to with for as like
    sound sounds look looks seem seems feel feels really pretty just quite totally
""")
_CANNOT_FOLLOW = word_set("""
    is are was were of and but or who that to in on at for with if because enough than like
""")
_NO_COMPLEMENT = word_set("and but or if because enough than")
_CLAUSE_BREAK = re.compile(r"[,.;:!?]")


def leaves_dangling(before: str, old: str, new: str, after: str) -> bool:
    """Whether the swap leaves a word without its complement, as in `you are a .`."""
    was, now = bare_words(old), bare_words(new)
    left = bare_words(_CLAUSE_BREAK.split(before)[-1])[-1:]
    right = bare_words(_CLAUSE_BREAK.split(after)[0])[:1]
    if len(now) >= len(was):
        brings_one = _NEVER_LAST.isdisjoint(was[-1:]) and not _NEVER_LAST.isdisjoint(now[-1:])
        return brings_one and _NO_COMPLEMENT.issuperset(right)
    if left == ["you"] and not now and not right:  # the rest of `you fool`
        return True
    return _dangles([*left, *now, *right], not right) > _dangles([*left, *was, *right], not right)


def _dangles(words: list[str], ends_clause: bool) -> bool:
    if ends_clause and words and words[-1] in _OPENERS | _LINKS:
        return True
    return any(
        (a in _OPENERS and b in _CANNOT_FOLLOW) or (a in _LINKS and b in _NO_COMPLEMENT)
        for a, b in pairwise(words)
    )
