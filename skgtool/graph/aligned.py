"""Substitutions from a paired corpus: what its writers put in a phrase's place."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher

from skgtool.corpus.examples import Example
from skgtool.graph.counterparts import counterparts
from skgtool.graph.parts import MAX_PHRASE, Substitution
from skgtool.monitor import Monitor
from skgtool.text.tokens import folded_tokens, split_clitic

Counts = Mapping[tuple[str, str], int]  # of pairs, by phrase and replacement
_MAX_REPLACEMENT = 5
_MAX_WORDS = 200  # alignment is quadratic, and means little beyond this
_REPLACEMENTS_KEPT = 6
_SMALL_CORPUS = 3000


def mine_aligned(examples: Sequence[Example], monitor: Monitor) -> list[Substitution]:
    pairs = [(_words(e.first), _words(e.second)) for e in examples if e.first and e.second]
    pairs = [(a, b) for a, b in pairs if max(len(a), len(b)) <= _MAX_WORDS]
    swaps: Counter[tuple[str, str]] = Counter()
    for at, (first, second) in enumerate(pairs):
        swaps.update(set(_differences(first, second)))
        monitor.progress("Aligning pairs", at + 1, len(pairs))
    # Never seen alone, or a contraction, a link is half of a longer change: "don't" to "not".
    links = {
        words: count
        for words, count in counterparts(pairs).items()
        if swaps[words] and all(len(split_clitic(word)) == 1 for word in words)
    }
    return [
        *_substitutions(swaps, links, pairs, to_side=1),
        *_substitutions(_turned(swaps), _turned(links), [(b, a) for a, b in pairs], to_side=0),
    ]


def makes_the_change(example: Example, found: Substitution) -> bool:
    """Whether the pair has the replacement in the phrase's very place."""
    first, second = _words(example.first or ""), _words(example.second or "")
    change = (
        (found.phrase, found.replacement) if found.to_side else (found.replacement, found.phrase)
    )
    return max(len(first), len(second)) <= _MAX_WORDS and change in _differences(first, second)


def trades_the_words(example: Example, found: Substitution) -> bool:
    """Whether only its source has the one word and only its rewrite the other."""
    sides = 1 - found.to_side, found.to_side
    source, target = (set(_words(example.side(side) or "")) for side in sides)
    return found.phrase in source - target and found.replacement in target - source


def _words(text: str) -> list[str]:
    return [token for token in folded_tokens(text) if token[0].isalnum()]


def _differences(first: list[str], second: list[str]) -> Iterator[tuple[str, str]]:
    """Each changed stretch: alone, and with the word before or after it as context."""
    for kind, a, b, c, d in SequenceMatcher(None, first, second, autojunk=False).get_opcodes():
        if kind == "equal" or max(b - a, d - c) > _MAX_REPLACEMENT:
            continue
        yield " ".join(first[a:b]), " ".join(second[c:d])
        if a and c:
            yield " ".join(first[a - 1 : b]), " ".join(second[c - 1 : d])
        if b < len(first) and d < len(second):
            yield " ".join(first[a : b + 1]), " ".join(second[c : d + 1])


def _phrases(words: list[str]) -> set[str]:
    sizes = range(1, MAX_PHRASE + 1)
    return {" ".join(words[at : at + n]) for n in sizes for at in range(len(words) - n + 1)}


def _turned(counts: Counts) -> Counts:
    return {(b, a): count for (a, b), count in counts.items()}


def _substitutions(
    swaps: Counts, links: Counts, pairs: Sequence[tuple[list[str], list[str]]], to_side: int
) -> Iterator[Substitution]:
    """Substitutions from the counts. Competitive links add to support, but not to confidence."""
    options: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for (phrase, replacement), alone in swaps.items():
        # One sighting counts in a small corpus, and only for a short phrase.
        rare_is_enough = len(pairs) < _SMALL_CORPUS and phrase.count(" ") < 2
        if phrase and (alone > 1 or rare_is_enough or (phrase, replacement) in links):
            options[phrase].append((alone, replacement))
    seen: Counter[str] = Counter()
    gone: Counter[str] = Counter()
    for source, target in pairs:
        present = _phrases(source) & options.keys()
        seen.update(present)
        gone.update(present - _phrases(target))
    for phrase in sorted(seen):
        ranked = sorted(options[phrase], key=lambda option: (-option[0], option[1]))
        need = gone[phrase] / (seen[phrase] + 1)
        for place, (alone, replacement) in enumerate(ranked):
            confidence, linked = alone / (seen[phrase] + 1), links.get((phrase, replacement), 0)
            if need >= 0.15 and (linked or (place < _REPLACEMENTS_KEPT and confidence >= 0.01)):
                support = max(alone, linked)
                yield Substitution(
                    to_side, phrase, replacement, "aligned", support, confidence, need
                )
