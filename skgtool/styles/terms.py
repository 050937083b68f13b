"""A glossary's rows, and how those of several glossaries add up."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from skgtool.errors import SkgError

_LONGEST = 200  # characters
_WORDS = r"""["“'‘]?((?:(?!\bnot\b)[^,;"“”]){1,60}?)["”'’]?"""
_INSTEAD = rf"{_WORDS},? (?:not|instead of|rather than) {_WORDS}(?:,? and |[,;] ?|\.(?: |$)|$)"
_SAY = re.compile(r"""(?:^|[,;.:] ?|\band |\balways )(?:say |(?:use|write) (?=["“'‘]))""", re.I)


@dataclass(frozen=True)
class Term:
    """With no `use`, the term is banned. With no `avoid`, it is only kept and spelt exactly."""

    avoid: str = ""
    use: str = ""

    def __post_init__(self) -> None:
        for name in ("avoid", "use"):
            object.__setattr__(self, name, " ".join(getattr(self, name).split()))
        if not (self.avoid or self.use):
            raise SkgError("A term needs words to avoid, words to use, or both.")
        if max(len(self.avoid), len(self.use)) > _LONGEST:
            raise SkgError(f"A term may have {_LONGEST} characters at most.")

    @property
    def key(self) -> str:
        """The phrase that the term governs, case-folded."""
        return (self.avoid or self.use).casefold()


def merged(terms: Iterable[Term]) -> list[Term]:
    """Merge terms: a later one overrules an earlier, and a chain of replacements is followed."""
    ruling: dict[str, Term] = {}
    for term in terms:
        ruling.pop(term.key, None)
        undone = ruling.get(term.use.casefold())
        if undone and undone.use.casefold() == term.key:
            del ruling[undone.key]
        ruling[term.key] = term
    return [_followed(term, ruling) for term in ruling.values()]


def _followed(term: Term, ruling: dict[str, Term]) -> Term:
    seen = {term.key}
    while (then := ruling.get(term.use.casefold())) and then.key not in seen:
        seen.add(then.key)
        term = replace(term, use=then.use)
    return term


def terms_described(description: str) -> list[Term]:
    """The terms in a description such as "say sign in not log in, allowlist not whitelist"."""
    terms, instead, text = [], re.compile(_INSTEAD, re.I), " ".join(description.split())
    at = 0
    while opening := _SAY.search(text, max(0, at - 2)):
        at = opening.end()
        while found := instead.match(text, at):
            terms.append(Term(found[2], re.sub("(?i)^say ", "", found[1]).strip("'‘")))
            at = found.end()
            if found[0].rstrip().endswith("."):
                break
        at = max(at, opening.end() + 2)
    return terms
