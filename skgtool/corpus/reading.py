"""Files to a corpus or a test set."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path

from skgtool.corpus.examples import Corpus, EvalRow, Example
from skgtool.corpus.records import ReadOptions, Records, straightened, style_name
from skgtool.corpus.spool import SpooledExamples
from skgtool.corpus.table import is_table
from skgtool.corpus.table_records import read_tables
from skgtool.corpus.text_records import read_texts
from skgtool.errors import SkgError
from skgtool.files import expanded
from skgtool.monitor import Monitor

__all__ = ["ReadOptions", "read_corpus", "read_test_set"]

Location = str | os.PathLike[str]
FEW_SENTENCES = 100
ENOUGH_PAIRS = 20
_TASK = "Reading the corpus"


@dataclass
class _Tally:
    rows: int = 0
    pairs: int = 0
    sentences: list[int] = field(default_factory=lambda: [0, 0])
    skipped: Counter[str] = field(default_factory=Counter)


def read_corpus(
    paths: Location | Sequence[Location],
    options: ReadOptions | None = None,
    monitor: Monitor | None = None,
) -> Corpus:
    """Read tables, or a text file or folder for each style."""
    files, monitor, tally = _files(paths), monitor or Monitor(), _Tally()
    records = _records(files, options or ReadOptions())
    examples = SpooledExamples(_examples(records, tally, monitor))
    monitor.show(_TASK, tally.rows, tally.rows)
    missing = [s for s, count in zip(records.styles, tally.sentences, strict=True) if not count]
    if len(missing) == 2:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in tally.skipped.items())
        raise SkgError(
            f"There is no text to use in {_listed(files)}.", reasons and f"Rows skipped: {reasons}."
        )
    if missing:
        raise SkgError(
            f"There is only one style in {_listed(files)}: nothing is {missing[0]}.",
            "Give one file or folder for each of two styles, or a table with both.",
        )
    fewest, style = min(zip(tally.sentences, records.styles, strict=True))
    if fewest < FEW_SENTENCES and tally.pairs < ENOUGH_PAIRS:
        monitor.warn(
            f"There is very little text: {fewest} of the sentences are {style}. "
            f"A style needs {ENOUGH_PAIRS} pairs, or several hundred sentences on each side."
        )
    return Corpus(records.styles, examples, tally.rows, dict(tally.skipped))


def read_test_set(
    paths: Location | Sequence[Location],
    source: str,
    target: str,
    options: ReadOptions | None = None,
) -> list[EvalRow]:
    """One row for each text in the style `source`, with its references in the style `target`."""
    files = _files(paths)
    options = replace(options or ReadOptions(), styles=(source, target), paired=True)
    records = _records(files, options, test_set=True)
    rows = [EvalRow(row.first[0], row.second) for row in records.rows if row.first]
    if not rows:
        raise SkgError(f"There is no {source} text to rewrite in {_listed(files)}.")
    if style_name(rows[0].source) == records.styles[1]:  # a header, in a plain text file
        raise SkgError(
            f"{files[0]} is headed {rows[0].source!r}, so it has no {source} text to rewrite.",
            "Name a file of sources first.",
        )
    return rows


def _files(paths: Location | Sequence[Location]) -> list[Path]:
    listed = [paths] if isinstance(paths, str | os.PathLike) else paths
    if not listed:
        raise SkgError("No file was named.")
    return [expanded(path) for path in listed]


def _listed(files: Sequence[Path]) -> str:
    return ", ".join(map(str, files))


def _records(files: Sequence[Path], options: ReadOptions, *, test_set: bool = False) -> Records:
    names_columns = options.columns or options.text_column or options.label_column
    texts = [path for path in files if not is_table(path, options.encoding)]
    if not texts or names_columns or options.labels or options.where:
        return read_tables(files, options, test_set=test_set)
    if len(texts) < len(files):
        raise SkgError(
            f"{texts[0]} is plain text and {next(f for f in files if f not in texts)} is a table.",
            "Give only tables, or one text file or folder for each style.",
        )
    return read_texts(files, options)


def _examples(records: Records, tally: _Tally, monitor: Monitor) -> Iterator[Example]:
    for record in records.rows:
        if tally.rows % 1000 == 0:
            monitor.progress(_TASK, tally.rows)
        tally.rows += 1
        if record.skipped:
            tally.skipped[record.skipped] += 1
        elif record.paired and not (record.first and record.second):
            tally.skipped[f"with no {records.styles[bool(record.first)]} text"] += 1
        else:
            sides: list[list[str | None]] = [
                [straightened(text) for text in side] for side in (record.first, record.second)
            ]
            for first, second in product(*(side or [None] for side in sides)):
                tally.sentences[0] += first is not None
                tally.sentences[1] += second is not None
                tally.pairs += None not in (first, second)
                yield Example(first, second)
