"""Finds a glossary's terms in a sentence, in any inflection, and writes the right ones."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from skgtool.styles.forms import (
    BASE,
    DETERMINERS,
    OBJECTS,
    PARTICLES,
    form_at,
    inflections,
    with_article,
)
from skgtool.styles.terms import Term, merged
from skgtool.text.names import FUNCTION_WORDS, is_ordinary
from skgtool.text.protected import Span, literal_spans, offsets_in
from skgtool.text.quotations import quoted_ranges
from skgtool.text.tokens import fold, folded_tokens

Key = tuple[str, ...]
_PIECE = re.compile(r"[^\W_]+|\S")
_CLITIC_BEFORE, _CLITIC_AFTER = re.compile(r"\w['’]$"), re.compile(r"['’]t\b")


@dataclass(frozen=True)
class Found:
    """A term's place in a text."""

    start: int
    end: int
    text: str
    use: str  # what should stand there; empty if the term is banned
    term: Term

    @property
    def is_right(self) -> bool:
        return self.text == self.use

    @property
    def advice(self) -> str:
        if not self.use:
            return f"The glossary bans “{self.text}”."
        return f"Write “{self.use}”, not “{self.text}”."


@dataclass
class _Entry:
    term: Term
    is_avoided: bool
    uses: dict[str, str] = field(default_factory=dict)  # by form


class Glossary:
    def __init__(self, terms: Iterable[Term]) -> None:
        self.terms = merged(terms)

    def find(self, text: str, kept: Iterable[str] = ()) -> list[Found]:
        """Each term, right or wrong, outside code, links, quotations and the `kept` texts.

        The longest that starts first wins, so "Hub" is not found inside "Acme Hub".
        """
        pieces = list(_PIECE.finditer(text)) if self.terms else []
        words, found, reached = [fold(piece[0]) for piece in pieces], [], 0
        for at, piece in enumerate(pieces):
            for size in self._sizes.get(words[at], ()):
                entry = self._entries.get(tuple(words[at : at + size]))
                if entry and piece.start() >= reached and at + size <= len(pieces):
                    place = _read(entry, text, piece.start(), pieces[at + size - 1].end())
                    if place:
                        found.append(place)
                        reached = place.end
        fixed = fixed_spans(text, kept) if found else []
        return [each for each in found if is_free(each.start, each.end, fixed)]

    def applied(self, text: str, kept: Iterable[str] = ()) -> str:
        return replaced(text, self.find(text, kept))

    @cached_property
    def _entries(self) -> dict[Key, _Entry]:
        """Every spelling of every term, by key. A listed term wins over another's inflection."""
        entries: dict[Key, _Entry] = {}
        rows = [(term, *row) for term in reversed(self.terms) for row in _spellings(term)]
        for term, form, is_avoided, old, new in sorted(
            rows, key=lambda r: (r[1] != BASE, not r[2])
        ):
            entry = entries.setdefault(key_of(old), _Entry(term, is_avoided))
            if (entry.term, entry.is_avoided) == (term, is_avoided):
                entry.uses.setdefault(form, new)
        return entries

    @cached_property
    def _sizes(self) -> dict[str, list[int]]:
        sizes: dict[str, set[int]] = {}
        for key in self._entries:
            sizes.setdefault(key[0], set()).add(len(key))
        return {word: sorted(own, reverse=True) for word, own in sizes.items()}


def key_of(text: str) -> Key:
    return tuple(_PIECE.findall(fold(text)))


def is_name(term: Term) -> bool:
    """Whether the words to use have a capital of their own, as "Acme" and "iOS" do."""
    return any(map(str.isupper, _uncapitalised(term)))


def replaced(text: str, places: Sequence[Found]) -> str:
    for place in reversed(places):
        if place.use and not place.is_right:
            text = with_article(text[: place.start], place.use + text[place.end :])
    return text


def fixed_spans(text: str, kept: Iterable[str]) -> list[Span]:
    """The spans that a style's rules must not change: code, links, quotations and `kept` texts."""
    quoted = [Span(start, end, "term") for start, end in quoted_ranges(text)]
    patterns = (
        r"(?<!\w)" * each[0].isalnum() + re.escape(each) + r"(?!\w)" * each[-1].isalnum()
        for each in kept
        if each
    )
    own = [Span(*m.span(), "term") for each in patterns for m in re.finditer(each, text, re.I)]
    return [*literal_spans(text), *quoted, *own]


