"""Rewrites a document with a function in a strategy's place."""

from hypothesis import strategies as st

from skgtool import SentenceRewrite, split_document
from skgtool.jobs.edits import edits_of

MARKS = r""". , - 1. # * ** _ ` | \ $ % & < > <b> { } {{ [ ] :: .. --> " ~"""
WORDS = ["new", "Two words", "kept", "", *MARKS.split(), "é", "\n\n"]
# Made once, since Hypothesis validates each new strategy.
LENGTHS = st.sampled_from([0, 1, 2, 99])
NEW_WORDS = st.lists(st.sampled_from(WORDS), max_size=2) | st.none()


def edits(document, reply):
    """An empty reply leaves the sentence out."""
    results = [SentenceRewrite(s.text, reply(s.text), origin="model") for s in document.sentences]
    return edits_of(document, results, "formal")[1]


def rewritten(text, format, reply):
    document = split_document(text, format)
    return document.apply(edits(document, reply))


def garbled(data):
    """A reply that adds, replaces, removes and reorders words, or drops the sentence."""

    def reply(text):
        words = text.split()
        for _ in range(data.draw(st.integers(0, 2))):
            at = data.draw(st.integers(0, len(words)))
            stop = at + data.draw(LENGTHS)
            new = data.draw(NEW_WORDS)
            words[at:stop] = words[at:stop][::-1] if new is None else new
        return " ".join(words)

    return reply
