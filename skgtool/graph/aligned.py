"""Substitutions from a paired corpus: what its writers put in a phrase's place."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from skgtool.corpus.examples import Example
from skgtool.graph.parts import MAX_PHRASE, Substitution
from skgtool.monitor import Monitor
from skgtool.text.tokens import folded_tokens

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
    backwards = Counter({(b, a): n for (a, b), n in swaps.items()})
    return [
        *_substitutions(swaps, pairs, to_side=1),
        *_substitutions(backwards, [(b, a) for a, b in pairs], to_side=0),
    ]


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


def _substitutions(
    swaps: Counter[tuple[str, str]], pairs: Sequence[tuple[list[str], list[str]]], to_side: int
) -> Iterator[Substitution]:
    options: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for (phrase, replacement), support in swaps.items():
        # One sighting counts in a small corpus, and only for a short phrase.
        rare_is_enough = len(pairs) < _SMALL_CORPUS and phrase.count(" ") < 2
        if phrase and (support > 1 or rare_is_enough):
            options[phrase].append((support, replacement))
    seen: Counter[str] = Counter()
    gone: Counter[str] = Counter()
    for source, target in pairs:
        present = _phrases(source) & options.keys()
        seen.update(present)
        gone.update(present - _phrases(target))
    for phrase in sorted(seen):
        ranked = sorted(options[phrase], key=lambda option: (-option[0], option[1]))
        need = gone[phrase] / (seen[phrase] + 1)
        for support, replacement in ranked[:_REPLACEMENTS_KEPT]:
            confidence = support / (seen[phrase] + 1)
            if confidence >= 0.01 and need >= 0.15:
                yield Substitution(
                    to_side, phrase, replacement, "aligned", support, confidence, need
                )
