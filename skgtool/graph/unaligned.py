"""Substitutions from an unpaired corpus: words of the other style that fit the same places."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from skgtool.graph.parts import Substitution
from skgtool.text.lexicon import relatives
from skgtool.text.tagging import Tagged

_LEAN = 2.5  # how many times commoner in one style a marker is
_MARKERS = 600
_REPLACEMENTS_KEPT = 5
_BONUS = {"antonym": 2.5, "synonym": 1.3, "context": 1.0}
_EDGE = ("", "")


class ContextCounts:
    """What stands beside each style's markers."""

    def __init__(self, counts: Mapping[Tagged, tuple[int, int]]) -> None:
        totals = [sum(pair[side] for pair in counts.values()) or 1 for side in (0, 1)]
        self.counts = counts
        self.leans: list[dict[Tagged, float]] = []
        for side in (0, 1):
            balance = totals[side] / totals[1 - side]
            leans = {
                word: (pair[side] + 1) / (pair[1 - side] * balance + 1)
                for word, pair in counts.items()
                if pair[side] > 1 and word[0].isalpha()
            }
            markers = [word for word, lean in leans.items() if lean >= _LEAN]
            markers.sort(key=lambda word: (-counts[word][side], word))
            self.leans.append({word: leans[word] for word in markers[:_MARKERS]})
        self.contexts: dict[Tagged, Counter[str]] = defaultdict(Counter)

    def add(self, sentence: Sequence[Tagged], side: int) -> None:
        padded = [_EDGE, *sentence, _EDGE]
        for at, word in enumerate(sentence):
            if word in self.leans[side]:
                before, after = padded[at][0], padded[at + 2][0]
                self.contexts[word].update((f"{before} _", f"_ {after}", f"{before} _ {after}"))

    def substitutions(self) -> Iterator[Substitution]:
        vectors = self._vectors()
        for side in (0, 1):
            users: dict[tuple[str, str], list[tuple[str, float]]] = defaultdict(list)
            for word, pos in self.leans[1 - side]:
                for context, weight in vectors[word, pos].items():
                    users[context, pos].append((word, weight))
            done = set()
            for marker in self.leans[side]:  # its commonest part of speech comes first
                if marker[0] not in done:
                    done.add(marker[0])
                    yield from self._for_marker(marker, side, vectors[marker], users)

    def _vectors(self) -> dict[Tagged, dict[str, float]]:
        spread = Counter(context for counts in self.contexts.values() for context in counts)
        vectors = {}
        for word, counts in self.contexts.items():
            weights = {
                context: math.log1p(n) * math.log1p(len(self.contexts) / spread[context])
                for context, n in sorted(counts.items())
            }
            length = math.hypot(*weights.values())
            vectors[word] = {context: weight / length for context, weight in weights.items()}
        return vectors

    def _for_marker(
        self,
        marker: Tagged,
        side: int,
        vector: Mapping[str, float],
        users: Mapping[tuple[str, str], list[tuple[str, float]]],
    ) -> Iterator[Substitution]:
        word, pos = marker
        similarity: dict[str, float] = defaultdict(float)
        shared: Counter[str] = Counter()
        for context, weight in vector.items():
            for other, other_weight in users.get((context, pos), ()):
                similarity[other] += weight * other_weight
                shared[other] += 1
        evidence = {
            other: kind
            for kind, others in _inflected_relatives(word, pos).items()
            for other in others
            if (other, pos) in self.leans[1 - side]
        }
        scores = {
            other: (similarity[other] + 0.05) * _BONUS[evidence.get(other, "context")]
            for other in {*similarity, *evidence} - {word}
        }
        best = sorted(scores, key=lambda other: (-scores[other], other))[:_REPLACEMENTS_KEPT]
        lean = self.leans[side][marker]
        for other in best:
            kind, confidence = evidence.get(other, "context"), min(scores[other] / 2, 1)
            need = (lean - 1) / (lean + 1)
            yield Substitution(1 - side, word, other, kind, shared[other], confidence, need)


def _inflected_relatives(word: str, pos: str) -> dict[str, set[str]]:
    """Synonyms and antonyms in the word's own form: `hated` gives `loved`."""
    from lemminflect import getAllInflections, getAllLemmas

    universal = {"noun": "NOUN", "verb": "VERB", "adjective": "ADJ", "adverb": "ADV"}[pos]
    lemma = getAllLemmas(word, universal).get(universal, (word,))[0]
    forms = [tag for tag, spelt in getAllInflections(lemma, universal).items() if word in spelt]

    def inflected(other: str) -> str:
        table = getAllInflections(other, universal) if lemma != word else {}
        return str(next((table[tag][0] for tag in forms if tag in table), other))

    found = relatives(word, pos)
    return {kind: set(map(inflected, found[kind])) for kind in ("synonym", "antonym")}
