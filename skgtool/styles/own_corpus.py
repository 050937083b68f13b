"""The corpus of the graph that is built for a style."""

from skgtool.corpus.examples import Corpus, Example
from skgtool.styles.record import ORDINARY, Style


def corpus_of(style: Style) -> Corpus:
    examples = [Example(*pair) for pair in style.pairs]
    examples += [Example(None, sample) for sample in style.samples]
    return Corpus((ORDINARY, style.name), examples)
