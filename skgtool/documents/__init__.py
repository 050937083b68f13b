"""Where the prose of a document is, and how edits go back into it.

A format is a module with `prose(text)`, or with `unpack(data)` if its files are not text, and a
line in `FORMATS`. `blocks.py` has the types that these return.
"""

import importlib
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import PurePath
from types import ModuleType

from skgtool.errors import SkgError


@dataclass(frozen=True)
class Format:
    module: str
    names: str  # glob patterns for its files' names, in lower case, separated by spaces
    is_packed: bool = False  # its text is unpacked from bytes, and edits are packed back


FORMATS = {
    "plain": Format("plain", "*.txt *.text readme"),
    "markdown": Format("markdown", "*.md *.markdown *.mdown *.mkd *.mdx *.qmd *.rmd"),
    "commit": Format("commit", "commit_editmsg merge_msg squash_msg tag_editmsg"),
    "eml": Format("eml", "*.eml", is_packed=True),
    "html": Format("html", "*.html *.htm *.xhtml"),
    "rst": Format("rst", "*.rst *.rest *.rst.txt"),
    "latex": Format("latex", "*.tex *.ltx *.latex"),
    "srt": Format("subtitles", "*.srt"),
    "vtt": Format("subtitles", "*.vtt"),
    "docx": Format("word", "*.docx", is_packed=True),
}


def module_of(format: str) -> ModuleType:
    """Imported on first use, with its parser."""
    if format not in FORMATS:
        raise SkgError(f"There is no format named {format!r}.", f"Pick {', '.join(FORMATS)}.")
    return importlib.import_module(f"{__name__}.{FORMATS[format].module}")


def named_format(path: str | PurePath) -> str | None:
    """The format that a file's name gives, if it gives one. The longest pattern wins."""
    name = PurePath(path).name.lower()
    matches = (
        (len(pattern), key)
        for key, format in FORMATS.items()
        for pattern in format.names.split()
        if fnmatchcase(name, pattern)
    )
    return max(matches, default=(0, None))[1]
