"""Where sentences end, in careful prose and in lower-case chat."""

import re
from collections.abc import Iterable, Iterator

from skgtool.text.limits import LONGEST_PART
from skgtool.text.names import FUNCTION_WORDS, TITLES, word_set
from skgtool.text.protected import literal_spans

Range = tuple[int, int]

_FACE = (
    r"[:;=][-']?[()DPp/|*]{1,5}+|<3++|[xX]D|\^_?\^"
    r"|[\u200d\u2600-\u2bff\ufe0f\U0001f000-\U0001faff]++"
)
_END = re.compile(
    r"(?<![.!?…])(?P<marks>[.!?…]++)(?P<closers>(?:[\"”'’)\]*_~]|\[\^?\w{1,20}+\])*+)"
    rf"(?:\s*+(?:{_FACE})(?!\S))*+(?=\s++[\"“'‘(\[*_]{{0,4}}+(?P<next>\w{{1,30}}+|\S)?)"
)
_LAST_WORD = re.compile(
    r"(?:(?<![^\s(\[\"“‘*_,—–…])|(?<=\.\.))(?:[^\W\d_]++\.)*+[^\W\d_]++$|(?<=\d)[ap]\.m$",
    re.IGNORECASE,
)
_ASIDE = re.compile(r'\([^()]{1,200}+\)|“[^“”]{1,200}+”|(?<!\S)"[^"]{1,200}+"')
_ITEM_NUMBER = re.compile(r"\s*+\d{1,2}")
_NEVER_LAST = TITLES - {"st", "ms"} | word_set("e.g i.e eg ie vs cf viz approx incl esp")
_BEFORE_NUMBER = word_set("""
    no nos fig figs vol p pp ch sec art eq ext tel ca rm ver pg
    jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed thu thur thurs fri sat sun
""")
_SOMETIMES_LAST = word_set("""
    etc al inc ltd co corp bros jr sr st ms ave blvd rd dept univ govt assn est misc apt appt
    ft lb lbs oz tsp tbsp jan feb aug sept oct nov dec
""")
_CHAT_LETTERS = word_set("u k r y x i I")
_CUTS = tuple(
    re.compile(pattern)
    for pattern in (r"[;:—–](?=\s)", r",(?=\s)", r"\S(?=\s(?:and|but|so|because)\s)", r"\S(?=\s)")
)


def sentence_ranges(
    text: str, whole: Iterable[Range] = (), stops: Iterable[int] = ()
) -> Iterator[Range]:
    """Each sentence without the space around it. None ends within `whole`; one at each stop."""
    literals = [(span.start, span.end) for span in literal_spans(text)]
    inside = _interiors(len(text), [*whole, *literals])
    aside = _interiors(len(text), (found.span() for found in _ASIDE.finditer(text)))
    ends = {*stops, len(text)}
    start = 0
    for found in _END.finditer(text):
        end = found.end()
        if not (inside[end] or aside[end]) and _ends_sentence(text, start, found):
            ends.add(end)
            start = end
    start = 0
    for end in sorted(ends):
        yield from _parts(text, start, end, inside)
        start = end


def trimmed(text: str, start: int, end: int) -> Range:
    part = text[start:end]
    start = end - len(part.lstrip())
    return start, start + len(part.strip())


def _interiors(length: int, ranges: Iterable[Range]) -> bytearray:
    """1 at each offset where a cut would divide a range that is short enough to keep whole."""
    inside = bytearray(length + 1)
    for start, end in ranges:
        if end - start <= LONGEST_PART:
            inside[start + 1 : end] = b"\1" * (end - start - 1)
    return inside


def _ends_sentence(text: str, start: int, found: re.Match[str]) -> bool:
    marks, following, at = found["marks"], found["next"] or " ", found.start()
    if marks != ".":
        if set(marks) <= set(".…"):
            return following[0].isupper() and following != "I"
        return not (following.islower() and found["closers"].strip("*_~"))  # "Why?" she asked.
    if at - start < 6 and _ITEM_NUMBER.fullmatch(text, start, at):
        return False
    last = _LAST_WORD.search(text, max(at - 16, 0), at)
    if last is None:
        return True
    word = last[0].lower()
    if word in _NEVER_LAST or (word in _BEFORE_NUMBER and following[0].isdigit()):
        return False
    is_initial = len(word) == 1 and last[0] not in _CHAT_LETTERS
    is_dotted = "." in word and max(map(len, word.split("."))) <= 2
    if is_initial or is_dotted or word in _SOMETIMES_LAST:
        opens = following[0].isupper() and following.lower() in FUNCTION_WORDS
        return opens and not (is_initial and len(following) == 1)
    return True


def _parts(text: str, start: int, end: int, inside: bytearray) -> Iterator[Range]:
    """The sentence, or its parts if it is too long. A part with no space to cut at is not prose."""
    start, end = trimmed(text, start, end)
    while end - start > LONGEST_PART:
        cut = _best_cut(text, start, inside)
        if cut is not None:
            yield start, cut
        start = _skip(text, start if cut is None else cut, end, word=cut is None)
    if start < end:
        yield start, end


def _best_cut(text: str, start: int, inside: bytearray) -> int | None:
    for pattern in _CUTS:
        earliest = start if pattern is _CUTS[-1] else start + LONGEST_PART // 2
        cuts = [found.end() for found in pattern.finditer(text, earliest, start + LONGEST_PART + 1)]
        if cut := next((cut for cut in reversed(cuts) if not inside[cut]), None):
            return cut
    return None


def _skip(text: str, at: int, end: int, *, word: bool) -> int:
    found = re.compile(r"\S*\s*" if word else r"\s*").match(text, at, end)
    return found.end() if found else end
