"""JSON Lines, or a JSON array of objects, as a table: one column for each key."""

import json
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from skgtool.corpus.delimited import Row
from skgtool.corpus.plain import check_row, is_text, opening, read_lines, read_text
from skgtool.errors import SkgError

_MAX_KEYS = 1000
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None)
_ARRAY = re.compile(r"\ufeff?\s*+\[\s*+(?=\{)")
_AFTER_ELEMENT = re.compile(r"\s*+(?:,\s*+|(?P<end>\]\s*+\Z))")

Record = tuple[int, str, dict[str, Any]]  # its line, its text and its value


def json_keys(path: Path, encoding: str, wanted: Collection[str] = ()) -> tuple[str, ...]:
    """The keys that are columns. A nested key, outer.inner, is one only if it is `wanted`."""
    keys: dict[str, str] = {}
    for number, _, value in _records(path, encoding):
        keys |= _fields(value, wanted, f"{path}, line {number}")
        if len(keys) > _MAX_KEYS:
            raise SkgError(
                f"{path}, line {number}: the rows have over {_MAX_KEYS:,} different keys.",
                "Give every row the same keys.",
            )
    return tuple(keys)


def json_rows(path: Path, encoding: str, keys: tuple[str, ...]) -> Iterator[Row]:
    for number, raw, value in _records(path, encoding):
        fields = _fields(value, keys, f"{path}, line {number}")
        held = tuple(
            at
            for at, key in enumerate(keys)
            if key in fields and not isinstance(value.get(key), dict | list)
        )
        yield Row(number, tuple(fields.get(key, "") for key in keys), raw, held)


def _records(path: Path, encoding: str) -> Iterator[Record]:
    if _ARRAY.match(opening(path, encoding)):
        yield from _elements(path, read_text(path, encoding).removeprefix("\ufeff"))
        return
    for number, line in enumerate(read_lines(path, encoding), 1):
        try:
            value = _DECODER.decode(line) if line.strip() else {}
        except (ValueError, RecursionError):
            value = None
        yield number, line, _as_object(value, path, number)


def _elements(path: Path, text: str) -> Iterator[Record]:
    """Each element with the text before it, and the last with the array's end too."""
    taken, at, number = 0, text.index("{"), 1
    number += text.count("\n", 0, at)
    while taken < len(text):
        try:
            value, end = _DECODER.raw_decode(text, at)
        except (ValueError, RecursionError):
            value, end = None, at
        after = _AFTER_ELEMENT.match(text, end)
        value = _as_object(after and value, path, number)
        assert after is not None
        check_row(text[at:end], f"{path}, line {number}")
        end = after.end() if after["end"] else end
        yield number, text[taken:end], value
        number += text.count("\n", at, after.end())
        taken, at = end, after.end()


def _as_object(value: object, path: Path, line: int) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise SkgError(
            f"{path}, line {line}: this is not a JSON object.",
            "A table in JSON has one whole object on each line, or is one array of objects.",
        )
    return value


def _fields(record: dict[str, Any], wanted: Collection[str], place: str) -> dict[str, str]:
    fields = {key: _text(value) for key, value in record.items()}
    for key, value in record.items():
        if isinstance(value, list):  # several references, as the columns key[1], key[2]
            fields |= {f"{key}[{at}]": _text(each) for at, each in enumerate(value[:10], 1)}
    for name in wanted:
        if "." in name and name not in fields and (found := _nested(record, name)) is not None:
            fields[name] = found
    if not is_text("".join([*fields, *fields.values()])):
        raise SkgError(
            f"{place}: a \\u escape stands for no character of text.", "Remove or complete it."
        )
    return fields


def _nested(value: object, name: str) -> str | None:
    for key in name.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, str) else None


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else value if type(value) is str else ""
