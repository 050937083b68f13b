"""Scores each rewrite again, and says which ones a person must review."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

from skgtool.jobs.scoring import USUAL_THRESHOLD, Scorer
from skgtool.monitor import Monitor
from skgtool.strategies.direction import Direction
from skgtool.strategies.results import SentenceRewrite
from skgtool.strategies.settings import Settings

ONLY_ABUSE = "only a threat or abuse"


class Reviewer:
    def __init__(self, direction: Direction, settings: Settings, monitor: Monitor) -> None:
        self.scorer = Scorer(direction.reversed, monitor, settings.protect)
        self.threshold = USUAL_THRESHOLD if settings.threshold is None else settings.threshold
        self._still = f"still {direction.source}"
        self._removes_abuse, self._monitor = direction.removes_abuse, monitor

    def reviewed(self, results: Sequence[SentenceRewrite]) -> list[SentenceRewrite]:
        reasons = self.unfinished([[each.output] if each.output else [] for each in results])
        for at in self._only_abuse([each.source for each in results]):
            reasons[at] = ONLY_ABUSE
        return [
            replace(each, review=reason, warnings=(*each.warnings, review_warning(reason)))
            if reason
            else each
            for each, reason in zip(results, reasons, strict=True)
        ]

    def unfinished(self, rows: Sequence[Sequence[str]]) -> list[str]:
        """For each row of sentences, a reason if one of them is over the threshold."""
        return [self._still if p > self.threshold else "" for p in self.scorer.row_scores(rows)]

    def _only_abuse(self, sources: Sequence[str]) -> list[int]:
        """Such a sentence has no point to keep, so no rewrite of it is right, however polite."""
        if not self._removes_abuse:
            return []
        from skgtool.scoring.abuse import are_only_abuse  # it brings NumPy

        toxic = [at for at, p in enumerate(self.scorer.scores(sources)) if p > USUAL_THRESHOLD]
        return list(compress(toxic, are_only_abuse([sources[at] for at in toxic], self._monitor)))


def review_warning(reason: str) -> str:
    return f"For a person to review: {reason}."
