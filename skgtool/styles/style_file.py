"""A style as one TOML file."""

import os
import tomllib
from collections.abc import Iterator
from dataclasses import fields
from typing import Any

import tomli_w

from skgtool.corpus.plain import BOM, WrongEncoding, read_text
from skgtool.errors import SkgError
from skgtool.files import check_writable, expanded, replacing
from skgtool.styles.record import PAIRS, TEXTS, Style
from skgtool.styles.terms import Term

_KEYS = [field.name for field in fields(Style)]


def read_style(path: str | os.PathLike[str]) -> Style:
    try:
        text = read_text(expanded(path))
    except WrongEncoding as error:
        raise SkgError(error.cause, "Save it as UTF-8.") from None
    return from_toml(text, os.fspath(path))


def write_style(style: Style, path: str | os.PathLike[str]) -> None:
    check_writable(expanded(path))
    with replacing(expanded(path)) as scratch:
        scratch.write_bytes(to_toml(style).encode())


def to_table(style: Style) -> dict[str, Any]:
    table: dict[str, Any] = {name: getattr(style, name) for name in ("name", *TEXTS)}
    table["glossary"] = [{"avoid": term.avoid, "use": term.use} for term in style.glossary]
    for name in PAIRS:
        table[name] = [{"source": old, "rewrite": new} for old, new in getattr(style, name)]
    return table | {"samples": list(style.samples)}


def to_toml(style: Style, *, blanks: bool = False) -> str:
    """With `blanks`, the keys that are not set are there to be filled in."""
    return tomli_w.dumps({key: value for key, value in to_table(style).items() if value or blanks})


def from_toml(text: str, place: str) -> Style:
    try:
        return _style(tomllib.loads(text.removeprefix(BOM)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise SkgError(f"{place} is not TOML: {error}.") from None
    except SkgError as error:
        raise SkgError(f"{place}: {error.cause}", error.remedy) from None


def _style(table: dict[str, Any]) -> Style:
    found: dict[str, Any] = {"name": ""}
    for key, value in table.items():
        if key not in _KEYS:
            raise SkgError(f"A style has no key {key!r}.", f"Use {', '.join(_KEYS)}.")
        if key == "glossary":
            found[key] = tuple(Term(*row) for row in _rows(value, key, "avoid", "use"))
        elif key in PAIRS:
            found[key] = tuple(_rows(value, key, "source", "rewrite"))
        elif key == "samples":
            if not (isinstance(value, list) and all(isinstance(each, str) for each in value)):
                raise SkgError("samples must be a list of strings.")
            found[key] = tuple(value)
        elif isinstance(value, str):
            found[key] = value
        else:
            raise SkgError(f"{key} must be a string.")
    return Style(**found)


def _rows(rows: object, key: str, first: str, second: str) -> Iterator[tuple[str, str]]:
    form = f'Write {key} = [{{ {first} = "...", {second} = "..." }}].'
    if not isinstance(rows, list):
        raise SkgError(f"{key} must be a list.", form)
    for number, row in enumerate(rows, 1):
        fits = isinstance(row, dict) and row.keys() <= {first, second}
        if not (fits and all(isinstance(each, str) for each in row.values())):
            raise SkgError(
                f"Row {number} of {key} must have the strings {first} and {second}.", form
            )
        yield row.get(first, ""), row.get(second, "")
