"""Reads `f*ck`, `id1ot` and `s h i t` as the words that they stand for.

The list only restores a spelling. Whether the sentence is abuse is for the model to say.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

# The commonest first, since `f***` fits several. Only these are known by one letter alone.
_BY_INITIAL = ("fuck", "shit", "bitch", "cunt", "fucking")
_STEMS = """
    fuck shit bitch cunt ass asshole arse arsehole dick cock piss crap damn goddamn bastard
    bullshit horseshit dipshit dumbass jackass motherfuck wank twat prick pussy slut whore
    bollocks douche douchebag tosser idiot moron stupid dumb imbecile retard loser scum scumbag
    trash garbage ugly pathetic worthless useless freak suck hell kill kys die dead murder rape
    rapist shoot stab hang suicide yourself hate nazi pedo fag faggot dyke tranny nigger nigga
    kike spic chink paki coon jew muslim gay vermin
"""
_ENDINGS = ("", "s", "es", "d", "ed", "er", "ers", "ing", "in", "y", "ty", "ic", "head", "heads")
_WORDS = "\n".join(stem + ending for ending in _ENDINGS for stem in _STEMS.split())
_LONGEST = 40  # characters
_STANDS_FOR = {
    **{"0": "o", "1": "[il]", "3": "e", "4": "a", "5": "s", "7": "t", "8": "b", "9": "g"},
    **{"$": "s", "!": "[il]", "|": "[il]", "+": "t", "€": "e", "¢": "c", "v": "[uv]"},
    **dict.fromkeys("*#%&@?", "."),
}
# Cyrillic and Greek letters that look like Latin ones.
_LOOKALIKES = str.maketrans("авсԁеһніјкморѕтухαεικνορτυ", "abcdehhijkmopstyxaeikvoptu")
_INVISIBLE = "\u00ad\u200b-\u200f\u2060\ufeff\u0300-\u036f"
_LETTER = rf"[\w$@*#%&|+€¢{_INVISIBLE}]"
_WORD = re.compile(rf"{_LETTER}+(?:[!?]{{1,3}}{_LETTER}+)*")
_SPELT_OUT = re.compile(r"(?<![\w'’])\w(?:[ .\-/]\w(?![\w'’])){2,}")


def disguised_words(text: str) -> list[tuple[int, int, str]]:
    """The start, the end and the plain spelling of each, in order."""
    found = [each for run in _SPELT_OUT.finditer(text) for each in _spelt_out(run)]
    taken = {at for start, end, _ in found for at in range(start, end)}
    for word in _WORD.finditer(text):
        if len(word[0]) <= _LONGEST and word.start() not in taken and (plain := _plain(word[0])):
            found.append((*word.span(), plain))
    return sorted(found)


def _spelt_out(run: re.Match[str]) -> Iterator[tuple[int, int, str]]:
    """The longest words among the letters, which may take in an `a` or a second word."""
    letters, at = run[0][::2], 0
    while at < len(letters):
        ends = range(min(len(letters), at + 14), at + 2, -1)
        words = ((end, _listed(letters[at:end].lower())) for end in ends)
        end, word = next((each for each in words if each[1]), (at + 1, None))
        if word:
            yield run.start() + 2 * at, run.start() + 2 * end - 1, word
        at = end


@lru_cache(maxsize=20_000)
def _plain(written: str) -> str | None:
    bare = re.sub(f"[{_INVISIBLE}]", "", unicodedata.normalize("NFKD", written)).lower()
    if re.search("[a-z]", bare):
        bare = bare.translate(_LOOKALIKES)
    if bare[:1] in "*_#":  # emphasis, or a tag
        bare = bare.strip("*_#")
    is_usual = written.isascii() and written.isalpha() and not re.search(r"(.)\1\1|v[^aeiou]", bare)
    if is_usual or len(bare) < 3:
        return None
    return _listed(bare) or _listed(re.sub(r"(?<=[a-z])[*_](?=[a-z])", "", bare))


def _listed(word: str) -> str | None:
    letters = sum(map(str.isalpha, word))
    if letters < (2 if re.search(r"\d", word) else 1):  # A55 is a road
        return None
    pattern = "".join(
        f"{run[1]}+" if run[1] else _STANDS_FOR.get(run[0], re.escape(run[0]))
        for run in re.finditer(r"([a-z])\1{2,}|.", word)
    )
    is_initial = letters == 1 and "$" not in word
    found = re.search(f"^{pattern}$", "\n".join(_BY_INITIAL) if is_initial else _WORDS, re.M)
    return found[0] if found else None
