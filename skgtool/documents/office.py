"""The zip of XML parts that a Word document or an Excel workbook is."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Mapping
from typing import TypeAlias

from lxml import etree

from skgtool.errors import SkgError, first_line

Element: TypeAlias = etree._Element
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_LARGEST_PART = 500_000_000  # bytes, unpacked


class Package:
    def __init__(self, data: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except zipfile.BadZipFile as error:
            raise _unreadable(error) from None

    def part(self, name: str) -> Element:
        try:
            parser = etree.XMLParser(resolve_entities=False)
            return etree.fromstring(self._bytes(name), parser)
        except etree.XMLSyntaxError as error:
            raise _unreadable(error) from None

    def holds(self, name: str, text: bytes) -> bool:
        return text in self._bytes(name)

    def related(self, name: str = "") -> list[tuple[str, str, str]]:
        """The id, kind and name of each part that a part, or the package itself, refers to."""
        folder, file = posixpath.split(name)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        if name and listing not in self._zip.namelist():
            return []
        return [
            (
                each.get("Id", ""),
                each.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join("/", folder, each.get("Target", ""))).lstrip("/"),
            )
            for each in self.part(listing)
        ]

    def main_part(self) -> str:
        return next((name for _, kind, name in self.related() if kind == "officeDocument"), "")

    def with_parts(self, parts: Mapping[str, Element]) -> bytes:
        """The package with these parts replaced, and every other as it is."""
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as packed:
            for entry in self._zip.infolist():
                if (root := parts.get(entry.filename)) is None:
                    content = self._bytes(entry.filename)
                else:
                    content = etree.tostring(root.getroottree(), encoding="UTF-8", standalone=True)
                copy = zipfile.ZipInfo(entry.filename, entry.date_time)
                packed.writestr(copy, content, entry.compress_type)
        return data.getvalue()

    def _bytes(self, name: str) -> bytes:
        try:
            if self._zip.getinfo(name).file_size > _LARGEST_PART:
                raise SkgError(f"Its part {name} is too large.", "Split it into smaller files.")
            return self._zip.read(name)
        except (KeyError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise _unreadable(error) from None


def _unreadable(error: Exception) -> SkgError:
    return SkgError(
        f"It cannot be read as an Office file ({first_line(error)}).",
        "Save it again, with no password.",
    )
