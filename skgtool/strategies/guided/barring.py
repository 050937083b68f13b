"""The words that the language model is steered away from."""

from collections.abc import Iterable

from skgtool.strategies.guided.draft import Draft
from skgtool.strategies.guided.style_sense import StyleSense
from skgtool.text.lexicon import names_for_fools, words_like
from skgtool.text.names import FUNCTION_WORDS
from skgtool.text.protected import offsets_in, protected_spans
from skgtool.text.tokens import bare_words, tokenize

_MARKERS = 4
_SUSPECT = 0.4  # the chance of being changed from which a word may be the unknown insult


def barred_words(draft: Draft, sense: StyleSense, terms: Iterable[str]) -> tuple[str, ...]:
    """The source's markers and any insult proposed so far, as spelt. None is a fact."""
    unwanted = set(list(draft.source.markers)[:_MARKERS])
    if sense.strict and draft.asked and not unwanted:
        unwanted = _likeliest_insult(draft.text, sense)
    spellings: list[str] = []
    for candidate in draft.candidates.values():
        unwanted.update(candidate.insults)
        kept = offsets_in(protected_spans(candidate.text, terms))
        spellings += [
            token.text
            for token in tokenize(candidate.text)
            if token.word.replace("'", "") in unwanted and token.start not in kept
        ]
    if sense.strict:
        spellings += _other_insults(draft, sense)
    return tuple(dict.fromkeys(spellings))


def _likeliest_insult(text: str, sense: StyleSense) -> set[str]:
    fates = sense.leaving.fates(sorted(set(bare_words(text)) - FUNCTION_WORDS))
    suspects = [word for word, fate in fates.items() if fate.changed > _SUSPECT]
    return set(sorted(suspects, key=lambda word: -fates[word].changed)[:1])


def _other_insults(draft: Draft, sense: StyleSense) -> list[str]:
    """Kept from `stupid`, a model reaches for `thick`."""
    alike = (word for marker in draft.source.markers for word in words_like(marker))
    insults = {*sense.leaving.nearly_always_changed, *names_for_fools(), *alike}
    return sorted(insults - set(bare_words(draft.text)) - FUNCTION_WORDS)
