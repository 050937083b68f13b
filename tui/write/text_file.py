"""A file that was opened or saved."""

import errno
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from skgtool.corpus.plain import BOM, as_written, read_text
from skgtool.errors import SkgError
from skgtool.files import first_bytes, replacing


@dataclass(frozen=True)
class TextFile:
    path: Path
    text: str
    encoding: str = "utf-8"
    bom: bool = False

    @classmethod
    def read(cls, path: Path, encoding: str = "utf-8") -> Self:
        if path.exists() and not path.is_file():  # reading a pipe could wait for ever
            raise SkgError(f"{path} is not a regular file.", "Name a text file.")
        text = read_text(path, encoding)
        codec, mark = as_written(encoding, first_bytes(path))
        return cls(path, text.removeprefix(BOM), codec, (mark + text).startswith(BOM))

    @property
    def is_markdown(self) -> bool:
        return self.path.suffix.lower() in (".md", ".markdown")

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
        try:
            return (BOM * self.bom + self.text).encode(self.encoding)
        except UnicodeEncodeError as error:
            raise SkgError(
                f"{self.encoding} has no {error.object[error.start]!r}.",
                "Edit that sentence, or copy the result.",
            ) from None
