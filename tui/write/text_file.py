"""A file that was opened or saved."""

import errno
import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from skgtool.corpus.documents import read_document
from skgtool.corpus.plain import BOM
from skgtool.corpus.project import PathSettings, Project
from skgtool.documents.document import Document, Edit, split_document
from skgtool.documents.kinds import check_name_fits
from skgtool.errors import SkgError
from skgtool.files import replacing


@dataclass(frozen=True)
class TextFile:
    path: Path
    text: str
    encoding: str = "utf-8"
    bom: bool = False
    format: str = "plain"
    settings: PathSettings = field(default_factory=PathSettings)
    packed: Document | None = None  # a Word file or a message, whose text cannot be typed in
    data: bytes = b""  # its bytes

    @classmethod
    def read(cls, path: Path, encoding: str = "utf-8", format: str | None = None) -> Self:
        if path.exists() and not path.is_file():  # reading a pipe could wait for ever
            raise SkgError(f"{path} is not a regular file.", "Name a text file.")
        settings = Project().settings(path)
        read = read_document(path, format or settings.format, encoding=encoding)
        file = cls(path, read.text, read.encoding, False, read.format, settings)
        if read.pack:
            return replace(file, packed=read, data=read.to_bytes())
        has_mark = (read.mark + read.text).startswith(BOM)
        return replace(file, text=read.text.removeprefix(BOM), bom=has_mark)

    def document(self, text: str) -> Document:
        """The file's text as it now stands in the editor."""
        return self.packed or split_document(text, self.format)

    def saved_as(self, path: Path, text: str, edits: Sequence[Edit] = ()) -> Self:
        """The file under a new path, holding `text`. A packed file gets these edits instead."""
        check_name_fits(path, self.format)
        data = self.packed.to_bytes(edits) if self.packed else b""
        return replace(self, path=path, text=text, data=data)

    @property
    def is_on_disk(self) -> bool:
        """False if another program has changed it since."""
        return self.path.is_file() and self.path.read_bytes() == self._bytes()

    def write(self) -> None:
        try:
            if self.path.exists() and not (self.path.is_file() and os.access(self.path, os.W_OK)):
                raise PermissionError(errno.EACCES, "It is not a writable file")
            with replacing(self.path) as scratch:
                scratch.write_bytes(self._bytes())
        except OSError as error:
            cause = f"{self.path} was not saved: {error.strerror}."
            raise SkgError(cause, "Save it somewhere else.") from error

    def _bytes(self) -> bytes:
        if self.packed:
            return self.data
        try:
            return (BOM * self.bom + self.text).encode(self.encoding)
        except UnicodeEncodeError as error:
            raise SkgError(
                f"{self.encoding} has no {error.object[error.start]!r}.",
                "Edit that sentence, or copy the result.",
            ) from None
