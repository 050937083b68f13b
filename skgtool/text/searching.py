"""What someone types into a search box, and where it stands in a sentence."""

import re
import unicodedata

from skgtool.text.tokens import fold, split_clitic, whole_words

# What is left of can't, won't, shan't and ain't when the tagger's n't is taken off.
_STEMS = ("ca", "wo", "sha", "ai")
_CLITICS = ("n't", "'s", "'re", "'ve", "'ll", "'d", "'m")


def searchable(text: str) -> str:
    """The text without regard to case, to how it was composed, or to the kind of apostrophe."""
    return re.sub("[ʼ`´]", "'", unicodedata.normalize("NFC", fold(text)))


def search_key(query: str) -> str:
    """The query as the graph spells words and phrases. Punctuation counts only if it is alone."""
    text = searchable(query).strip()
    words = " ".join(token.text for token in whole_words(text))
    return text if text in _CLITICS or not words else words


def is_fragment(word: str) -> bool:
    """Whether a node may be half of a contraction, which nobody would write alone."""
    return word in _STEMS or word in _CLITICS


def spans_of(phrase: str, text: str) -> list[tuple[int, int]]:
    """Where a folded phrase stands. One word is also found as half of a contraction."""
    wanted, tokens = phrase.split(), whole_words(text)
    words = [token.word for token in tokens]
    spans: list[tuple[int, int]] = []
    for at, token in enumerate(tokens if wanted else ()):
        is_here = words[at : at + len(wanted)] == wanted or phrase in split_clitic(token.word)
        if is_here and not (spans and token.start < spans[-1][1]):
            spans.append((token.start, tokens[at + len(wanted) - 1].end))
    return spans


def spellings(word: str, text: str) -> list[str]:
    """The folded words of the text that are this word, or have it as a half."""
    return [token.word for token in whole_words(text) if word in split_clitic(token.word)]


def as_written(word: str, text: str) -> str:
    """A node of this text, with a fragment given back as its whole word."""
    return next(iter(spellings(word, text)), word) if is_fragment(word) else word
