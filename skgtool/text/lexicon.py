"""WordNet, behind a lock: its reader is not thread-safe."""

import threading
import warnings
from functools import cache, lru_cache
from typing import Any

from skgtool.monitor import Monitor
from skgtool.text import nltk_data

_WORDNET_POS = {"noun": "n", "verb": "v", "adjective": "a", "adverb": "r"}
_lock = threading.Lock()


@cache
def _wordnet() -> Any:
    import nltk
    from nltk.corpus.reader import WordNetCorpusReader

    class EnglishOnly(WordNetCorpusReader):
        def map_wn(self, version: str = "wordnet") -> None:
            """Only other languages need this map, which takes seconds to make."""

    nltk_data.ensure(Monitor())
    try:
        root = nltk.data.find("corpora/wordnet")
    except LookupError:
        root = nltk.data.find("corpora/wordnet.zip/wordnet/")
    with warnings.catch_warnings(action="ignore"):
        return EnglishOnly(root, None)


def relatives(word: str, pos: str) -> dict[str, set[str]]:
    """The four relations, over all senses of the word in this part of speech."""
    with _lock:
        senses = _wordnet().synsets(word, _WORDNET_POS[pos])
        lemmas = [lemma for sense in senses for lemma in sense.lemmas()]
        found = {
            "synonym": lemmas,
            "antonym": [other for lemma in lemmas for other in lemma.antonyms()],
            "hyponym": [x for sense in senses for kind in sense.hyponyms() for x in kind.lemmas()],
            "hypernym": [x for sense in senses for kin in sense.hypernyms() for x in kin.lemmas()],
        }
    return {kind: {x.name().lower() for x in each} - {word} for kind, each in found.items()}


@lru_cache(maxsize=10_000)
def is_word(word: str) -> bool:
    with _lock:
        return _wordnet().morphy(word) is not None


def example_sentences() -> list[str]:
    """The examples of use that come with the senses."""
    with _lock:
        return [text for sense in _wordnet().all_synsets() for text in sense.examples()]
