"""The rows that an experiment scores, and other systems' outputs for them."""

import hashlib
import io
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from skgtool.corpus.examples import EvalRow, Example
from skgtool.corpus.plain import BOM, read_text
from skgtool.errors import SkgError
from skgtool.evaluation.judge import bare_text


def digest_of(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


@dataclass(frozen=True)
class EvalSet:
    name: str
    from_style: str
    to_style: str
    all_rows: Sequence[EvalRow]
    skip: int = 0
    limit: int | None = None

    def __post_init__(self) -> None:
        if self.skip < 0 or (self.limit is not None and self.limit < 1):
            raise SkgError("--skip must be 0 or more, and --limit 1 or more.")
        if self.skip >= len(self.all_rows):
            raise SkgError(
                f"{self.name} has {len(self.all_rows)} rows, so --skip {self.skip} leaves none.",
                "Skip fewer.",
            )

    @cached_property
    def rows(self) -> Sequence[EvalRow]:
        return self.all_rows[self.skip :][: self.limit]

    @cached_property
    def digest(self) -> str:
        return digest_of([(row.source, row.references) for row in self.rows])

    @property
    def references(self) -> list[str]:
        return [text for row in self.rows for text in row.references]

    def read_outputs(self, path: Path, encoding: str = "utf-8") -> list[str]:
        """A line for each row of the file, or for each row chosen. A blank line is an output."""
        text = read_text(path, encoding).removeprefix(BOM)
        # Not splitlines, which also breaks at form feeds and Unicode's separators.
        lines = [line.strip() for line in io.StringIO(text, newline=None)]
        for count, start in ((len(self.all_rows), self.skip), (len(self.rows), 0)):
            if len(lines) >= count and not any(lines[count:]):
                return lines[start : start + len(self.rows)]
        chosen = f", of which {len(self.rows)} are chosen" if self.rows != self.all_rows else ""
        raise SkgError(
            f"{path} has {len(lines)} lines, "
            f"but {self.name} has {len(self.all_rows)} rows{chosen}.",
            "Give one line for each row, with no header.",
        )

    def overlap(self, examples: Iterable[Example]) -> int:
        """Rows whose source or a reference is in a corpus, whatever its case and spacing."""
        rows = [{bare_text(text) for text in (row.source, *row.references)} for row in self.rows]
        wanted = set().union(*rows) - {""}
        texts = (text for example in examples for text in (example.first, example.second) if text)
        found = wanted.intersection(map(bare_text, texts))
        return sum(not found.isdisjoint(row) for row in rows)
