"""Agreement in Early Modern English, which small models and swaps of single words get wrong."""

import re
from collections.abc import Callable

from skgtool.text.lexicon import is_word

_WITH_THOU = {
    "are": "art", "were": "wert", "have": "hast", "hath": "hast", "had": "hadst", "do": "dost",
    "doth": "dost", "did": "didst", "can": "canst", "will": "wilt", "shall": "shalt",
    "could": "couldst", "would": "wouldst", "should": "shouldst", "may": "mayst",
}  # fmt: skip
_AUXILIARY = "|".join(_WITH_THOU)
_CLAUSE = r"(?:^|(?<=[,;:.?!] )|\b(?:and|but|or|what|why|how|when|where|wherefore|whither) )"


def _thou_form(verb: str) -> str:
    return _WITH_THOU[verb.lower()]


def _spelt(found: re.Match[str]) -> str:
    """Restore the vowel of a verb's ending: `carryst` becomes `carriest`."""
    word, stem, ending = found[0], found[1], found[2]
    if is_word(word.lower()) or not is_word(stem.lower()) or word.lower() in _WITH_THOU.values():
        return word
    return re.sub(r"(?<=[^aeiou])y$", "i", stem) + "e" + ending


_RULES: dict[str, str | Callable[[re.Match[str]], str]] = {
    rf"({_CLAUSE})({_AUXILIARY}) th(?:ee|ou)\b": lambda m: f"{m[1]}{_thou_form(m[2])} thou",
    rf"({_CLAUSE})thee(?= \w)": r"\1thou",
    rf"\b(thou) ({_AUXILIARY})\b(?!')": lambda m: f"{m[1]} {_thou_form(m[2])}",
    r"\b(thou \w{3,})eth\b": r"\1est",
    r"\b(wil)lst\b": r"\1t",
    r"\b(I|we|they) doth\b": r"\1 do",
    r"\b(I|we|they) hath\b": r"\1 have",
    r"^doth not (?!he\b|she\b|it\b|the\b|this\b|that\b|thy\b|my\b)(?=[^?]*$)": "do not ",
    r"(?<=thou )([a-z]{2,}[b-df-hj-np-tv-z])(st)\b": _spelt,
    r"\b([a-z]{3,}[b-df-hj-np-tv-z])(th)\b": _spelt,
    r"(^|\b(?:and|of|to|in|for|with) )thine(?= [b-df-gj-np-tv-z])": r"\1thy",
    r"\b([io]) th(?= \w)": lambda m: f"{m[1].lower()}' th'",
    r"(?<= )th(?= \w)": "th'",
    r"(?<![\w'’])(tis|twas|twill)\b": r"'\1",
}


def agreed(text: str) -> str:
    """Fix agreement: `Can thee` becomes `Canst thou`, and `I doth` becomes `I do`."""
    capital = text[:1].isupper()
    for pattern, replacement in _RULES.items():
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return text[:1].upper() + text[1:] if capital else text
