"""The parts of a sentence that a rewrite must give back exactly."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal, cast

from skgtool.text.names import WORD, name_ranges
from skgtool.text.patterns import CHAT_DIGIT, CHAT_SPELLING, LITERAL

Kind = Literal["number", "link", "address", "code", "placeholder", "emoji", "name", "term"]

_MAYBE_EMOJI = re.compile(r"[#*0-9]\ufe0f?\u20e3|[©®\u203c-\u3299\U0001f000-\U0001faff]")
_DAYS_AND_MONTHS = re.compile(
    r"\b(?:Monday|Tues|Tuesday|Weds|Wednesday|Thurs?|Thursday|Friday|Saturday|Sunday|January"
    r"|February|March|April|June|July|August|Sept|September|October|November|December)\b"
)
_AFTER_LINK = ".,;:!?'’*_~…"
_LONGEST_EMOJI = 10


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int
    kind: Kind


def protected_spans(text: str, terms: Iterable[str] = ()) -> list[Span]:
    """In order. Spans that overlap become one, of the kind of the first."""
    names = [Span(start, end, "name") for start, end in name_ranges(text)]
    return _merged([*term_spans(text, terms), *literal_spans(text), *names])


def literal_spans(text: str) -> list[Span]:
    """The spans that are not words: all but names and terms."""
    return _merged([*_pattern_spans(text), *_emoji_spans(text)])


def offsets_in(spans: Iterable[Span]) -> set[int]:
    return {at for span in spans for at in range(span.start, span.end)}


def lost_spans(source: str, candidate: str, terms: Iterable[str] = ()) -> list[str]:
    """The source's protected texts that the candidate has less often, exactly and whole."""
    literals = literal_spans(source)
    names = [Span(start, end, "name") for start, end in name_ranges(source)]
    names = [span for span in _merged([*literals, *names]) if span.kind == "name"]
    wanted_terms = list(term_spans(source, terms))
    lost = _texts(source, literals) - _texts(candidate, literal_spans(candidate))
    # A name may move to the front of the sentence, where it no longer looks like one.
    words = [word for span in names for word in WORD.findall(source[span.start : span.end])]
    missing = Counter(map(_name_key, words)) - Counter(map(_name_key, WORD.findall(candidate)))
    lost |= Counter(word for word in words if _name_key(word) in missing)
    for term in _texts(source, wanted_terms):
        exactly = re.compile(_whole(term))
        if len(exactly.findall(candidate)) < len(exactly.findall(source)):
            lost[term] = 1
    return list(lost)


def with_terms_of(source: str, candidate: str, terms: Iterable[str]) -> str:
    """Spell each term as the source does: in its order, if the source has several spellings."""
    for term in terms:
        spellings = [source[span.start : span.end] for span in term_spans(source, [term])]
        places = list(term_spans(candidate, [term]))
        if Counter(spellings) - _texts(candidate, places):
            for span, spelling in reversed(list(zip(places, spellings, strict=False))):
                candidate = candidate[: span.start] + spelling + candidate[span.end :]
    return candidate


def without_terms(text: str, terms: Iterable[str], stand_in: Callable[[str], str]) -> str:
    for span in reversed(_merged(list(term_spans(text, terms)))):
        text = text[: span.start] + stand_in(text[span.start : span.end]) + text[span.end :]
    return text


def _name_key(word: str) -> str:
    """`Thurs` may become `Thursday`."""
    return _DAYS_AND_MONTHS.sub(lambda found: found[0][:3], word)


def _texts(text: str, spans: list[Span]) -> Counter[str]:
    return Counter(text[span.start : span.end] for span in spans)


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if not merged or span.start >= merged[-1].end:
            merged.append(span)
        elif span.end > merged[-1].end:
            merged[-1] = Span(merged[-1].start, span.end, merged[-1].kind)
    return merged


def _pattern_spans(text: str) -> Iterator[Span]:
    chat_digits = {found.end() for found in CHAT_DIGIT.finditer(text)}
    for found in LITERAL.finditer(text):
        kind = cast(Kind, str(found.lastgroup).removesuffix("_word"))
        if kind == "number" and (found.end() in chat_digits or CHAT_SPELLING.fullmatch(found[0])):
            continue
        kept = found[0].rstrip(_AFTER_LINK) if kind == "link" else found[0]
        kept = kept.removesuffix("ish") if kind == "number" else kept
        yield Span(found.start(), found.start() + len(kept), kind)


def term_spans(text: str, terms: Iterable[str]) -> Iterator[Span]:
    for term in dict.fromkeys(term.strip() for term in terms):
        if term:
            pattern = re.sub(r"(?:\\\s)+", r"\\s+", _whole(term))
            for found in re.finditer(re.sub("['’]", "['’]", pattern), text, re.IGNORECASE):
                yield Span(found.start(), found.end(), "term")


def _whole(term: str) -> str:
    """A pattern for the term that does not match inside a longer word."""
    before = r"(?<![^\W_])" if term[0].isalnum() else ""
    after = r"(?![^\W_])" if term[-1].isalnum() else ""
    return before + re.escape(term) + after


def _emoji_spans(text: str) -> Iterator[Span]:
    """Longest matches in the emoji library's table; its own scanner is quadratic on joiners."""
    end = 0
    for found in _MAYBE_EMOJI.finditer(text):
        start = found.start()
        if start >= end:
            stops = range(min(start + _LONGEST_EMOJI, len(text)), start, -1)
            if stop := next((stop for stop in stops if text[start:stop] in _emoji()), 0):
                end = stop + text.startswith(("\ufe0f", "\u200d"), stop)
                yield Span(start, end, "emoji")


@cache
def _emoji() -> frozenset[str]:
    import emoji

    return frozenset(emoji.EMOJI_DATA)
