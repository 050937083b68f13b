"""Rewrites documents that differ in their settings, under one count of progress."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from skgtool.documents.document import Document
from skgtool.jobs.rewriter import Rewriter
from skgtool.monitor import Monitor
from skgtool.strategies.results import Rewrite


def rewrite_all(
    jobs: Sequence[tuple[Rewriter, Document]], monitor: Monitor, *, cache: bool
) -> Iterator[tuple[int, Rewrite]]:
    """Each job's index and rewrite. The documents of one rewriter share its batches."""
    indexes: dict[Rewriter, list[int]] = defaultdict(list)
    for at, (rewriter, _) in enumerate(jobs):
        indexes[rewriter].append(at)
    total, before = sum(len(document.sentences) for _, document in jobs), 0

    def show(before: int, done: int) -> None:
        monitor.show("Rewriting", before + done, total)

    for rewriter, own in indexes.items():
        documents = [jobs[at][1] for at in own]
        rewrites = rewriter.rewrite_documents(
            documents, cache=cache, progress=partial(show, before)
        )
        yield from zip(own, rewrites, strict=True)
        before += sum(len(document.sentences) for document in documents)
