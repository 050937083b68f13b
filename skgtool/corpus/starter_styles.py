"""The styles that ship in the package. Their pairs are model-labelled."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from skgtool.corpus.examples import Corpus, Example


@dataclass(frozen=True)
class Starter:
    styles: tuple[str, str]
    summary: str
    example: tuple[str, str]
    experimental: bool = False

    @property
    def name(self) -> str:
        return self.styles[1]

    def _bytes(self) -> bytes:
        return (Path(__file__).parent / "starters" / f"{self.name}.tsv").read_bytes()

    def digest(self) -> str:
        return hashlib.sha256(self._bytes()).hexdigest()

    def corpus(self) -> Corpus:
        rows = self._bytes().decode().splitlines()[1:]
        return Corpus(self.styles, [Example(*row.split("\t")) for row in rows], len(rows))


STARTERS = (
    Starter(
        ("informal", "formal"),
        "Chat and slang into professional English",
        ("idk, lemme check", "I do not know; let me check."),
    ),
    Starter(
        ("blunt", "polite"),
        "Orders and curt replies into courteous ones",
        ("Fix this today.", "Could you please fix this today?"),
    ),
    Starter(
        ("wordy", "concise"),
        "The same facts in fewer words",
        ("We met in order to make a decision.", "We met to decide."),
    ),
    Starter(
        ("toxic", "neutral"),
        "The same point without insults or swearing",
        ("This damn patch is garbage.", "This patch is not good."),
    ),
    Starter(
        ("negative", "positive"),
        "A review with its sentiment turned around",
        ("The soup was bland.", "The soup was tasty."),
    ),
    Starter(
        ("biased", "impartial"),
        "Encyclopaedic prose without slanted words",
        ("Sadly, the legendary club closed.", "The club closed."),
    ),
    Starter(
        ("modern", "shakespearean"),
        "Today's English into Early Modern English",
        ("Why are you here?", "Wherefore art thou here?"),
    ),
)
