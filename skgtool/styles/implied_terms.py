"""The names that a style's pairs bring in, as terms. A graph knows words in lower case only."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from skgtool.styles.changes import changes_in, text_of
from skgtool.styles.forms import DETERMINERS
from skgtool.styles.record import Pair
from skgtool.styles.terms import Term
from skgtool.text.names import FUNCTION_WORDS, name_ranges
from skgtool.text.searching import spans_of

_PAIRS_NEEDED = 3
_LONGEST = 3  # words that a name replaces


def terms_shown(pairs: Sequence[Pair]) -> list[Term]:
    """Each name that several rewrites bring in, and each phrase that always gives way to it."""
    names = Counter(name for old, new in pairs for name in _names(new) if name not in old)
    terms = []
    for name in (name for name, count in names.items() if count >= _PAIRS_NEEDED):
        spellings = {new[a:b] for _, new in pairs for a, b in spans_of(name.lower(), new)}
        if spellings == {name}:
            terms += [Term("", name), *(Term(old, name) for old in _replaced_by(name, pairs))]
    return terms


def _names(text: str) -> list[str]:
    runs: list[list[int]] = []
    for start, end in name_ranges(text):
        if runs and text[runs[-1][1] : start] == " ":
            runs[-1][1] = end
        else:
            runs.append([start, end])
    # The second word of a sentence may be the end of a name that starts it.
    whole = (
        text[a:b] for a, b in runs if not re.fullmatch(r"\W*\w+ ", text[:a]) or " " in text[a:b]
    )
    return list(dict.fromkeys(whole))


def _replaced_by(name: str, pairs: Sequence[Pair]) -> Iterator[str]:
    seen = Counter(phrase for pair in pairs for phrase in _in_place_of(name, *pair))
    for phrase, count in seen.items():
        is_kept = any(spans_of(phrase, new.replace(name, "")) for _, new in pairs)
        is_always = all(name in new for old, new in pairs if spans_of(phrase, old))
        if count >= _PAIRS_NEEDED and is_always and not is_kept:
            yield phrase


def _in_place_of(name: str, source: str, rewrite: str) -> Iterator[str]:
    for change in changes_in(source, rewrite):
        old, new = [token.word for token in change.old], text_of(change.new, rewrite)
        last = max((at for at, word in enumerate(old) if word in DETERMINERS), default=None)
        noun = old if last is None else old[last + 1 :]
        fits = new == name or (last is not None and new.endswith(f" {name}"))
        if fits and 0 < len(noun) <= _LONGEST and FUNCTION_WORDS.isdisjoint(noun):
            yield " ".join(noun)
            if last is not None and DETERMINERS.isdisjoint(new.removesuffix(name).split()[-1:]):
                yield " ".join(old[last:])  # the name takes no article
