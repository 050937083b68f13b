"""JSON Lines as a table: one column for each key."""

import json
from collections.abc import Iterator
from pathlib import Path

from skgtool.corpus.delimited import Row
from skgtool.corpus.plain import is_text, read_lines
from skgtool.errors import SkgError

_MAX_KEYS = 1000


def json_keys(path: Path, encoding: str) -> tuple[str, ...]:
    keys: dict[str, str] = {}
    for number, line in enumerate(read_lines(path, encoding), 1):
        keys |= _fields(line, f"{path}, line {number}")
        if len(keys) > _MAX_KEYS:
            raise SkgError(
                f"{path}, line {number}: the rows have over {_MAX_KEYS:,} different keys.",
                "Give every row the same keys.",
            )
    return tuple(keys)


def json_rows(path: Path, encoding: str, keys: tuple[str, ...]) -> Iterator[Row]:
    for number, line in enumerate(read_lines(path, encoding), 1):
        fields = _fields(line, f"{path}, line {number}")
        yield Row(number, tuple(fields.get(key, "") for key in keys), line)


def _fields(line: str, place: str) -> dict[str, str]:
    if not line.strip():
        return {}
    try:
        parsed = json.loads(line, parse_int=str, parse_float=str, parse_constant=lambda _: None)
    except (ValueError, RecursionError):
        parsed = None
    if not isinstance(parsed, dict):
        raise SkgError(
            f"{place}: this is not a JSON object.", "JSON Lines has one whole object on each line."
        )
    fields = {key: _text(value) for key, value in parsed.items()}
    for key, value in parsed.items():
        if isinstance(value, list):  # several references, as the columns key[1], key[2]
            fields |= {f"{key}[{at}]": _text(each) for at, each in enumerate(value[:10], 1)}
    if not is_text("".join([*fields, *fields.values()])):
        raise SkgError(
            f"{place}: a \\u escape stands for no character of text.", "Remove or complete it."
        )
    return fields


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else value if type(value) is str else ""
