"""Finds the part of a paragraph's rewrite that stands for each of its sentences."""

import re
from collections.abc import Iterable, Sequence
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
    return _joined_where_unsure(groups, sources)


def _joined_where_unsure(groups: Sequence[Aligned], sources: Sequence[str]) -> list[Aligned]:
    """A wrong cut makes one part seem to lose words, and its second draft then doubles them."""
    joined = list(groups[:1])
    for group in groups[1:]:
        last = joined[-1]
        sides = [(" ".join(sources[at] for at in e.sources), e.text) for e in (last, group)]
        if _took_over(*sides[0], *sides[1], edge=-1) or _took_over(*sides[1], *sides[0], edge=0):
            sentences = range(last.sources.start, group.sources.stop)
            joined[-1] = Aligned(sentences, f"{last.text} {group.text}".strip())
        else:
            joined.append(group)
    return joined


def _took_over(source: str, text: str, other_source: str, other_text: str, edge: int) -> bool:
    """Whether the text holds some of what its neighbour, beyond that edge, was to say."""
    words, known = bare_words(text), _stems(bare_words(source))
    lost = _stems(set(bare_words(other_source)) - FUNCTION_WORDS) - _stems(bare_words(other_text))
    if lost & (_stems(words) - known):
        return True
    if lost and len(sentences := list(sentence_ranges(text))) > 1:
        start, end = sentences[edge]
        if not _stems(set(bare_words(text[start:end])) - FUNCTION_WORDS) & known:
            return True
    is_gone = not other_text and len(bare_words(other_source)) <= _SHORT
    outer = words[-2:] if edge else words[:2]
    return is_gone and bool(outer) and not _stems(outer) & known


def _stems(words: Iterable[str]) -> set[str]:
    return {word[:_STEM] for word in words}


def _owners(sources: Sequence[str], rewrite: str, words: Sequence[re.Match[str]]) -> list[int]:
    """Viterbi: each word's source sentence, so that the most words are shared."""
    stems = [_stems(bare_words(source)) for source in sources]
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
