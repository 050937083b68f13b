"""British and American spelling, from breame's list of words that differ."""

import re
from collections.abc import Iterable
from functools import cache

from skgtool.styles.forms import with_article
from skgtool.styles.glossary import fixed_spans, is_free
from skgtool.text.names import name_ranges
from skgtool.text.protected import Span

_WORD = re.compile(r"[^\W\d_]+")
# The list's pairs that are two words, or whose first spelling is usual in both countries.
_NOT_A_PAIR = re.compile(
    r"(?:mini)?bus(?:es|ing)|gases|gaug|tonne|philtre|groyne|pummell|snowploughs|edoema|disc(?:s|$)"
    r"|(?:dia|mono|pro|epi|trave|ana)logue|(?:battle)?axe|archaeolog|aesthet|cancellation|fillet"
    r"|tranquill(?:y|ity)|woolly|omelette|sheikh|bingeing|glamour|worshipp|caesarean|analyses$"
)
# Their American spelling is British too, in some sense or for most writers.
_ONE_WAY = re.compile(
    r"(?:micro)?metre|tyre|programme|licenc|practis|draught|\w*gramme|connexion|inflexion|gaol|\w*ck$"
    r"|instals?$|biass|waggon|mediaeval|primaeval|syphon|yogh|bannister|gryphon|gipsies|chimaera"
    r"|judgement|misspelt|bevv|glueing|pzazz|praesid|encyclopaed|callisthen|baulk|phoney|chequered"
    r"|storey|cheque|kerb"
)


def variety_of(texts: Iterable[str]) -> str | None:
    """British or American, by majority, or None on a tie. -ize does not count, as both use it."""
    words = [word for text in texts for word in _WORD.findall(text) if word.islower()]
    british = sum(word in _respellings("american") for word in words)
    american = sum(word in _respellings("british") and "iz" not in word for word in words)
    return None if british == american else "british" if british > american else "american"


def misspelt(text: str, variety: str, kept: Iterable[str] = ()) -> list[tuple[int, int, str]]:
    """Each word in the other spelling: its start, its end and what to write. Names stay."""
    table = _respellings(variety)
    words = [word for word in _WORD.finditer(text) if word[0].lower() in table]
    if not words:
        return []
    fixed = [*fixed_spans(text, kept), *(Span(*each, "name") for each in name_ranges(text))]
    return [
        (*word.span(), _cased(table[word[0].lower()], word[0]))
        for word in words
        if is_free(*word.span(), fixed)
    ]


def respelt(text: str, variety: str, kept: Iterable[str] = ()) -> str:
    for start, end, word in reversed(misspelt(text, variety, kept)):
        text = with_article(text[:start], word + text[end:])
    return text


def spelt_like(output: str, source: str, variety: str | None, kept: Iterable[str] = ()) -> str:
    """The source's own words are spelt as it spells them, and new ones in its variety."""
    own, kept = {word.lower() for word in _WORD.findall(source)}, tuple(kept)
    for each in ("british", "american"):
        for start, end, word in reversed(misspelt(output, each, kept)):
            if output[start:end].lower() not in own and (word.lower() in own or each == variety):
                output = with_article(output[:start], word + output[end:])
    return output


def _cased(word: str, like: str) -> str:
    return word.upper() if like.isupper() else word.capitalize() if like.istitle() else word


@cache
def _respellings(variety: str) -> dict[str, str]:
    from breame.data.spelling_constants import BRITISH_ENGLISH_SPELLINGS as AMERICAN_FOR

    pairs = [pair for pair in AMERICAN_FOR.items() if not _NOT_A_PAIR.match(pair[0])]
    if variety == "american":
        return dict(pairs)
    return {new: old for old, new in reversed(pairs) if not _ONE_WAY.match(old)}
