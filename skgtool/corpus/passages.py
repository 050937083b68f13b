"""The sentences, lines or rows of a text, each with the place where it stands."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from skgtool.corpus.documents import read_document
from skgtool.corpus.places import Place, in_document, in_line, in_row
from skgtool.corpus.plain import read_lines
from skgtool.corpus.table import is_workbook, open_table
from skgtool.documents import FORMATS, named_format
from skgtool.documents.document import Document
from skgtool.files import rereadable
from skgtool.monitor import Monitor
from skgtool.text.sentences import sentence_ranges


@dataclass(frozen=True, slots=True)
class Passage:
    file: str | None
    line: int
    text: str
    sentences: tuple[str, ...]  # a row may have several
    place: Callable[[int], Place] = field(repr=False, compare=False)  # of an offset in `text`
    protected: tuple[str, ...] = ()  # its document's code and markup


def document_passages(document: Document, file: str | None = None) -> Iterator[Passage]:
    for sentence in document.sentences:
        line = document.position(sentence.start)[0] + 1
        place = partial(in_document, document, sentence)
        yield Passage(file, line, sentence.text, (sentence.text,), place, sentence.protected)


def file_passages(
    path: Path,
    monitor: Monitor,
    *,
    format: str | None = None,
    column: str | None = None,
    sheet: str | None = None,
    lines: bool = False,
    encoding: str = "utf-8",
) -> Iterator[Passage]:
    """Tables and lines are streamed, so such files may have any size."""
    is_packed = FORMATS[format or named_format(path) or "plain"].is_packed
    if column is not None:
        yield from _rows(path, monitor, column, sheet, encoding)
    elif lines and not (is_packed or is_workbook(path)):
        with rereadable(path) as file:
            for number, line in enumerate(read_lines(file, encoding), 1):
                if text := line.strip():
                    yield Passage(str(path), number, text, (text,), partial(in_line, number, line))
    else:
        document = read_document(path, format, encoding=encoding, lines=lines)
        yield from document_passages(document, str(path))


def cell_sentences(cell: str) -> tuple[str, ...]:
    """All of a cell is scored, what it quotes too: an insult must not hide behind a `>`."""
    own = [line[a:b] for line in cell.splitlines() for a, b in sentence_ranges(line)]
    return tuple(own or filter(None, [cell.strip()]))


def _rows(
    path: Path, monitor: Monitor, column: str, sheet: str | None, encoding: str
) -> Iterator[Passage]:
    with rereadable(path) as file:
        table = open_table(file, encoding, [column], sheet)
        at, lacking, first, has_text = table.column(column), 0, 0, False
        before = 0  # characters of earlier rows on the line, as in a JSON array
        for row in table.rows():
            cell = table.text(row, at)
            if cell is None and row.raw.strip():
                lacking, first = lacking + 1, first or row.line
            if cell and (text := cell.strip()):
                place, has_text = partial(in_row, row, before, at, cell), True
                yield Passage(str(path), row.line, text, cell_sentences(text), place)
            last_end = max(row.raw.rfind("\n"), row.raw.rfind("\r"))
            before = before + len(row.raw) if last_end < 0 else len(row.raw) - last_end - 1
        if lacking:
            monitor.warn(table.lacking(lacking, first, at))
        elif not has_text:  # or a failed export would pass a check in silence
            monitor.warn(f"{path} has no text in the column {column!r}.")
