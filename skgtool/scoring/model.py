"""Scores text in a direction's target style."""

import hashlib
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from skgtool.monitor import Monitor
from skgtool.scoring import encoder
from skgtool.scoring.heads import heads_of
from skgtool.scoring.pieces import Piece, piece_ranges
from skgtool.strategies.direction import Direction
from skgtool.strategies.embedding import Vectors
from skgtool.strategies.results import StyleScore
from skgtool.text.tokens import Token

_WORDS_NAMED = 5
_LEAST_EXPLAINED = -1.0  # log odds; under it, no word weighs enough to be named
_LEAST_SHARE = 0.2  # of the heaviest word's odds
_ENOUGH_ALONE = 1.0  # odds; a word that would make a hit by itself is named beside any other
_NEVER = -30.0  # the log odds of a text with no words
_REMEMBERED = 50_000  # sentences: an editor asks again at every pause in the typing


@dataclass(frozen=True)
class _Reading:
    log_odds: float
    words: tuple[Token, ...] = ()  # heaviest first


_known: dict[tuple[bytes, str], _Reading] = {}


class StyleModel:
    """Nothing is loaded until there is a text. Texts that are given together share batches."""

    def __init__(self, direction: Direction, monitor: Monitor) -> None:
        self._direction = direction
        self._monitor = monitor

    def probabilities(self, texts: Sequence[str]) -> list[float]:
        return [_chance(each.log_odds) for each in self._strongest(texts, self._direction.target)]

    def explain(self, texts: Sequence[str]) -> list[StyleScore]:
        """A text of several sentences scores as its strongest."""
        style = self._direction.target
        return [
            StyleScore(text, style, _chance(each.log_odds), _spellings(each.words))
            for text, each in zip(texts, self._strongest(texts, style), strict=True)
        ]

    def against_the_source(self, texts: Sequence[str]) -> list[float]:
        """The chance of the target style, given that a text is in one of the graph's two."""
        styles = (self._direction.target, self._direction.source)
        pairs = zip(*(self._strongest(texts, style) for style in styles), strict=True)
        return [_chance((ours.log_odds - theirs.log_odds) / 2) for ours, theirs in pairs]

    def heavy_words(self, texts: Sequence[str]) -> list[list[Token]]:
        """For each text, the words that weigh most in its sentences that have the style."""
        head = self._head(self._direction.target) if texts else None
        if head is None:
            return [[] for _ in texts]
        return [
            sorted((w for r in own if r.log_odds > 0 for w in r.words), key=lambda w: w.start)
            for own in self._readings(texts, head)
        ]

    def _head(self, style: str) -> Vectors | None:
        return heads_of(self._direction.graph, self._monitor).get(style.lower())

    def _strongest(self, texts: Sequence[str], style: str) -> list[_Reading]:
        if not texts:
            return []
        if (head := self._head(style)) is None:
            (other,) = {self._direction.source, self._direction.target} - {style}
            return [_Reading(-each.log_odds) for each in self._strongest(texts, other)]
        return [
            max(own, key=lambda each: each.log_odds, default=_Reading(_NEVER))
            for own in self._readings(texts, head)
        ]

    def _readings(self, texts: Sequence[str], head: Vectors) -> list[list[_Reading]]:
        """Of each sentence of each text, with its words at their places in that text."""
        name = hashlib.sha256(head.tobytes()).digest()
        cut = [[(start, text[start:end]) for start, end in piece_ranges(text)] for text in texts]
        found, due = {}, defaultdict(list)
        for written in {written for own in cut for _, written in own}:
            if known := _known.get((name, written)):
                found[written] = known
            else:
                piece = Piece(written)
                due[piece.read].append((written, piece))
        if len(_known) > _REMEMBERED:
            _known.clear()
        for read, tokens in encoder.encode(list(due), self._monitor):
            for written, piece in due[read]:
                found[written] = _known[name, written] = _reading(piece, tokens, head)
        return [[_moved(found[written], start) for start, written in own] for own in cut]


def _reading(piece: Piece, tokens: encoder.Tokens, head: Vectors) -> _Reading:
    by_token = (tokens.vectors @ head[:-1] + head[-1]).astype(float)
    log_odds = float(np.logaddexp.reduce(by_token, initial=_NEVER))
    if log_odds < _LEAST_EXPLAINED:
        return _Reading(log_odds)
    odds: dict[Token, float] = defaultdict(float)
    for start, own in zip(tokens.starts, np.exp(by_token), strict=True):
        if word := piece.word_at(start):
            odds[word] += own
    if not odds:  # marks alone, which nothing could explain
        return _Reading(_NEVER)
    least = min(_LEAST_SHARE * max(odds.values()), _ENOUGH_ALONE)
    heaviest = sorted(odds, key=lambda word: -odds[word])[:_WORDS_NAMED]
    return _Reading(log_odds, tuple(word for word in heaviest if odds[word] >= least))


def _moved(reading: _Reading, by: int) -> _Reading:
    words = tuple(Token(word.text, word.start + by, word.end + by) for word in reading.words)
    return _Reading(reading.log_odds, words)


def _spellings(words: Sequence[Token]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word.word for word in words))


def _chance(log_odds: float) -> float:
    """Rounded, since a batch's padding moves the last digits."""
    return round(0.5 + 0.5 * math.tanh(log_odds / 2), 4)
