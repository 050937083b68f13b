"""Words that take each other's place even where the words around them change too.

"You are" becomes "thou art" far more often than "you" alone becomes "thou", so a diff hides the
pair. Competitive linking (Melamed, 2000) finds it, and does not also pair "you" with "art".
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

Words = Sequence[str]
_LEAST_PAIRS = 5
_LEAST_DICE = 0.2  # below this, common words meet by chance


def counterparts(pairs: Sequence[tuple[Words, Words]]) -> dict[tuple[str, str], int]:
    """Each linked pair of words, with the pairs in which only its own side has each."""
    changes = [(set(first) - set(second), set(second) - set(first)) for first, second in pairs]
    together, dice = _associations(changes)
    links: Counter[tuple[str, str]] = Counter()
    for gone, new in changes:
        options = [(-dice[a][b], a, b) for a in gone & dice.keys() for b in new & dice[a].keys()]
        taken: set[str] = set()
        for _, a, b in sorted(options):
            if taken.isdisjoint((a, b)):
                taken.update((a, b))
                links[a, b] += 1
    return {words: count for words, count in together.items() if 2 * links[words] > count}


def _associations(
    changes: Sequence[tuple[set[str], set[str]]],
) -> tuple[dict[tuple[str, str], int], dict[str, dict[str, float]]]:
    arrivals = Counter(word for _, new in changes for word in new)
    arrived_with = defaultdict(list)
    for gone, new in changes:
        for word in gone:
            arrived_with[word].append(new)
    together = {}
    dice: dict[str, dict[str, float]] = {}
    for a, sets in arrived_with.items():
        for b, count in Counter(word for new in sets for word in new).items():
            coefficient = 2 * count / (len(sets) + arrivals[b])
            if count >= _LEAST_PAIRS and coefficient >= _LEAST_DICE:
                together[a, b] = count
                dice.setdefault(a, {})[b] = coefficient
    return together, dice
