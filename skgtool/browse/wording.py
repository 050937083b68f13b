"""Small pieces of text that pages and pictures share."""

import re

from markupsafe import Markup

from skgtool.text.searching import spans_of


def edge_name(kind: str, styles: tuple[str, str]) -> str:
    return f"PMI in {styles[int(kind[-1]) - 1]}" if kind.startswith("pmi") else kind


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"


def with_code(message: str) -> Markup:
    """A message whose `commands` are set as code."""
    parts = enumerate(re.split("`([^`]*)`", message))
    return Markup().join(Markup("<code>{}</code>").format(p) if at % 2 else p for at, p in parts)


def with_word_marked(sentence: str, word: str) -> Markup:
    """The sentence as HTML, with each occurrence of a word or phrase in <mark>."""
    marked, done = Markup(), 0
    for start, end in spans_of(word, sentence):
        marked += Markup("{}<mark>{}</mark>").format(sentence[done:start], sentence[start:end])
        done = end
    return marked + sentence[done:]
