"""How far a candidate has drifted from its source, in words of content."""

import re
from collections.abc import Sequence, Set
from difflib import SequenceMatcher
from itertools import pairwise

import numpy as np

from skgtool.monitor import Monitor
from skgtool.strategies.embedding import embed
from skgtool.strategies.guided.style_sense import StyleSense
from skgtool.strategies.guided.turnover import Fate, Turnover, words_gone
from skgtool.text.lexicon import is_word
from skgtool.text.names import FUNCTION_WORDS, word_set
from skgtool.text.persons import PERSONS
from skgtool.text.tokens import bare_words

_CONTRACTIONS = word_set("""
    im ive id ill youre youve youd youll hes shes its weve wed theyre theyve theyd theyll thats
    theres heres whats whos lets dont doesnt didnt cant wont isnt arent wasnt werent hasnt havent
    couldnt wouldnt shouldnt aint will may get got just very really
""")
_OWNERS = (word_set("my mine"), word_set("our ours"), word_set("your yours ur thy thine"))
_ADDRESSED = re.compile(r"\w+[ ,-]+(?:please|can you|could you)\b", re.IGNORECASE)
_UNRELATED, _SAME = 0.3, 0.75  # similarities of word vectors
_PURE_STYLE = 0.75  # the chance of going at which a word is all style and no content


def drift(source: str, candidate: str, sense: StyleSense | None, monitor: Monitor) -> float:
    """About the number of words of content that were dropped or added."""
    old, new = bare_words(source), bare_words(candidate)
    return (
        _content_lost(old, new, sense.leaving if sense else None, monitor)
        + _content_lost(new, old, sense.arriving if sense else None, monitor)
        + max(
            *(_persons_changed(set(old), set(new), each) for each in (PERSONS, _OWNERS)),
            3.0 * (_swaps_a_person(old, new) or _takes_the_task_over(old, new)),
        )
        + 2.0 * _drops_the_opening_name(source, new, sense)
    )


def _content_lost(
    words: list[str], others: list[str], turnover: Turnover | None, monitor: Monitor
) -> float:
    gone = words_gone(words, others)
    content = sorted(gone.keys() - FUNCTION_WORDS - _CONTRACTIONS)
    if not (content and others):
        return float(len(content))
    fates = turnover.fates(content) if turnover else dict.fromkeys(content, Fate())
    nearest = (embed(content, monitor) @ embed(others, monitor).T).max(axis=1)
    strangeness = np.clip((_SAME - nearest) / (_SAME - _UNRELATED), 0, 1)
    return float(strangeness @ [_cost(gone[word], fates[word]) for word in content])


def _cost(cut: float, fate: Fate) -> float:
    """A word with a stand-in is a paraphrase: it pays half, and its stand-in the other half."""
    if_cut, if_changed = (max(0.1, 1 - each / _PURE_STYLE) for each in (fate.cut, fate.changed))
    return cut * if_cut + (1 - cut) * if_changed / 2


def _persons_changed(old: set[str], new: set[str], persons: Sequence[Set[str]]) -> float:
    """One person for another is a new meaning. One more or fewer is often only manner."""
    lost = any(person & old and not person & new for person in persons)
    gained = any(person & new and not person & old for person in persons)
    return 1.0 if lost and gained else 0.3 * lost


def _swaps_a_person(old: list[str], new: list[str]) -> bool:
    """Whether one stands in the very place of another, as `I paid` for `you paid`."""
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    places = [(old[a:b], new[c:d]) for _, a, b, c, d in blocks if max(b - a, d - c) <= 2]
    for word in set(old).intersection(new) - FUNCTION_WORDS:
        was, now = ([a for a, b in pairwise(words) if b == word] for words in (old, new))
        places.append((was, now))
    return any(_persons_changed(set(was), set(now), PERSONS) == 1 for was, now in places)


def _takes_the_task_over(old: list[str], new: list[str]) -> bool:
    """`Please do not reply` is not `I'm afraid I cannot reply`: its subject is the reader."""
    me, _, you, *_ = PERSONS
    speaks = any(a == "afraid" and b in me for a, b in pairwise(new))
    return speaks and you.isdisjoint(new) and (me.isdisjoint(old) or not you.isdisjoint(old))


def _drops_the_opening_name(source: str, new: list[str], sense: StyleSense | None) -> bool:
    """The guards cannot tell a name by its capital when it opens the sentence."""
    first = "".join(bare_words(source)[:1])
    if not sense or first in {*new, *FUNCTION_WORDS} or sense.leaving.has_seen(first):
        return False
    if _ADDRESSED.match(source):
        return True
    return source[:1].isupper() and first not in _CONTRACTIONS and not is_word(first)
