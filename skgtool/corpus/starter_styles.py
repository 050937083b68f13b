"""The styles that ship in the package. Their pairs are model-labelled."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

from skgtool.corpus.examples import Corpus, Example


@dataclass(frozen=True)
class Starter:
    styles: tuple[str, str]
    summary: str
    example: tuple[str, str]
    aim: str  # as the language model is told it
    experimental: bool = False
    file: str = ""  # where it differs from the name

    @property
    def name(self) -> str:
        return self.styles[1]

    def _bytes(self) -> bytes:
        return (Path(__file__).parent / "starters" / f"{self.file or self.name}.tsv").read_bytes()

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
        "to turn chat, slang and contractions into plain, professional written English",
    ),
    Starter(
        ("blunt", "polite"),
        "Orders and curt replies into courteous ones",
        ("Fix this today.", "Could you please fix this today?"),
        "to make orders, demands and criticism courteous and tactful",
        experimental=True,
    ),
    Starter(
        ("wordy", "concise"),
        "The same facts in fewer words",
        ("We met in order to make a decision.", "We met to decide."),
        "to cut padding and roundabout phrases, and keep every fact",
    ),
    Starter(
        ("toxic", "neutral"),
        "The same point without insults or swearing",
        ("This damn patch is garbage.", "This patch is not good."),
        "to take out every insult and swear word, and keep the point that is made",
        experimental=True,
    ),
    Starter(
        ("negative", "positive"),
        "A review with its sentiment turned around",
        ("The soup was bland.", "The soup was tasty."),
        "to turn every complaint into the opposite praise, changing few words",
    ),
    Starter(
        ("biased", "impartial"),
        "Encyclopaedic prose without slanted words",
        ("Sadly, the legendary club closed.", "The club closed."),
        "to drop or replace loaded words, praise and opinion, as an encyclopaedia would",
        experimental=True,
    ),
    Starter(
        ("modern", "shakespearean"),
        "Today's English into Early Modern English",
        ("Why are you here?", "Wherefore art thou here?"),
        "to say it in the Early Modern English of Shakespeare's plays",
    ),
)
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
