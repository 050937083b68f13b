"""BLEU and chrF, from sacrebleu's own statistics for each segment."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import sacrebleu

from skgtool.evaluation.metrics.base import Instruments, Metric, Numbers, Texts
from skgtool.evaluation.spacing import spacing


class _Overlap(Metric):
    def __init__(self, title: str, width: int, *, against_sources: bool = False) -> None:
        self.title, self.width = title, width
        self.needs_references = not against_sources
        self._plain = self._scorer()

    def _scorer(self, **options: Any) -> Any:
        raise NotImplementedError

    def _references(self, texts: Texts) -> Sequence[Sequence[str]]:
        return texts.references if self.needs_references else [[text] for text in texts.sources]

    def signature(self, texts: Texts, instruments: Instruments) -> str:
        references = [row for row in self._references(texts) if row]
        scorer = self._scorer(lowercase=instruments.options.lowercase)
        counts = set(map(len, references))
        scorer.num_refs = counts.pop() if len(counts) == 1 else -1
        theirs = spacing(text for row in references for text in row) or "natural"
        ours = spacing(texts.outputs) or theirs
        return f"{scorer.get_signature()}|refs:{theirs}|outputs:{ours}"

    def statistics(self, texts: Texts, instruments: Instruments) -> list[Numbers]:
        references = self._references(texts)
        kept = [at for at, row in enumerate(references) if row]
        # sacrebleu takes a stream for each reference, with None where a row has fewer.
        streams = list(zip_longest(*(references[at] for at in kept)))
        scorer = self._scorer(lowercase=instruments.options.lowercase)
        rows = scorer._extract_corpus_statistics([texts.outputs[at] for at in kept], streams or [])
        found = dict(zip(kept, rows, strict=True))
        return [found.get(at, [0] * self.width) for at in range(len(references))]

    def score(self, sums: Numbers) -> float | None:
        return _from_sums(self._plain, sums)


class _Bleu(_Overlap):
    def _scorer(self, **options: Any) -> Any:
        # force silences sacrebleu's own warning about tokenised text; ours compares both sides.
        return sacrebleu.BLEU(force=True, **options)

    def row_score(self, row: Numbers) -> float | None:
        return _from_sums(self._scorer(effective_order=True), row)


class _Chrf(_Overlap):
    def _scorer(self, **options: Any) -> Any:
        return sacrebleu.CHRF(**options)


def _from_sums(scorer: Any, sums: Numbers) -> float | None:
    if not any(sums):
        return None
    # sacrebleu's exp(log(100)) is a hair over 100.
    return min(100.0, float(scorer._compute_score_from_stats(list(sums)).score))


RBLEU = _Bleu("rBLEU", 10)
SBLEU = _Bleu("sBLEU", 10, against_sources=True)
CHRF = _Chrf("chrF", 18)
