"""Bytes to text, whole or a line at a time. Encodings are stated, never guessed."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from skgtool.errors import SkgError
from skgtool.text.limits import MAX_DOCUMENT, MAX_ROW

BOM = "\ufeff"
_BYTES_A_CHARACTER = 4
_EXACT_CODECS = {
    "utf-8-sig": ("utf-8",),
    "utf-16": ("utf-16-le", "utf-16-be"),
    "utf-32": ("utf-32-le", "utf-32-be"),
}
# Reading with surrogateescape turns each undecodable byte into a surrogate.
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


class WrongEncoding(SkgError):
    """The bytes are not text in the given encoding. The remedy names `--encoding`."""


def read_text(path: Path, encoding: str = "utf-8") -> str:
    """A whole document, with its line ends and any byte-order mark."""
    check_exists(Path(path))
    with open(path, "rb") as file:
        return read_stream(file, str(path), encoding)


def read_stream(stream: BinaryIO, name: str, encoding: str = "utf-8") -> str:
    """Decode a stream. It stops at the size limit, so an endless stream is refused too."""
    return decode(stream.read(MAX_DOCUMENT * _BYTES_A_CHARACTER + 1), name, encoding)


def decode(data: bytes, name: str, encoding: str = "utf-8") -> str:
    _check_encoding(encoding)
    if len(data) > MAX_DOCUMENT * _BYTES_A_CHARACTER:
        raise _oversized(name)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise _unreadable(name, data.count(b"\n", 0, error.start) + 1, encoding, data) from None
    if "\0" in text:
        raise _binary(name, encoding)
    if len(text) > MAX_DOCUMENT:
        raise _oversized(name)
    return text


def as_written(encoding: str, start: bytes) -> tuple[str, str]:
    """The codec and the mark with which to write back a file that began with `start`.

    Python's utf-16, utf-32 and utf-8-sig hide the mark when they read, and write their own.
    """
    name = codecs.lookup(encoding).name
    exact = _EXACT_CODECS.get(name, (name,))
    marked = [codec for codec in exact if codec != name and start.startswith(BOM.encode(codec))]
    return (marked[0], BOM) if marked else (exact[0], "")


def read_lines(path: Path, encoding: str = "utf-8", *, keep_bom: bool = False) -> Iterator[str]:
    """The lines of a file of any size, with their line ends."""
    check_file(path)
    _check_encoding(encoding)
    number = 0
    with path.open(encoding=encoding, errors="surrogateescape", newline="") as file:
        try:
            while line := file.readline(MAX_ROW + len("\r\n")):
                if _NOT_TEXT.search(line):
                    raise UnicodeError
                number += 1
                check_row(line.rstrip("\r\n"), f"{path}, line {number}")
                yield line if keep_bom or number > 1 else line.removeprefix(BOM)
        except UnicodeError:
            with path.open("rb") as raw:
                raise _unreadable(str(path), number + 1, encoding, raw.read(8192)) from None


def opening(path: Path, encoding: str) -> str:
    """A file's first characters. Faults in them are left for the reader proper to report."""
    check_file(path)
    _check_encoding(encoding)
    with path.open("rb") as file:
        return file.read(1024).decode(encoding, "replace").removeprefix(BOM)


def check_row(text: str, place: str) -> None:
    if len(text) > MAX_ROW:
        raise SkgError(
            f"{place}: the row is over the limit of {MAX_ROW:,} characters.",
            "Split it, or look for a quotation mark that is never closed.",
        )


def is_text(text: str) -> bool:
    return not _NOT_TEXT.search(text)


def check_file(path: Path) -> None:
    """Refuse all but a regular file: tables and corpora are read twice, which a pipe cannot be."""
    check_exists(path)
    if not path.is_file():
        raise SkgError(f"{path} is not a regular file.", "Save its contents to a file first.")


def check_exists(path: Path) -> None:
    if not path.exists():
        raise SkgError(f"There is no file {path}.", "Check the path.")
    if path.is_dir():
        raise SkgError(f"{path} is a folder.", "Name a file.")


def _check_encoding(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise SkgError(
            f"{encoding!r} is not a text encoding.", "Try --encoding utf-8, cp1252 or utf-16."
        ) from None


def _unreadable(name: str, line: int, encoding: str, data: bytes) -> SkgError:
    if b"\0" in data:
        return _binary(name, encoding)
    return WrongEncoding(
        f"{name}, line {line}: the text is not {encoding}.",
        "Name its encoding with --encoding, such as cp1252, or save it as UTF-8.",
    )


def _binary(name: str, encoding: str) -> SkgError:
    return WrongEncoding(
        f"{name} is a binary file, not {encoding} text.",
        "Save it as plain text, or name its encoding with --encoding, such as utf-16.",
    )


def _oversized(name: str) -> SkgError:
    return SkgError(
        f"{name} is over the limit of {MAX_DOCUMENT:,} characters for a document.",
        "Split it into smaller files.",
    )
