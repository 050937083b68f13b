"""Model-written text in no marked style, against which every style is learnt."""

from functools import cache
from pathlib import Path

ORDINARY_FILES = tuple(sorted(Path(__file__).with_name("texts").glob("*.txt")))


@cache
def ordinary_texts() -> tuple[str, ...]:
    return tuple(line for file in ORDINARY_FILES for line in file.read_text("utf-8").splitlines())
