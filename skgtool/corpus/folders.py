"""The documents among some files and folders, less what git ignores and the project excludes."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from pathspec import GitIgnoreSpec

from skgtool.corpus.project import Project
from skgtool.corpus.table import table_kind
from skgtool.documents.kinds import is_document

Ignores = list[tuple[Path, GitIgnoreSpec]]  # each folder's patterns, the outermost first
_LICENCE = re.compile(r"(?i)licen[cs]es?(?:[-_.]|$)|(?-i:COPYING|NOTICE)")


def documents_in(paths: Iterable[Path], project: Project, *, tables: bool = False) -> list[Path]:
    """The documents in these files and folders, each once.

    A file that is named directly is taken whatever its kind, even if git ignores it.
    With `tables`, a folder gives its tables instead.
    """
    found: dict[str, Path] = {}
    for path in paths:
        above = _ignores_above(Path(os.path.abspath(path))) if path.is_dir() else []
        for file in _walk(path, above, project, tables) if path.is_dir() else [path]:
            if not project.settings(file).is_excluded:
                found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def _walk(folder: Path, ignores: Ignores, project: Project, tables: bool) -> Iterator[Path]:
    whole = Path(os.path.abspath(folder))
    ignores = [*ignores, *_patterns(whole, ".gitignore")]
    for path in sorted(folder.iterdir()):
        # A link may lead out of the project, and ~$ opens the name of Word's lock file.
        if path.name.startswith((".", "~$")) or path.is_symlink():
            continue
        if _LICENCE.match(path.name):  # its wording is not the project's to change
            continue
        settings = project.settings(path)
        if _is_ignored(whole / path.name, ignores) or settings.is_excluded:
            continue
        if path.is_dir():
            if not (path / "pyvenv.cfg").exists() and path.name != "node_modules":
                yield from _walk(path, ignores, project, tables)
        elif path.is_file() and (
            table_kind(path) if tables else settings.format or is_document(path)
        ):
            yield path


def _ignores_above(folder: Path) -> Ignores:
    """The ignore patterns from the repository's root down to this folder's parent."""
    chain = [folder, *folder.parents]
    top = next((at for at, each in enumerate(chain) if os.path.exists(each / ".git")), 0)
    outer = (each for parent in chain[top:0:-1] for each in _patterns(parent, ".gitignore"))
    return [*_patterns(chain[top], ".git/info/exclude"), *outer]


def _patterns(folder: Path, name: str) -> Ignores:
    if not os.path.isfile(folder / name):
        return []
    lines = []
    for line in (folder / name).read_text("utf-8-sig", "surrogateescape").splitlines():
        with suppress(ValueError):  # git too passes over a pattern that it cannot read
            GitIgnoreSpec.from_lines([line])
            lines.append(line)
    return [(folder, GitIgnoreSpec.from_lines(lines))]


def _is_ignored(path: Path, ignores: Ignores) -> bool:
    ending = "/" * path.is_dir()
    verdicts = (
        spec.check_file(path.relative_to(folder).as_posix() + ending).include
        for folder, spec in reversed(ignores)
    )
    return next((verdict for verdict in verdicts if verdict is not None), False)
