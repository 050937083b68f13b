"""Rewrites or scores one column of a table, a batch of rows at a time."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from skgtool.corpus.passages import cell_sentences
from skgtool.corpus.widening import DIGITS, Addition
from skgtool.documents.document import Document, split_document
from skgtool.jobs.columns import Columns, add_columns
from skgtool.jobs.review import review_warning
from skgtool.jobs.rewriter import BATCH, Rewriter
from skgtool.jobs.scoring import USUAL_THRESHOLD, Scorer
from skgtool.jobs.screening import BATCH as SCORING_BATCH
from skgtool.monitor import Monitor

_LACKING: Addition = {"rewrite": "", "warnings": ["The row has no text under that key."]}


def rewrite_table(
    rewriter: Rewriter,
    path: Path,
    column: str,
    output: Path | None,
    write: Callable[[str], None],
    monitor: Monitor,
    *,
    encoding: str = "utf-8",
    sheet: str | None = None,
) -> None:
    """Add each row's rewrite and warnings and, where rewrites are reviewed, its score and mark."""
    names = ("rewrite", "warnings", *(("score", "review") if rewriter.reviewer else ()))
    marked: Counter[bool] = Counter()
    columns = Columns(
        names,
        "Rewriting rows",
        rewriter.identity,
        lambda texts: (_rewritten(rewriter, batch) for batch in _batches(texts)),
        lambda addition: marked.update([bool(addition.get("review"))]),
    )
    add_columns(columns, path, column, output, write, monitor, encoding=encoding, sheet=sheet)
    if marked[True]:
        monitor.warn(f"{marked[True]:,} of {marked.total():,} rows are marked for review.")


def score_table(
    scorer: Scorer,
    identity: Callable[[], str],
    path: Path,
    column: str,
    output: Path,
    monitor: Monitor,
    *,
    threshold: float | None = None,
    encoding: str = "utf-8",
    sheet: str | None = None,
) -> int:
    """Add each row's score and words. Returns how many rows are over the threshold."""
    over: Counter[bool] = Counter()
    columns = Columns(
        ("score", "words"),
        "Scoring rows",
        lambda: f"{identity()} {threshold}",
        partial(_scored, scorer, threshold),
        lambda addition: over.update([bool(addition.get("is_over"))]),
    )
    add_columns(columns, path, column, output, print, monitor, encoding=encoding, sheet=sheet)
    if threshold is not None:
        monitor.note(f"{over[True]:,} of {over.total():,} rows are over {threshold:g}.")
    return over[True]


def _scored(
    scorer: Scorer, threshold: float | None, texts: Iterator[str | None]
) -> Iterator[list[Addition]]:
    least = USUAL_THRESHOLD if threshold is None else threshold
    while rows := [cell_sentences(text or "") for text in islice(texts, SCORING_BATCH)]:
        yield [
            {
                "score": round(each.score, DIGITS) if row else None,
                "words": " ".join(each.words),
                "is_over": threshold is not None and each.score > threshold,
            }
            for row, each in zip(rows, scorer.strongest(rows, least), strict=True)
        ]


def _batches(texts: Iterable[str | None]) -> Iterator[list[Document | None]]:
    batch: list[Document | None] = []
    size = 0
    for text in texts:
        document = None if text is None else split_document(text)
        weight = max(1, len(document.sentences) if document else 0)
        if batch and size + weight > BATCH:
            yield batch
            batch, size = [], 0
        batch.append(document)
        size += weight
    if batch:
        yield batch


def _rewritten(rewriter: Rewriter, batch: Sequence[Document | None]) -> list[Addition]:
    documents = [document for document in batch if document]
    rewrites = list(rewriter.rewrite_documents(documents, progress=lambda _: None))
    additions: list[Addition] = [
        {"rewrite": each.output, "warnings": list(dict.fromkeys(each.warnings))}
        for each in rewrites
    ]
    if reviewer := rewriter.reviewer:
        sources = [cell_sentences(each.source) for each in rewrites]
        scores = reviewer.scorer.row_scores(sources)
        # The whole cell again, for what a rewrite may not touch: quotations, code, a signature.
        # The sentences that were reviewed are remembered, and are not encoded twice.
        unfinished = reviewer.unfinished([cell_sentences(each.output) for each in rewrites])
        for at, (addition, rewrite) in enumerate(zip(additions, rewrites, strict=True)):
            marks = [*(each.review for each in rewrite.sentences), unfinished[at]]
            reasons = list(dict.fromkeys(filter(None, marks)))
            said = set(map(review_warning, reasons))
            addition["warnings"] = [w for w in dict.fromkeys(rewrite.warnings) if w not in said]
            addition["score"] = round(scores[at], DIGITS) if sources[at] else None
            addition["review"] = "; ".join(reasons)
    made = iter(additions)
    return [next(made) if document else _LACKING for document in batch]
