"""A term's inflections, and what the words around a place say about the one that it needs."""

import re
from collections.abc import Collection
from functools import cache
from typing import Literal

from skgtool.text.names import FUNCTION_WORDS, word_set
from skgtool.text.tokens import folded_tokens

BASE, PLURAL = "", "NNS"  # the other forms have their Penn tags too
_VERB_TAGS = ("VBZ", "VBD", "VBN", "VBG")
_SHORTEST_HEAD = 4  # letters; a shorter ending is often a verb by chance
DETERMINERS = word_set("the a an my our your their his its")
OBJECTS = word_set("me you him her it us them")
PARTICLES = word_set("in out on off up down back over")
_BEFORE_VERB = word_set("i we they he she who will would should must could shall cannot please")
_AUXILIARY = re.compile(
    r"(?:\b(?:has|have|had|having|is|are|am|was|were|be|been|being|gets?|got)(?:n't)?|'ve|'re)"
    r"(?: (?:i|you|we|they|he|she|it|not|never|just|already|also|all|ever|now|\w+ly)){0,3}$"
)
_VOWEL_SOUND = re.compile(
    r"(?!uni(?!n|mp|d)|u[bkrst][aeiou]|eu|ewe|one\b|once)[aeiou]|hour|hono|honest|heir|8|1[18]\b"
)
_INITIALS = re.compile(r"(?:[A-Z]{1,3}|[B-DF-HJ-NP-TV-Z]+)(?![A-Za-z])")


def inflections(avoid: str, use: str) -> dict[str, tuple[tuple[str, ...], str]]:
    """For each form that both have: the ways to write `avoid`, and the way to write `use`."""
    old, new = avoid.split(), use.split()
    found: dict[str, tuple[tuple[str, ...], str]] = {BASE: ((avoid,), use)}
    if _are_nouns(old[-1].lower(), new[-1].lower()):
        # A name's plural is regular, whatever its last word is.
        plural = f"{use}s" if new[-1].isupper() else _inflected(new, -1, "NOUN", PLURAL)[0]
        found[PLURAL] = _inflected(old, -1, "NOUN", PLURAL), plural
    head = -1 if len(old) == 1 and old[0].endswith(new[-1]) else 0  # "allow listed"
    if use.islower() and _are_verbs(old[0].lower(), new[head]):
        for tag in _VERB_TAGS:
            found[tag] = _inflected(old, 0, "VERB", tag), _inflected(new, head, "VERB", tag)[0]
    return found


def form_at(forms: Collection[str], before: str, after: str) -> str:
    """Which of the forms that are spelt alike stands between these two texts."""
    words, role = folded_tokens(before[-80:]), role_at(before, after)
    if "VBN" in forms and _AUXILIARY.search(" ".join(words)):
        return "VBN"
    if BASE in forms:
        return "VBD" if "VBD" in forms and words[-1:] in (["he"], ["she"]) else BASE
    order = {"noun": (PLURAL, "VBN"), "verb": ("VBZ", "VBD"), None: (PLURAL, "VBD")}[role]
    return next(form for form in (*order, *_VERB_TAGS, PLURAL) if form in forms)


def role_at(before: str, after: str) -> Literal["noun", "verb"] | None:
    """Noun or verb, if the neighbouring words leave no doubt. A tagger misreads imperatives."""
    last, first = folded_tokens(before[-40:])[-1:], folded_tokens(after[:40])[:1]
    if DETERMINERS.intersection(last):
        return "noun"
    is_verb = _BEFORE_VERB.intersection(last) or (DETERMINERS | OBJECTS).intersection(first)
    return "verb" if is_verb else None


def with_article(before: str, rest: str) -> str:
    """The two joined, with a or an to suit the sound that now follows it."""
    # A capital A inside a sentence is a label, as in "plan A".
    found = re.search(r"(?:(?<![\w'’-])a|(?:^|(?<=[.!?:] ))A)(n?) $", before)
    if not (found and rest[:1].isalnum()):
        return before + rest
    is_vowel = rest[0] in "AEFHILMNORSX" if _INITIALS.match(rest) else None
    if is_vowel is None:
        is_vowel = bool(_VOWEL_SOUND.match(rest.lower()))
    return f"{before[: found.start(1)]}{'n' * is_vowel} {rest}"


@cache
def parts_of_speech(word: str) -> frozenset[str]:
    """The word's parts of speech as a lemma, and INFLECTED if it is a form of another word."""
    from lemminflect import getAllLemmas

    lemmas = getAllLemmas(word)
    return frozenset(part if word in own else "INFLECTED" for part, own in lemmas.items())


def _is_inflectable(word: str) -> bool:
    return word[-1].isalpha() and len(word) > 1 and parts_of_speech(word) != {"INFLECTED"}


def _are_nouns(old: str, new: str) -> bool:
    if not all(_is_inflectable(word) and word not in FUNCTION_WORDS for word in (old, new)):
        return False
    kinds = parts_of_speech(old), parts_of_speech(new)
    may_be = all(not each or each & {"NOUN", "VERB"} for each in kinds)
    return may_be and "ADJ" not in kinds[0] & kinds[1]  # "goods" are not "greats"


def _are_verbs(old: str, new: str) -> bool:
    if not (_is_inflectable(old) and _is_inflectable(new)):
        return False
    if {old, new} & (FUNCTION_WORDS - {"be", "do", "have", "let"}):
        return False
    first, second = parts_of_speech(old), parts_of_speech(new)
    # A coinage may be a verb, as "allowlist" is, but not one for a noun, as "chairperson" is.
    may_be_coined = "NOUN" not in first or _end_in_one_verb(old, new)
    return ("VERB" in first or not first) and ("VERB" in second or (not second and may_be_coined))


def _end_in_one_verb(old: str, new: str) -> bool:
    """Whether both are compounds of the same verb, as "blacklist" and "denylist" are."""
    endings = (old[at:] for at in range(len(old) - _SHORTEST_HEAD + 1))
    return any(new.endswith(each) and "VERB" in parts_of_speech(each) for each in endings)


def _inflected(words: list[str], at: int, part: str, tag: str) -> tuple[str, ...]:
    from lemminflect import getAllInflections, getAllInflectionsOOV

    word, at = words[at], at % len(words)
    table = getAllInflections(word.lower(), part) or getAllInflectionsOOV(word.lower(), part)
    spellings = table.get(tag) or (tag == "VBN" and table.get("VBD")) or (word,)
    # The stem keeps its capitals.
    cased = (
        "".join(a if a.lower() == b else b for a, b in zip(word.ljust(len(s)), s, strict=False))
        for s in sorted(spellings, key=lambda each: each == word.lower())
    )
    return tuple(" ".join([*words[:at], each, *words[at + 1 :]]) for each in cased)
