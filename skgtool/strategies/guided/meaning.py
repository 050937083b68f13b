"""How far a candidate has drifted from its source, in words of content."""

from collections.abc import Mapping

import numpy as np

from skgtool.monitor import Monitor
from skgtool.strategies.embedding import embed
from skgtool.text.names import FUNCTION_WORDS, word_set
from skgtool.text.tokens import bare_words

_CONTRACTIONS = word_set("""
    im ive id ill youre youve youd youll hes shes its weve wed theyre theyve theyd theyll thats
    theres heres whats whos lets dont doesnt didnt cant wont isnt arent wasnt werent hasnt havent
    couldnt wouldnt shouldnt aint will may get got just very really
""")
_PERSONS = (
    word_set("i me my mine myself im ive ill id imma lemme gimme idk imo methinks"),
    word_set("we us our ours ourselves weve lets"),
    word_set("you your yours yourself youre youve youll youd u ur ya yall thou thee thy thine ye"),
    word_set("he him his himself hes"),
    word_set("she her hers herself shes"),
)
_UNRELATED, _SAME = 0.3, 0.75  # similarities of word vectors
_PURE_STYLE = 1.6  # the lean at which a word is all style and no content


def drift(
    source: str,
    candidate: str,
    source_leans: Mapping[str, float],
    candidate_leans: Mapping[str, float],
    monitor: Monitor,
) -> float:
    """About the number of words of content that were dropped or added."""
    old, new = bare_words(source), bare_words(candidate)
    gone, come = _content(old, new), _content(new, old)
    dropped = _unmatched(gone, new, {w: -source_leans.get(w, 0) for w in gone}, monitor)
    added = _unmatched(come, old, candidate_leans, monitor)
    # A word that stands in for a dropped one is a paraphrase, and costs less than both.
    exchanged = min(dropped, len(come)) + min(added, len(gone))
    return dropped + added - 0.5 * exchanged + _persons_changed(set(old), set(new))


def _content(words: list[str], others: list[str]) -> list[str]:
    return sorted(set(words) - set(others) - FUNCTION_WORDS - _CONTRACTIONS)


def _unmatched(
    words: list[str], others: list[str], leans: Mapping[str, float], monitor: Monitor
) -> float:
    if not (words and others):
        return float(len(words))
    nearest = (embed(words, monitor) @ embed(others, monitor).T).max(axis=1)
    strangeness = np.clip((_SAME - nearest) / (_SAME - _UNRELATED), 0, 1)
    content = np.clip([1 - leans.get(word, 0) / _PURE_STYLE for word in words], 0.1, 1)
    return float(strangeness @ content)


def _persons_changed(old: set[str], new: set[str]) -> float:
    """One person for another is a new meaning. One more or fewer is often only manner."""
    lost = any(person & old and not person & new for person in _PERSONS)
    gained = any(person & new and not person & old for person in _PERSONS)
    return 1.0 if lost and gained else 0.3 * lost
