"""Rewrite English text in another style. The names in `__all__` are the public API."""

import importlib
import os
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from skgtool.corpus.documents import read_document
    from skgtool.corpus.examples import Corpus, Example
    from skgtool.corpus.reading import ReadOptions, read_corpus
    from skgtool.documents.document import Document, Edit, split_document
    from skgtool.documents.kinds import format_of
    from skgtool.documents.sentences import Sentence
    from skgtool.errors import Cancelled, SkgError
    from skgtool.graph.parts import BuildOptions
    from skgtool.monitor import Monitor
    from skgtool.resident.workspace import ResidentWorkspace
    from skgtool.strategies.results import Inspection, Rewrite, SentenceRewrite, StyleScore
    from skgtool.strategies.settings import Settings
    from skgtool.styles.glossary_file import read_glossary
    from skgtool.styles.record import Style
    from skgtool.styles.style_file import read_style, write_style
    from skgtool.styles.terms import Term
    from skgtool.workspace import Workspace

__all__ = [
    "BuildOptions",
    "Cancelled",
    "Corpus",
    "Document",
    "Edit",
    "Example",
    "Inspection",
    "Monitor",
    "ReadOptions",
    "ResidentWorkspace",
    "Rewrite",
    "Sentence",
    "SentenceRewrite",
    "Settings",
    "SkgError",
    "Style",
    "StyleScore",
    "Term",
    "Workspace",
    "format_of",
    "read_corpus",
    "read_document",
    "read_glossary",
    "read_style",
    "split_document",
    "write_style",
]

# In a checkout, tui and schema.sql are symlinks to the top level. Where git cannot make symlinks,
# as on Windows, it writes small files instead.
if os.path.isfile(os.path.join(__path__[0], "tui")):
    __path__.append(os.path.dirname(__path__[0]))

# Imported on first use, so that the command line starts quickly.
_HOMES = {
    "corpus.examples": ("Corpus", "Example"),
    "corpus.reading": ("ReadOptions", "read_corpus"),
    "corpus.documents": ("read_document",),
    "documents.document": ("Document", "Edit", "split_document"),
    "documents.kinds": ("format_of",),
    "documents.sentences": ("Sentence",),
    "errors": ("Cancelled", "SkgError"),
    "graph.parts": ("BuildOptions",),
    "monitor": ("Monitor",),
    "resident.workspace": ("ResidentWorkspace",),
    "strategies.results": ("Inspection", "Rewrite", "SentenceRewrite", "StyleScore"),
    "strategies.settings": ("Settings",),
    "styles.glossary_file": ("read_glossary",),
    "styles.record": ("Style",),
    "styles.style_file": ("read_style", "write_style"),
    "styles.terms": ("Term",),
    "workspace": ("Workspace",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
