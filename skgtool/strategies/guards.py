"""What no rewrite may do, whatever it gains in style."""

import re
from collections.abc import Iterator

from skgtool.strategies.base import Item
from skgtool.text.names import FUNCTION_WORDS, name_ranges, word_set
from skgtool.text.negation import adds_a_negation, loses_a_negation, negations
from skgtool.text.protected import literal_spans, lost_spans
from skgtool.text.sentences import sentence_ranges
from skgtool.text.tokens import bare_words

_REMARK = re.compile(
    r"</?think>|\bas an ai\b|\bi (?:cannot|can['’]t|won['’]t) (?:help|assist|rewrite|comply)\b"
    r"|^\W*(?:sure|certainly|of course)\b|\bhere(?:['’]s| is) (?:the|a|your) [\w ]{0,20}"
    r"(?:version|rewrite|sentence|text)\b|\bno changes? (?:is |are )?(?:needed|required)\b"
    r"|\(drop\)|->|\b(?:hints?|rewrite|note):|\b(?:regards|rgds|cheers)\b|\bsincerely,",
    re.IGNORECASE,
)
_GREETINGS = word_set("hi hello hey dear yo hiya heya greetings morning hail sup howdy gday morrow")
_ASKS = re.compile(
    r"^\W*(?:(?:hey|yo|so|ok|um|btw)\W+)?"
    r"(?:(?:what|who|where|when|why|how)(?:['’]?s| is| are| do| does| did| can| was)"
    r"|(?:is|are|does|did) (?:it|you|we|they|there|he|she)|do (?:you|we|they))\b[^.!]*$",
    re.IGNORECASE,
)
_ASKS_INDIRECTLY = re.compile(
    r"\?|\b(?:wonder|wondering|please|prithee|like to know|let me know)\b", re.IGNORECASE
)
# The checker takes these openings for fillers.
_REFUSAL = re.compile(r"\W*(?:no+|nah+|nope|nay)\s*(?:[,.!;:—–]|-\s|$)", re.IGNORECASE)
_LEAD_IN = re.compile(r"(?:[^\s:]+ ){0,3}[^\s:]+:(?= \S)")
_STUTTER = re.compile(r"\b(\w+)(?: \1\b){2}|\b(\w+ \w+) \2\b")
_SHORT = 4  # letters that tie a word to its short form: fri and Friday share three


class LeftAlone(str):
    """A warning that a strategy returned its source unchanged."""


def left_alone(reason: str) -> LeftAlone:
    return LeftAlone(f"Left as it was: {reason}.")


NOT_ENGLISH = left_alone("it does not look like English")


def fault_of(item: Item, candidate: str, terms: tuple[str, ...], sentiment: bool) -> str | None:
    """The first reason why the candidate cannot stand for the source, to follow "it".

    For a rewrite whose meaning no model checks, so it also counts negations and questions.
    """
    return exact_fault(item, candidate, terms) or next(
        _meaning_faults(item.text, candidate, sentiment), None
    )


def exact_fault(
    item: Item, candidate: str, terms: tuple[str, ...], *, may_go: bool = False
) -> str | None:
    """The first fault that needs no judgement. With `may_go`, the candidate may be empty."""
    return next(_exact_faults(item, candidate, terms, may_go), None)


def _exact_faults(
    item: Item, candidate: str, terms: tuple[str, ...], may_go: bool
) -> Iterator[str]:
    source = item.text
    if bare_words(source) and not bare_words(candidate) and not (may_go and not candidate):
        yield "was empty"
    lost = [mark for mark in item.protected if candidate.count(mark) != source.count(mark)]
    if lost := lost or lost_spans(source, candidate, terms):
        yield f"lost {lost[0]}"
    if added := next(_new_facts(source, candidate), None):
        yield f"added {added}"
    if len(_REMARK.findall(candidate)) > len(_REMARK.findall(source)):
        yield "added a remark"
    if _GREETINGS & set(bare_words(candidate)[:1]) and not _GREETINGS & set(bare_words(source)):
        yield "added a greeting"
    if _REFUSAL.match(source) and not (_REFUSAL.match(candidate) or negations(candidate)):
        yield "lost the no"
    if (lead_in := _LEAD_IN.match(source)) and ":" not in candidate:
        said = {*bare_words(candidate), *_GREETINGS}  # one greeting may stand for another
        if not said.issuperset(bare_words(lead_in[0])):
            yield f"lost “{lead_in[0]}”"
    if _stutters(candidate) and not _stutters(source):
        yield "repeated itself"
    yield from _length_faults(source, candidate)


def _meaning_faults(source: str, candidate: str, sentiment: bool) -> Iterator[str]:
    if not sentiment and loses_a_negation(source, candidate):
        yield "lost a negation"
    if not sentiment and adds_a_negation(source, candidate):
        yield "added a negation"
    if asks(source) and not (asks(candidate) or _ASKS_INDIRECTLY.search(candidate)):
        yield "no longer asked the question"


def _stutters(text: str) -> bool:
    return _STUTTER.search(" ".join(bare_words(text))) is not None


def asks(text: str) -> bool:
    return bool(re.search(r"\?[!?\"”') ]*$", text) or _ASKS.match(text))


def _new_facts(source: str, candidate: str) -> Iterator[str]:
    for span in literal_spans(candidate):
        if (text := candidate[span.start : span.end]) not in source:
            yield text
    words = bare_words(source)
    initials = {word for word in words if len(word) <= _SHORT}
    for start, end in name_ranges(candidate):
        name = "".join(bare_words(candidate[start:end]))
        spelt_out = any(len(word) > 2 and name.startswith(word[:3]) for word in words)
        if not (spelt_out or name in initials or name in "".join(words)):
            yield candidate[start:end]


def _length_faults(source: str, candidate: str) -> Iterator[str]:
    old, new = bare_words(source), bare_words(candidate)
    if len(new) > 1.8 * len(old) + 7:
        yield "added too much"
    if len(old) >= 50 and not (set(old[-12:]) - FUNCTION_WORDS) & set(new[-20:]):
        yield "dropped the end"
    sentences = list(sentence_ranges(candidate))
    if len(sentences) > len(list(sentence_ranges(source))):
        stems = {word[:3] for word in old if word not in FUNCTION_WORDS}
        last = bare_words(candidate[sentences[-1][0] :])
        ending_kept = set(old[-3:]) & set(new[: -len(last) or None]) - FUNCTION_WORDS
        if old[-1:] and old[-1] in ending_kept and not stems & {word[:3] for word in last}:
            yield "added a sentence"
