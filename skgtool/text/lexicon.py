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


@lru_cache(maxsize=10_000)
def is_modifier(word: str) -> bool:
    """Whether at least a third of the word's senses are adjectives or adverbs."""
    with _lock:
        kinds = [sense.pos() for sense in _wordnet().synsets(word)]
    return 3 * sum(kind in "asr" for kind in kinds) >= max(len(kinds), 1)


@lru_cache(maxsize=1000)
def words_like(word: str) -> frozenset[str]:
    """Single words that share one of its commonest senses, or are a shade of one."""
    with _lock:
        senses = [each for pos in "an" for each in _wordnet().synsets(word, pos)[:2]]
        return _single_words([*senses, *(near for s in senses for near in s.similar_tos())])


@cache
def names_for_fools() -> frozenset[str]:
    with _lock:
        fool = _wordnet().synset("simpleton.n.01")
        return _single_words([fool, *fool.closure(lambda sense: sense.hyponyms())])


def _single_words(senses: list[Any]) -> frozenset[str]:
    return frozenset(n.lower() for sense in senses for n in sense.lemma_names() if n.isalpha())


def offensive_words() -> set[str]:
    """The single words that WordNet marks as a slur or an obscenity in every sense."""
    with _lock:
        wordnet = _wordnet()
        domains = map(wordnet.synset, ("ethnic_slur.n.01", "obscenity.n.02", "disparagement.n.01"))
        senses = {sense for domain in domains for sense in domain.in_usage_domains()}
        words = {name.lower() for sense in senses for name in sense.lemma_names()}
        return {word for word in words if word.isalpha() and senses >= set(wordnet.synsets(word))}
