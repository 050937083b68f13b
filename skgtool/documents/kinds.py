"""Files that are known not to be prose in a format of ours."""

import os
from fnmatch import fnmatchcase
from pathlib import PurePath

from skgtool.documents import named_format
from skgtool.errors import SkgError

_AS_PLAIN = "Pass --plain to treat all of it as prose."
_EXPORT = "Save its text as .docx or .txt."
_KINDS = {
    ("a PDF", _EXPORT): ".pdf",
    ("a word processor's file that is not .docx", _EXPORT): ".doc .docm .odt .rtf .pages .wpd",
    ("a presentation", _EXPORT): ".ppt .pptx .odp .key",
    ("an e-book", _EXPORT): ".epub .mobi",
    ("a mailbox or an Outlook message", "Save the message as .eml."): ".mbox .msg .pst",
    ("an image, a recording or an archive", "Name a text file."): """
        .png .jpg .jpeg .gif .webp .svg .eps .ps .mp3 .mp4 .wav .zip .gz .tar .7z .db .sqlite""",
    ("a table", "Name its column of text with --column."): """
        .csv .tsv .tab .json .jsonl .ndjson .xlsx .xlsm .xls .ods""",
    ("source code", _AS_PLAIN): """
        .py .pyi .ipynb .js .mjs .cjs .jsx .ts .tsx .vue .svelte .c .h .cc .cpp .hpp .cs .java .kt
        .scala .go .rs .rb .php .pl .lua .r .jl .swift .m .hs .ml .ex .exs .erl .clj .el .dart .sh
        .bash .zsh .fish .ps1 .bat .sql .css .scss .less .sty .cls .cmake .tf .diff .patch
        makefile dockerfile cmakelists.txt""",
    ("data or settings", _AS_PLAIN): """
        .yaml .yml .toml .ini .cfg .conf .env .xml .plist .properties .lock .po .pot .bib .ics .vcf
        requirements*.txt constraints*.txt robots.txt""",
    ("in a markup language that skgtool cannot parse", _AS_PLAIN): """
        .adoc .asciidoc .org .textile .typ .pod .texi .ass .ssa""",
}
_SIGNATURES = {b"%PDF-": "a.pdf", b"{\\rtf": "a.rtf"}


def format_of(path: str | os.PathLike[str], start: bytes = b"") -> str:
    """The format for a file of this name and these first bytes: plain text if it is unknown.

    Raises `SkgError` for a known kind that has no format.
    """
    signed = (name for mark, name in _SIGNATURES.items() if start.startswith(mark))
    if refusal := _refusal(next(signed, PurePath(path).name)):
        raise SkgError(f"{os.fspath(path)} is {refusal[0]}.", refusal[1])
    return named_format(PurePath(path)) or "plain"


def is_document(path: PurePath) -> bool:
    """Whether a file that nobody named, but that is in a folder, should be taken for prose."""
    return named_format(path) is not None and not is_other_kind(path)


def is_other_kind(path: PurePath) -> bool:
    return _refusal(path.name) is not None


def check_name_fits(path: PurePath, format: str) -> None:
    """Text must not be saved under a name that promises a Word file or a PDF, nor the reverse."""
    refusal = _refusal(path.name)
    promises_more = refusal is not None and refusal[1] == _EXPORT
    promises_more = promises_more or path.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods")
    if promises_more or (named_format(path) == "docx") != (format == "docx"):
        suffix = ".docx" if format == "docx" else "the source's suffix"
        raise SkgError(
            f"{path} would not be what its name says: a rewrite keeps its source's format.",
            f"End the name with {suffix}.",
        )


def _refusal(name: str) -> tuple[str, str] | None:
    """What kind of file this is and what to do about it, if it is refused."""
    name = name.lower()
    for kind, patterns in _KINDS.items():
        if any(_matches(name, pattern) for pattern in patterns.split()):
            return kind
    return None


def _matches(name: str, pattern: str) -> bool:
    if pattern.startswith("."):  # a suffix is refused only until a format claims it
        return name.endswith(pattern) and named_format(pattern) is None
    return fnmatchcase(name, pattern)
