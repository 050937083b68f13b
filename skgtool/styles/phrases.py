"""What one correction says about other sentences: phrases to swap, and phrases to cut.

Only a change that would read as well elsewhere counts. Any other is left to the model.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from skgtool.styles.changes import Change, changes_in, text_of
from skgtool.styles.forms import DETERMINERS, inflections, parts_of_speech, role_at
from skgtool.styles.terms import Term
from skgtool.text.names import FUNCTION_WORDS, word_set
from skgtool.text.negation import adds_a_negation, loses_a_negation
from skgtool.text.protected import literal_spans
from skgtool.text.tokens import folded_tokens, split_clitic

_LONGEST = 6  # words
# These mean little without the words that follow them.
_LIGHT = FUNCTION_WORDS | word_set("""
    get gets got getting make makes made take takes took go goes went going come came put give gave
    keep set run see look like want need use will may thing things way one well right good gonna
""")
_BREAK = re.compile(r"\s*[:;—–]|\s+-\s")
_PERSONS = word_set("i me my we us our you your he him his she her they them their")
_FILLERS = word_set("""
    just very really actually basically simply kindly quite literally please obviously honestly
    totally definitely absolutely hereby unfortunately
""")


@dataclass(frozen=True)
class Swap:
    term: Term
    role: str | None  # noun or verb, where the corrected sentence showed it


@dataclass(frozen=True)
class Cut:
    phrase: str
    anywhere: bool  # else only where it opens a sentence


def rules_in(source: str, rewrite: str) -> Iterator[Swap | Cut]:
    for change in changes_in(source, rewrite):
        if _is_portable(change, source, rewrite):
            rule = _swap(change, source, rewrite) if change.new else _cut(change, source)
            yield from filter(None, [rule])


def changed_phrases(source: str, rewrite: str) -> Iterator[str]:
    """The phrases that a correction changes, less those with no content word."""
    for change in changes_in(source, rewrite):
        words = [token.word for token in change.old if token.text[0].isalnum()]
        if not all(map(_is_light, words)):
            yield " ".join(words)


def _is_light(word: str) -> bool:
    return word in _LIGHT or "'" in word


def _is_portable(change: Change, source: str, rewrite: str) -> bool:
    old, new = text_of(change.old, source), text_of(change.new, rewrite)
    olds, news = ({token.word for token in side} for side in (change.old, change.new))
    is_phrase = all(word[0].isalnum() for word in olds | news)
    has_moved = any(
        word not in _LIGHT and word in folded_tokens(other)
        for words, other in ((olds - news, rewrite), (news - olds, source))
        for word in words
    )
    changes_a_fact = literal_spans(old) or literal_spans(new)
    changes_a_negation = loses_a_negation(old, new) or adds_a_negation(old, new)
    is_short = max(len(change.old), len(change.new)) <= _LONGEST
    return is_phrase and is_short and not (has_moved or changes_a_fact or changes_a_negation)


def _swap(change: Change, source: str, rewrite: str) -> Swap | None:
    old, new = text_of(change.old, source), text_of(change.new, rewrite)
    before, after = source[: change.old[0].start], source[change.old[-1].end :]
    rest = rewrite[change.new[-1].end :]
    if _BREAK.match(rest) and not _BREAK.match(after):
        return None  # without its colon, "Fixed:" would run into what follows
    if _persons(new) and not _persons(old):
        return None  # "omw" to "I am coming" holds only where the subject was left out
    if all(_is_light(token.word) for token in change.old):
        following = _shared_words(after, rest)
        if not following:
            return None
        old, new = f"{old} {following}", f"{new} {following}"
    if change.new[0].start == 0:  # so that its capital is not taken for a name's
        old = old[0].upper() + old[1:]
    return Swap(_uninflected(old, new), role_at(before, after))


def _shared_words(first: str, second: str) -> str:
    """The words that both texts start with, through the first content word; else empty."""
    words = []
    for one, other in list(zip(folded_tokens(first), folded_tokens(second), strict=False))[:3]:
        if one != other or not one.isalpha():
            break
        words.append(one)
        if not _is_light(one):
            return " ".join(words)
    return ""


def _persons(text: str) -> set[str]:
    return {part for word in folded_tokens(text) for part in split_clitic(word)} & _PERSONS


def _uninflected(old: str, new: str) -> Term:
    """The swap in its base form, so that "reached out" to "wrote" also holds for "reach out"."""
    from lemminflect import getAllLemmas

    for at, part in ((0, "VERB"), (-1, "NOUN")):
        olds, news = old.lower().split(), new.lower().split()
        if all("INFLECTED" in parts_of_speech(words[at]) for words in (olds, news)):
            for words in (olds, news):
                words[at] = getAllLemmas(words[at], part).get(part, [words[at]])[0]
            term = Term(" ".join(olds), " ".join(news))
            forms = inflections(term.avoid, term.use).values()
            has_both = any(old.lower() in each for each, _ in forms) and new[1:].islower()
            if has_both and term.avoid != old.lower() and term.avoid != term.use:
                return term
    return Term(old, new)


def _cut(change: Change, source: str) -> Cut | None:
    words = [token.word for token in change.old]
    if _FILLERS.issuperset(words):
        return Cut(" ".join(words), anywhere=True)
    is_set_off = re.match("[,:]", source[change.old[-1].end :])
    is_lead_in = len(words) > 1 and not all(map(_is_light, words)) and words[0] not in DETERMINERS
    opens = change.old[0].start == 0 and (is_set_off or is_lead_in)
    return Cut(" ".join(words) + "," * bool(is_set_off), anywhere=False) if opens else None
