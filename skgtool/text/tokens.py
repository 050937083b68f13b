"""Tokens that remember where they stand, so that edits keep every other character."""

import re
from dataclasses import dataclass

_WORD = r"[^\W_]+(?:[-'’*][^\W_]+)*"
_TOKEN = re.compile(rf"\d+(?:[.,:]\d+)+|{_WORD}|\.{{2,}}|\S")
_CLITIC = re.compile(r"(?<=\w)(?:n't|'(?:s|re|ve|ll|d|m))$")
# Tokenised corpora write "do n't" and "it 's".
_LOOSE_CLITIC = re.compile(r"(?<=\w) (n['’]t|['’] ?(?:s|re|ve|ll|d|m|t))\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    start: int
    end: int

    @property
    def word(self) -> str:
        return fold(self.text)


def fold(text: str) -> str:
    """The form under which a word is counted: lower case, straight apostrophes."""
    return text.lower().replace("’", "'").replace("‘", "'")


def tokenize(text: str) -> list[Token]:
    """Words, numbers and marks. A contraction is one token."""
    return [Token(found[0], found.start(), found.end()) for found in _TOKEN.finditer(text)]


def join_clitics(text: str) -> str:
    return _LOOSE_CLITIC.sub(lambda found: found[1].replace(" ", ""), text)


def folded_tokens(text: str) -> list[str]:
    """The same tokens for a sentence whether or not its corpus was tokenised."""
    return _TOKEN.findall(fold(join_clitics(text)))


def whole_words(text: str) -> list[Token]:
    """Words and numbers. A contraction is one token even where a corpus has split it."""
    loose = {at for found in _LOOSE_CLITIC.finditer(text) for at in range(*found.span())}
    words: list[Token] = []
    for token in tokenize(text):
        if words and token.start in loose:
            words[-1] = Token(words[-1].text + token.text, words[-1].start, token.end)
        elif token.text[0].isalnum():
            words.append(token)
    return words


def bare_words(text: str) -> list[str]:
    """Words with case, spacing, marks and apostrophes hidden: none of them is style."""
    return [token.replace("'", "") for token in folded_tokens(text) if token[0].isalnum()]


def split_clitic(word: str) -> tuple[str, ...]:
    """Split a folded contraction as the Penn Treebank does, which the tagger expects."""
    found = _CLITIC.search(word) if "'" in word else None
    return (word[: found.start()], found[0]) if found else (word,)
