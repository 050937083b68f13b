"""The smallest rewrites, for a style that lies in a few words."""

from collections import Counter
from collections.abc import Iterable, Set
from difflib import SequenceMatcher

from skgtool.strategies.editing import replaced
from skgtool.text.lexicon import is_modifier
from skgtool.text.names import FUNCTION_WORDS, word_set
from skgtool.text.protected import offsets_in, protected_spans
from skgtool.text.tokens import Token, bare_words, tokenize

# These belong to the word after them, or join it to another.
_DEGREES = word_set("too so very most more less least as quite really rather not and or , -")


def needed_changes(source: str, proposal: str, markers: Set[str]) -> str:
    """The source, with only those of the proposal's changes that remove a word of the old style."""
    old, new = tokenize(source), tokenize(proposal)
    matcher = SequenceMatcher(None, _keys(old), _keys(new), autojunk=False)
    pieces = []
    for _, a, b, c, d in matcher.get_opcodes():
        was, now = _stretch(source, old, a, b), _stretch(proposal, new, c, d)
        needed = markers & set(bare_words(was)) or _is_a_repair(was, now)
        pieces.append(now if needed else was)
    trimmed = "".join(pieces).strip()
    # Half of a reordering would say a word twice.
    doubled = _content(trimmed) - (_content(source) | _content(proposal))
    return proposal if doubled else trimmed


def without_loaded_modifiers(text: str, markers: Set[str], terms: Iterable[str]) -> str:
    """Cuts each word of the old style that only describes the next, as in `a superb new bridge`."""
    barred = offsets_in(protected_spans(text, terms))
    tokens = tokenize(text)
    before = ["", *(token.word for token in tokens)]
    cuts = [
        (token.start, token.end, "")
        for earlier, token, later in zip(before, tokens, tokens[1:], strict=False)
        if token.word in markers and token.start not in barred and is_modifier(token.word)
        if later.text[0].isalpha() and later.word not in FUNCTION_WORDS
        if earlier not in _DEGREES
    ]
    return replaced(text, cuts)


def _is_a_repair(was: str, now: str) -> bool:
    """Of spelling, spacing or a small word."""
    old, new = "".join(bare_words(was)), "".join(bare_words(now))
    return old == new or (bool(old and new) and not (_content(was) or _content(now)))


def _content(text: str) -> Counter[str]:
    return Counter(word for word in bare_words(text) if word not in FUNCTION_WORDS)


def _keys(tokens: list[Token]) -> list[str]:
    return [token.word.replace("'", "") for token in tokens]


def _stretch(text: str, tokens: list[Token], first: int, end: int) -> str:
    """These tokens, with the space before them."""
    if first == end:
        return ""
    last = tokens[end - 1].end
    return text[tokens[first - 1].end : last] if first else f" {text[:last]}"
