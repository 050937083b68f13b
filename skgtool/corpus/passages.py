"""The sentences, lines or rows of a text, each with the line where it stands."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from skgtool.corpus.plain import read_lines, read_text
from skgtool.corpus.table import is_workbook, open_table
from skgtool.errors import SkgError
from skgtool.text.blocks import line_ranges
from skgtool.text.documents import split_document

_MARKDOWN = (".md", ".markdown")


@dataclass(frozen=True, slots=True)
class Passage:
    file: str | None
    line: int
    text: str
    sentences: tuple[str, ...]  # a row may have several


def text_passages(
    text: str, *, file: str | None = None, markdown: bool = False, lines: bool = False
) -> Iterator[Passage]:
    starts = [start for start, _ in line_ranges(text)]
    for sentence in split_document(text, markdown=markdown, lines=lines).sentences:
        yield Passage(file, bisect_right(starts, sentence.start), sentence.text, (sentence.text,))


def file_passages(
    path: Path,
    *,
    column: str | None = None,
    sheet: str | None = None,
    lines: bool = False,
    encoding: str = "utf-8",
) -> Iterator[Passage]:
    """Tables and lines are streamed, so such files may have any size."""
    if column is not None:
        table = open_table(path, encoding, [column], sheet)
        at = table.column(column)
        for row in table.rows():
            if text := row.cell(at).strip():
                sentences = tuple(each.text for each in split_document(text).sentences)
                yield Passage(str(path), row.line, text, sentences or (text,))
    elif is_workbook(path) or (not lines and path.suffix.lower() in (".csv", ".tsv", ".jsonl")):
        raise SkgError(f"{path} is a table.", "Name its column of text with --column.")
    elif lines:
        for number, line in enumerate(read_lines(path, encoding), 1):
            if text := line.strip():
                yield Passage(str(path), number, text, (text,))
    else:
        markdown = path.suffix.lower() in _MARKDOWN
        yield from text_passages(read_text(path, encoding), file=str(path), markdown=markdown)
