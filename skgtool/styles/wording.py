"""The rules of a style that need no model, applied before a draft and after it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from skgtool.styles.corrections import Corrections
from skgtool.styles.glossary import Found, Glossary, is_name, replaced
from skgtool.styles.record import Pair
from skgtool.styles.spelling import misspelt, respelt, spelt_like, variety_of
from skgtool.styles.terms import Term


@dataclass(frozen=True)
class Required:
    """A term that a rewrite must keep, in any inflection."""

    term: Term
    glossary: Glossary

    @property
    def is_name(self) -> bool:
        return is_name(self.term)

    def spellings_in(self, text: str) -> list[str]:
        return [each.text for each in self.glossary.find(text) if each.term == self.term]


@dataclass(frozen=True)
class Prepared:
    """A source with the style's terms already in it, so that no guard takes them for new facts."""

    text: str
    required: tuple[Required, ...] = ()
    swaps: tuple[Term, ...] = ()  # the swaps that it took from corrections
    is_corrected: bool = False


class Wording:
    def __init__(
        self,
        terms: Sequence[Term],
        spelling: str,
        protect: Sequence[str],
        shown: Sequence[Term],
        corrections: Sequence[Pair],
    ) -> None:
        """Terms that were only `shown` in pairs are followed, but to break one is no fault."""
        self.corrections = Corrections(corrections)
        self._glossary = Glossary([*shown, *terms])
        self._declared = Glossary(terms) if shown else self._glossary
        self._spelling = spelling
        self._protect = protect

    def prepared(self, source: str, markup: Sequence[str] = ()) -> Prepared:
        kept = (*self._protect, *markup)
        text, swaps = self.corrections.applied(source, kept)
        places = self._glossary.find(text, kept)
        # A common word that was there already, such as "use", is the writer's to change.
        due = (p.term for p in places if p.use and not (p.is_right and _is_common(p.term)))
        required = tuple(Required(term, self._glossary) for term in dict.fromkeys(due))
        required += tuple(Required(term, self.corrections.swaps) for term in swaps)
        return Prepared(replaced(text, places), required, tuple(swaps), text != source)

    def with_terms(self, text: str) -> str:
        return self._glossary.applied(text, self._protect)

    def finished(
        self, output: str, source: str, paragraph: Sequence[str], markup: Sequence[str] = ()
    ) -> str:
        """Apply the glossary, and the style's spelling or else that of the writer's paragraph."""
        kept = (*self._protect, *markup)
        output = self._glossary.applied(output, kept)
        if not self._spelling and output == source:
            return output
        kept += self._exact_terms(output)
        if self._spelling:
            return respelt(output, self._spelling, kept)
        return spelt_like(output, source, variety_of(paragraph), kept)

    def faults(self, text: str, markup: Sequence[str] = ()) -> list[Found]:
        """Each avoided, banned or misspelt term, in order."""
        kept = (*self._protect, *markup)
        found = [each for each in self._declared.find(text, kept) if not each.is_right]
        if self._spelling:
            kept += (*self._exact_terms(text), *(each.text for each in found))
            for start, end, word in misspelt(text, self._spelling, kept):
                old = text[start:end]
                found.append(Found(start, end, old, word, Term(old, word)))
        return sorted(found, key=lambda each: each.start)

    def _exact_terms(self, text: str) -> tuple[str, ...]:
        """The glossary's terms in the text, which respelling must leave alone."""
        return tuple(each.text for each in self._glossary.find(text) if each.is_right)


def lost_term(required: Iterable[Required], source: str, candidate: str) -> str | None:
    """A fault to follow "it", if the candidate no longer has one of the source's terms."""
    for term in required:
        if (own := term.spellings_in(source)) and not term.spellings_in(candidate):
            return f"lost {own[0]}"
    return None


def _is_common(term: Term) -> bool:
    return bool(term.avoid) and not is_name(term)
