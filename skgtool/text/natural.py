"""Natural case and spacing, for text that a corpus stored lower-cased and tokenised."""

import re
from collections.abc import Iterable

from skgtool.text.protected import literal_spans, offsets_in, protected_spans
from skgtool.text.tokens import join_clitics, tokenize

_BEFORE_MARK = re.compile(r" +(?=[,.;:!?]+(?:\s|$))|(?<=\() (?=\w)|(?<=\w) (?=\)(?:\s|$))")
_LONE_I = re.compile(r"(?<![\w.'’(/-])i(?=['’](?:m|ve|ll|d)\b|[ ,!?]|\.?$)")
# Only those that are no other word: not `cant`, `wont`, `its` or `were`.
_BARE_CONTRACTION = re.compile(
    r"(?i)\b(?:(?:do|does|did|is|are|was|were|has|have|had|could|would|should)n(?=t\b)"
    r"|(?:you|they)(?=[rv]e\b)|(?:that|what|there)(?=s\b))"
)
_INNER_CAPITAL = re.compile(r"(?<=[\w,;:] )(?!I\b)[A-Z][a-z'’]*\b")
_SMALL_NUMBERS = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty
""".split()  # noqa: SIM905


def respaced(text: str) -> str:
    """Remove a tokeniser's spaces, as in `do n't`, except inside code and other literal spans."""
    parts, at = [], 0
    for span in literal_spans(text):
        # The stand-in lets a mark see that something stands beside it.
        parts += [_closed_up(text[at : span.start] + "x")[:-1], text[span.start : span.end]]
        at = span.end
    return "".join([*parts, _closed_up(text[at:])]).strip()


def _closed_up(text: str) -> str:
    return _BEFORE_MARK.sub("", join_clitics(re.sub(" {2,}", " ", text)))


def capitalised(text: str) -> str:
    """With a capital at the start and for `I`, except inside what must stay as it is."""
    kept = offsets_in(protected_spans(text))
    starts = {0, *(found.start() for found in _LONE_I.finditer(text))} - kept
    return "".join(c.upper() if at in starts else c for at, c in enumerate(text))


def cased_like(text: str, source: str) -> str:
    """Give back to each name the capitals that it has in the source."""
    names = {
        token.word: token.text
        for span in protected_spans(source)
        if span.kind == "name"
        for token in tokenize(source[span.start : span.end])
    }
    also_plain = {token.text for token in tokenize(source) if token.text.islower()}
    literal = offsets_in(literal_spans(text))
    for token in reversed(tokenize(text)):
        if token.word in names.keys() - also_plain and token.start not in literal:
            text = text[: token.start] + names[token.word] + text[token.end :]
    return text


def with_digits(text: str, source: str) -> str:
    """Give back its digits to each small number of the source that was spelt out."""
    for value, word in enumerate(_SMALL_NUMBERS):
        digits, spelt = (
            re.compile(rf"(?<!\S){value}(?![\w.,:/-]\w|\w)"),
            re.compile(rf"(?i)\b{word}\b"),
        )
        if digits.search(source) and not digits.search(text) and not spelt.search(source):
            text = spelt.sub(str(value), text, count=len(digits.findall(source)))
    return text


def with_apostrophes(text: str, terms: Iterable[str] = ()) -> str:
    kept = offsets_in(protected_spans(text, terms))
    mark = "’" if "’" in text else "'"
    return _BARE_CONTRACTION.sub(lambda found: found[0] + mark * (found.start() not in kept), text)


def without_verse_capitals(text: str, source: str) -> str:
    """Lines of verse, once joined, leave capitals inside a sentence that its source lacks."""
    if source.islower():
        return text
    known = {token.text for token in tokenize(source)}
    return _INNER_CAPITAL.sub(
        lambda found: found[0] if found[0] in known else found[0].lower(), text
    )
