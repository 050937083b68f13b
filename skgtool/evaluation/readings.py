"""Labels from reading rewrites, kept by digest so that the text itself need not be."""

import hashlib
import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from skgtool.corpus.plain import read_lines
from skgtool.errors import SkgError

LABELS = ("good", "weak", "wrong")
_Z = 1.96


@dataclass(frozen=True)
class Share:
    count: int
    total: int

    @property
    def percent(self) -> float:
        return 100 * self.count / self.total

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, in per cent."""
        middle = self.count + _Z**2 / 2
        margin = _Z * math.sqrt(self.count * (1 - self.count / self.total) + _Z**2 / 4)
        scale = 100 / (self.total + _Z**2)
        return max(0, scale * (middle - margin)), min(100, scale * (middle + margin))


def reading_digest(style: str, source: str, output: str) -> str:
    """The key under which a label is kept, whichever system wrote the output."""
    return hashlib.sha256("\0".join((style.lower(), source, output)).encode()).hexdigest()[:16]


def read_labels(path: Path) -> dict[str, str]:
    """Labels by digest, from a TSV with those two columns. A row may have no label yet."""
    labels = {}
    rows = (
        [cell.strip('" \r\n').lower() for cell in line.split("\t")] for line in read_lines(path)
    )
    if next(rows, [])[:2] != ["digest", "label"]:
        raise SkgError(
            f"{path} does not start with the columns digest and label.", "Separate them by a tab."
        )
    for number, row in enumerate(rows, 2):
        digest, label, *_ = (*row, "")
        if label and label not in LABELS:
            raise SkgError(
                f"Line {number} of {path} has the label {label!r}.", "Use good, weak or wrong."
            )
        if label:
            labels[digest] = label
    return labels


def write_labels(path: Path, labels: Mapping[str, str]) -> None:
    rows = [("digest", "label"), *sorted(labels.items())]
    path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
