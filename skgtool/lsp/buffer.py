"""One version of a text that is open in the editor, read as `rewrite` would read its file."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from lsprotocol import types

from skgtool.corpus.project import PathSettings, Project
from skgtool.documents import named_format
from skgtool.documents.document import Document, Unit, split_document
from skgtool.documents.kinds import format_of, is_other_kind

# What editors call our formats, for a text whose name gives none.
_LANGUAGES = {
    "markdown": "markdown",
    "gitcommit": "commit",
    "git-commit": "commit",
    "html": "html",
    "latex": "latex",
    "tex": "latex",
    "rst": "rst",
    "restructuredtext": "rst",
}


@dataclass(frozen=True)
class Buffer:
    uri: str
    path: Path | None  # None until it is saved
    language: str
    version: int
    text: str
    unit: Unit

    @cached_property
    def settings(self) -> PathSettings:
        return Project().settings(self.path)

    @cached_property
    def document(self) -> Document:
        """The text split into sentences. A kind of file that `rewrite` refuses has none."""
        if self.path and is_other_kind(self.path):
            return Document(self.text, ())
        named = self.path and (self.settings.format or named_format(self.path))
        format = named or _LANGUAGES.get(self.language) or format_of(self.path or "")
        return split_document(self.text, format)

    def selected(self, selection: types.Range) -> Document:
        """The sentences that the selection touches, or the paragraph at the cursor."""
        whole = self.document
        start, end = sorted((self.offset(selection.start), self.offset(selection.end)))
        # With nothing selected, Helix sends the character at the cursor, and Emacs the word.
        if end - start > 1 and any(map(str.isspace, self.text[start:end])):
            return whole.within(start, end)
        line = whole.position(start)[0]
        on_line = (
            each
            for each in whole.paragraphs
            if whole.position(each[0].start)[0] <= line <= whole.position(each[-1].end)[0]
        )
        nearest = min(
            on_line, key=lambda each: max(each[0].start - start, start - each[-1].end), default=None
        )
        return replace(whole, sentences=tuple(nearest or ()))

    def offset(self, position: types.Position) -> int:
        return self.document.offset(position.line, position.character, self.unit)

    def range(self, start: int, end: int) -> types.Range:
        ends = (types.Position(*self.document.position(each, self.unit)) for each in (start, end))
        return types.Range(*ends)
