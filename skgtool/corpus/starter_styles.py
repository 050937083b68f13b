"""The styles that ship in the package. Their pairs are model-labelled."""

import hashlib
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path

from skgtool.corpus.examples import Corpus, Example

_FOLDER = Path(__file__).with_name("starters")


@dataclass(frozen=True)
class Starter:
    styles: tuple[str, str]
    summary: str
    example: tuple[str, str]
    aim: str  # as the language model is told it
    experimental: bool = False
    file: str = ""  # where it differs from the name
    may_drop: str = ""
    may_change: str = "wording"

    @property
    def name(self) -> str:
        return self.styles[1]

    def _bytes(self) -> bytes:
        return (_FOLDER / f"{self.file or self.name}.tsv").read_bytes()

    def digest(self) -> str:
        return hashlib.sha256(self._bytes()).hexdigest()

    def corpus(self) -> Corpus:
        rows = self._bytes().decode().splitlines()[1:]
        return Corpus(self.styles, [Example(*row.split("\t")) for row in rows], len(rows))


def _read(name: str) -> Starter:
    """A style's file, with a table for what only a starter has."""
    record = tomllib.loads((_FOLDER / f"{name}.toml").read_text("utf-8"))
    own = record["starter"]
    return Starter(
        (own["from"], record["name"]),
        own["summary"],
        (own["source"], own["rewrite"]),
        record["description"],
        own["experimental"],
        may_drop=record["may_drop"],
        may_change=record["may_change"],
    )


_NAMES = ("formal", "polite", "concise", "neutral", "positive", "impartial", "shakespearean")
STARTERS = tuple(map(_read, _NAMES))
# Corpora of bias say "neutral", a name that the toxic starter has taken.
_RENAMED = tuple(
    replace(each, styles=("biased", "neutral"), file=each.name)
    for each in STARTERS
    if each.name == "impartial"
)


def starter_for(styles: tuple[str, str]) -> Starter | None:
    """The starter with these two styles, in either order, and under these names."""
    wanted = {style.lower() for style in styles}
    return next((each for each in (*STARTERS, *_RENAMED) if set(each.styles) == wanted), None)
