"""A file or a stream as a document in its format."""

import os
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from skgtool.corpus.plain import as_written, check_exists, decode
from skgtool.documents import FORMATS, module_of
from skgtool.documents.document import Document, split_document, unpack_document
from skgtool.documents.kinds import format_of
from skgtool.errors import SkgError
from skgtool.text.limits import MAX_PACKED


def read_document(
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    encoding: str = "utf-8",
    lines: bool = False,
) -> Document:
    """With no `format`, the file's name gives it."""
    check_exists(Path(path))
    with open(path, "rb") as file:
        format = format or format_of(path, file.peek(8))
        return stream_document(file, os.fspath(path), format, encoding=encoding, lines=lines)


def stream_document(
    stream: BinaryIO, name: str, format: str, *, encoding: str = "utf-8", lines: bool = False
) -> Document:
    module_of(format)  # an unknown format is refused before anything is read
    data = stream.read(MAX_PACKED + 1)
    is_packed = FORMATS[format].is_packed
    if is_packed and lines:
        raise SkgError(f"{name} has no lines of its own to take one by one.", "Leave out --lines.")
    if is_packed and len(data) > MAX_PACKED:
        raise SkgError(f"{name} is over the limit of {MAX_PACKED:,} bytes.")
    text = "" if is_packed else decode(data, name, encoding)
    try:
        if is_packed:
            return unpack_document(data, format)
        codec, mark = as_written(encoding, data[:4])
        return replace(split_document(text, format, lines=lines), encoding=codec, mark=mark)
    except SkgError as error:
        raise SkgError(f"{name}: {error.cause}", error.remedy) from None