def is_free(start: int, end: int, fixed: Sequence[Span]) -> bool:
    """Whether a range overlaps no fixed span, bar one that is the term itself, as 2FA is."""
    others = (
        span
        for span in fixed
        if not (span.kind in ("number", "address") and start <= span.start and span.end <= end)
    )
    return offsets_in(others).isdisjoint(range(start, end))


def _spellings(term: Term) -> Iterator[tuple[str, bool, str, str]]:
    """Each form, whether it is avoided, how it is written and what to write for it."""
    if not term.avoid:
        yield BASE, False, term.use, term.use
        return
    use = _uncapitalised(term) or term.avoid.lower()
    for form, (olds, new) in inflections(term.avoid, use).items():
        for old in olds:
            for written, right in _variants(old, new):
                yield form, True, written, right if term.use else ""
                if term.use:
                    yield form, False, right, right


def _uncapitalised(term: Term) -> str:
    """The term to use, without a capital that a spreadsheet added, as in "Sign in"."""
    old, new = term.avoid.partition(" ")[0], term.use.partition(" ")[0]
    is_cell = old.istitle() and len(new) > 1 and term.use == term.use.capitalize()
    is_word = is_ordinary(new.lower()) or not is_ordinary(old.lower())
    return term.use.lower() if is_cell and is_word else term.use


def _variants(old: str, new: str) -> Iterator[tuple[str, str]]:
    """Yield a phrase's variants: for "log in", also "log-in", "log you in" and "log into"."""
    yield old, new
    (verb, _, particle), (new_verb, _, new_particle) = old.partition(" "), new.partition(" ")
    if particle and key_of(old) != key_of(new.replace("-", " ")):
        yield old.replace(" ", "-"), new.replace(" ", "-") if new.islower() else new
    if particle.lower() in PARTICLES and new_particle in ("", *PARTICLES):
        for word in OBJECTS:
            yield f"{verb} {word} {particle}", f"{new_verb} {word} {new_particle}".strip()
        if particle == new_particle and particle in ("in", "on"):
            yield f"{old}to", f"{new}to"


def _read(entry: _Entry, text: str, start: int, end: int) -> Found | None:
    before, own, after, term = text[:start], text[start:end], text[end:], entry.term
    if _CLITIC_BEFORE.search(before[-2:]) or _CLITIC_AFTER.match(after):
        return None
    use = entry.uses[form_at(entry.uses, before, after)]
    named = term.avoid if entry.is_avoided else _uncapitalised(term)
    # "IT" is not "it", nor "Slack" "slack".
    needs_capitals = named.isupper() or not (entry.is_avoided or named.islower())
    if needs_capitals and is_ordinary(named.lower()) and not own.startswith(named):
        return None
    if _is_noun_and_preposition(before, own, after):
        return None
    if not entry.is_avoided and use.islower() and term.avoid:
        return Found(start, end, own, own, term)
    is_spelling = not term.avoid or (term.key == term.use.casefold() and term.avoid != term.use)
    return Found(start, end, own, use if is_spelling else _cased(use, own, before, term), term)


def _is_noun_and_preposition(before: str, own: str, after: str) -> bool:
    """Whether a match only looks like a phrasal verb, as in "the error log in your folder"."""
    (first, *rest), words = own.lower().split(), folded_tokens(before[-60:])[-2:]
    if rest not in (["in"], ["on"]) or first.endswith(("ed", "ing")) or not words:
        return False
    is_modifier = words[-1].isalpha() and words[-1] not in FUNCTION_WORDS and words[-1][-1] != "s"
    follows_determiner = words[-1] in DETERMINERS or (words[0] in DETERMINERS and is_modifier)
    return follows_determiner and not DETERMINERS.isdisjoint(folded_tokens(after[:20])[:1])


def _cased(use: str, own: str, before: str, term: Term) -> str:
    """A term in lower case takes the capitals of its place. Any other is spelt exactly."""
    use = use.replace("'", "’") if "’" in before + own else use
    opens = not any(map(str.isalnum, before)) or before.rstrip().endswith((".", "!", "?"))
    if not use.split(" ")[0].islower() or not own[0].isupper():
        return use
    if own.isupper() and len(own) > 1 and not term.avoid.isupper():
        return use.upper()
    if own.istitle() and " " in own and term.avoid[1:].islower():
        return " ".join(word[0].upper() + word[1:] for word in use.split())
    is_own_capital = term.avoid[0].isupper() and not opens
    return use if is_own_capital else use[0].upper() + use[1:]
