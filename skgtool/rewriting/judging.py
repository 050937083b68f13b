"""Gives each candidate its verdict, and picks the one that is likeliest to be sent."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from statistics import median

from skgtool.rewriting import checker
from skgtool.rewriting.checker import ANY_STYLE, Verdict
from skgtool.rewriting.examples import example_pairs
from skgtool.rewriting.segments import Candidate, Segment
from skgtool.rewriting.shipped import shipped_style
from skgtool.scoring.model import StyleModel
from skgtool.strategies.base import Context
from skgtool.text.diff import word_diff
from skgtool.text.tokens import bare_words

# Set on the dev rows.
SUSPECT = 0.1  # enough for a second draft
UNSURE = 0.15  # enough for a warning
UNSAFE = 0.25  # enough, in every draft, for a near copy
DOUBTFUL = 0.4  # enough to rule out a near copy or a runner-up
UNFINISHED = 0.5  # enough for a second draft
PLAINLY_UNFINISHED = 0.8  # enough for a warning
_WRONG_WEIGHT = 2.5  # a changed meaning is worse than a job half done
_SOURCE_UNFINISHED = 0.3  # at least, since the writer saw something to change
_NOT_BEGUN = 0.25  # a job half done beats one that seems to need doing


class Judge:
    def __init__(self, context: Context) -> None:
        self._context = context
        direction = context.chosen_direction
        self._is_sentiment = bool(direction and direction.is_sentiment)
        # The checker knows when a shipped style's job is done. For another, only the graph does.
        self.style = None if self._is_sentiment else shipped_style(direction)
        self._model = StyleModel(direction, context.monitor) if direction else None

    def judge(self, segments: Sequence[Segment]) -> None:
        due = [
            (segment.text, candidate)
            for segment in segments
            for candidate in segment.candidates.values()
            if not (candidate.fault or candidate.verdict)
        ]
        verdicts = self._verdicts([(source, candidate.text) for source, candidate in due])
        scores = self._out_of_style([candidate.text for _, candidate in due])
        for (source, candidate), verdict, score in zip(due, verdicts, scores, strict=True):
            wrong = verdict.wrong * (candidate.text != source)
            if candidate.origin == "edit":  # the checker never learnt how a swap breaks grammar
                wrong = max(wrong, SUSPECT)
            # The two miss different things, so their mean beats either.
            unfinished = (score + verdict.unfinished * bool(self.style)) / 2
            if not candidate.origin and self._is_sentiment:
                unfinished = score  # it may have the opinion already
            elif not candidate.origin:
                unfinished = max(unfinished, _SOURCE_UNFINISHED) if self.style else 1
            candidate.verdict = Verdict(wrong, unfinished)

    def doubtful_change(self, source: str, rewrite: str) -> tuple[str, str]:
        """The old and new words of the change whose undoing clears the most doubt."""
        changes = list(_changes(source, rewrite)) or [(source, rewrite, source)]
        verdicts = self._verdicts([(source, undone) for _, _, undone in changes])
        return min(zip(changes, verdicts, strict=True), key=lambda each: each[1].wrong)[0][:2]

    def _verdicts(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict]:
        if not pairs:
            return []
        if self._keeps_meaning:
            return checker.check(pairs, self.style or ANY_STYLE, self._context.monitor)
        # The meaning may change, but only towards the style: praise must not become blame.
        before, after = map(self._out_of_style, zip(*pairs, strict=True))
        return [Verdict(max(0, new - old), 0) for old, new in zip(before, after, strict=True)]

    @cached_property
    def _keeps_meaning(self) -> bool:
        """A user's style may turn an opinion around, as it says or its own examples show."""
        if (record := self._context.style) and record.may_change:
            return record.may_change == "wording"
        if self.style or self._is_sentiment:
            return not self._is_sentiment
        pairs = [(pair.source, pair.target) for pair in example_pairs(self._context)]
        verdicts = checker.check(pairs, ANY_STYLE, self._context.monitor)
        return not pairs or median(verdict.wrong for verdict in verdicts) < 0.5

    def _out_of_style(self, texts: Sequence[str]) -> list[float]:
        if not (texts and self._model):
            return [0] * len(texts)
        return [1 - each for each in self._model.against_the_source(texts)]


def cost(candidate: Candidate) -> float:
    assert candidate.verdict
    wrong, unfinished = candidate.verdict.wrong, candidate.verdict.unfinished
    not_begun = not candidate.origin and unfinished > _SOURCE_UNFINISHED
    return _WRONG_WEIGHT * wrong + (1 - wrong) * unfinished + _NOT_BEGUN * not_begun


def is_under(doubt: float, candidate: Candidate) -> bool:
    """Whether it passed the guards, and the checker doubts its meaning no more than this."""
    return candidate.verdict is not None and candidate.verdict.wrong <= doubt


def ranked(segment: Segment) -> list[Candidate]:
    """Those that passed the exact guards, best first."""
    return sorted((each for each in segment.candidates.values() if each.verdict), key=cost)


def _changes(source: str, rewrite: str) -> Iterator[tuple[str, str, str]]:
    """Each change of words: the old ones, the new ones, and the rewrite without that change."""
    runs = []
    for _, group in groupby(word_diff(source, rewrite), lambda change: change.kind == "same"):
        run = list(group)
        runs.append(["".join(c.text for c in run if c.kind != k) for k in ("added", "removed")])
    for at, (old, new) in enumerate(runs):
        if bare_words(old) != bare_words(new):
            undone = "".join(run[number != at] for number, run in enumerate(runs))
            yield old.strip(), new.strip(), undone
