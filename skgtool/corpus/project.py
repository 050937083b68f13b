"""A project's choices for its files: `skgtool.toml`, or `[tool.skgtool]` in `pyproject.toml`."""

import os
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from skgtool.documents import FORMATS
from skgtool.documents.kinds import is_other_kind
from skgtool.errors import SkgError

if TYPE_CHECKING:  # slow to import, and most folders have no settings
    from pathspec import GitIgnoreSpec

_TEXTS, _LISTS = ("style", "strength", "format"), ("protect",)


@dataclass(frozen=True)
class PathSettings:
    style: str | None = None
    strength: str | None = None
    format: str | None = None
    protect: tuple[str, ...] = ()
    is_excluded: bool = False


@dataclass(frozen=True)
class _File:
    folder: Path
    usual: dict[str, Any]
    excluded: "GitIgnoreSpec"
    by_path: list[tuple["GitIgnoreSpec", dict[str, Any]]]


class Project:
    """Each path takes its settings from the nearest file at or above it."""

    def __init__(self) -> None:
        self._nearest: dict[Path, _File | None] = {}

    def settings(self, path: Path | None) -> PathSettings:
        """With no path, those for a text that is typed or piped in the current folder."""
        whole = Path(os.path.abspath(path or "."))
        file = self._file_for(whole.parent if path else whole)
        if file is None:
            return PathSettings()
        name = whole.relative_to(file.folder).as_posix() + "/" * whole.is_dir()
        tables = [table for spec, table in file.by_path if path and spec.match_file(name)]
        found = PathSettings(is_excluded=bool(path) and file.excluded.match_file(name))
        for table in [file.usual, *tables]:
            protect = (*found.protect, *table.get("protect", ()))
            found = replace(replace(found, **table), protect=protect)
        # A format for docs/** does not make prose of docs/conf.py.
        return replace(found, format=None) if is_other_kind(whole) else found

    def covers(self, path: Path) -> bool:
        """Whether the file has a project, whatever that says of it."""
        return self._file_for(Path(os.path.abspath(path)).parent) is not None

    def _file_for(self, folder: Path) -> _File | None:
        if folder not in self._nearest:
            is_top = folder == folder.parent or os.path.exists(folder / ".git")
            self._nearest[folder] = _read(folder) or (
                None if is_top else self._file_for(folder.parent)
            )
        return self._nearest[folder]


def _read(folder: Path) -> _File | None:
    path = folder / "skgtool.toml"
    if os.path.isfile(path):
        table = _toml(path)
    elif os.path.isfile(path := folder / "pyproject.toml") and b"skgtool" in path.read_bytes():
        table = _toml(path).get("tool", {}).get("skgtool")
    else:
        return None
    if table is None:
        return None
    _check(table, path, "exclude", "paths")
    excluded, paths = _patterns(table.pop("exclude", []), path), table.pop("paths", {})
    for each in paths.values():
        _check(each, path)
    return _File(folder, table, excluded, [(_patterns([key], path), paths[key]) for key in paths])


def _toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_bytes().decode("utf-8-sig"))
    except ValueError as error:
        raise SkgError(f"{path} is not TOML in UTF-8: {error}.") from None


def _patterns(patterns: list[str], path: Path) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(pattern.removeprefix("./") for pattern in patterns)
    except ValueError as error:
        raise SkgError(f"{path}: {error}.", "Write patterns as in .gitignore.") from None


def _check(table: object, path: Path, *more: str) -> None:
    if not isinstance(table, dict):
        raise SkgError(f"{path}: {table!r} must be a table.", 'As in [paths."docs/**"].')
    keys = (*_TEXTS, *_LISTS, *more)
    for key, value in table.items():
        if key not in keys:
            raise SkgError(f"{path}: there is no setting {key!r} here.", f"Use {', '.join(keys)}.")
        is_list = isinstance(value, list) and all(isinstance(each, str) for each in value)
        if key in _TEXTS and not isinstance(value, str):
            raise SkgError(f"{path}: {key} must be a string.")
        if key in (*_LISTS, "exclude") and not is_list:
            raise SkgError(f"{path}: {key} must be a list of strings.")
        if key == "paths" and not isinstance(value, dict):
            raise SkgError(f"{path}: paths must be a table.", 'As in [paths."docs/**"].')
        if key == "format" and value not in FORMATS:
            raise SkgError(f"{path}: there is no format {value!r}.", f"Pick {', '.join(FORMATS)}.")
