"""Finds the part of a paragraph's rewrite that stands for each of its sentences."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from skgtool.text.names import FUNCTION_WORDS
from skgtool.text.sentences import sentence_ranges
from skgtool.text.tokens import bare_words

# What each choice costs, in shared words.
_CUT_AT_A_COMMA, _CUT_ANYWHERE, _SKIP, _SPLIT = 1.0, 2.5, 0.4, 0.3
_STEM = 4  # letters
_SHORT = 4  # words


@dataclass(frozen=True)
class Aligned:
    """Source sentences, and the whole sentences that stand for them."""

    sources: range
    text: str


def parts_of(sources: Sequence[str], rewrite: str) -> list[str]:
    """One part for each source, in order. A sentence that was left out gets an empty one."""
    words = list(re.finditer(r"\S+", rewrite))
    parts = [""] * len(sources)
    owners = _owners(sources, rewrite, words)
    for owner, run in groupby(zip(owners, words, strict=True), lambda pair: pair[0]):
        owned = [word for _, word in run]
        parts[owner] = rewrite[owned[0].start() : owned[-1].end()]
    return parts


def aligned(sources: Sequence[str], rewrite: str) -> list[Aligned]:
    """Like `parts_of`, but sources that were merged into one sentence stay together."""
    ends = {end for _, end in sentence_ranges(rewrite)}
    groups: list[Aligned] = []
    first = start = end = 0
    for at, part in enumerate(parts_of(sources, rewrite)):
        end = rewrite.index(part, end) + len(part)
        if end == start or end in ends or at == len(sources) - 1:
            groups.append(Aligned(range(first, at + 1), rewrite[start:end].strip()))
            first, start = at + 1, end
    return _with_absorbed(groups, sources)


def _with_absorbed(groups: Sequence[Aligned], sources: Sequence[str]) -> list[Aligned]:
    """Merge a short dropped sentence into a neighbour that gained new words on that side."""

    def is_gone(group: Aligned) -> bool:
        return not group.text and len(bare_words(sources[group.sources[0]])) <= _SHORT

    def is_new(words: Sequence[str], group: Aligned) -> bool:
        known = {word[:_STEM] for at in group.sources for word in bare_words(sources[at])}
        return bool(words) and not any(word[:_STEM] in known for word in words)

    joined = list(groups[:1])
    for group in groups[1:]:
        last = joined[-1]
        opens_anew = is_gone(last) and is_new(bare_words(group.text)[:2], group)
        if opens_anew or (is_gone(group) and is_new(bare_words(last.text)[-2:], last)):
            sentences = range(last.sources.start, group.sources.stop)
            joined[-1] = Aligned(sentences, last.text + group.text)
        else:
            joined.append(group)
    return joined


def _owners(sources: Sequence[str], rewrite: str, words: Sequence[re.Match[str]]) -> list[int]:
    """Viterbi: each word's source sentence, so that the most words are shared."""
    stems = [{word[:_STEM] for word in bare_words(source)} for source in sources]
    starts = {start for start, _ in sentence_ranges(rewrite)}
    best: list[tuple[float, list[int]]] = [(-_SKIP * at, []) for at in range(len(sources))]
    for number, word in enumerate(words):
        opens = word.start() in starts
        after_a_comma = number and words[number - 1][0][-1] in ",;:—"
        cut = 0 if opens else _CUT_AT_A_COMMA if after_a_comma else _CUT_ANYWHERE
        stay = _SPLIT if opens and number else 0
        before, best = best, []
        for at, known in enumerate(stems):
            ways = [(before[at][0] - stay, before[at][1])]
            for last, (score, path) in enumerate(before[: at if number else 0]):
                ways.append((score - cut - _SKIP * (at - last - 1), path))
            score, path = max(ways, key=lambda way: way[0])
            shared = [each for each in bare_words(word[0]) if each[:_STEM] in known]
            score += sum(0.4 if each in FUNCTION_WORDS else 1 for each in shared)
            best.append((score, [*path, at]))
    return max(enumerate(best), key=lambda end: end[1][0] + _SKIP * end[0])[1][1]
