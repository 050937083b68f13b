"""The model-written rows from which the shipped weights are made."""

import csv
from pathlib import Path

DATA = Path(__file__).with_name("rows")


def read_rows(file: Path) -> list[dict[str, str]]:
    with file.open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
