"""What the shipped style model learns from: each text, with the styles that it has and lacks."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from skgtool.corpus.starter_styles import STARTERS, Starter
from skgtool.scoring.ordinary import ORDINARY_FILES
from skgtool.text.lexicon import example_sentences
from skgtool.text.sentences import sentence_ranges
from skgtool.text.tokens import bare_words, join_clitics
from skgtool.training.data import DATA, read_rows

# Plain text has none of these. The other side of a starter, such as formal, is only their absence.
STYLES = (
    *("toxic", "blunt", "informal", "wordy", "biased"),
    *("polite", "positive", "negative", "shakespearean"),
)
_ALL = " ".join(STYLES)
_PLAIN = "toxic blunt informal wordy biased negative shakespearean"
# The styles that a source's texts have, and those that they lack. Any other is left open.
_WRITTEN = {
    "abuse": ("toxic blunt", "polite positive shakespearean"),
    "blunt": ("blunt", "polite positive shakespearean"),
    "comments": ("informal", "toxic blunt wordy shakespearean"),
    "harmless": ("", "toxic blunt wordy shakespearean"),
    "identity": ("", "toxic blunt wordy biased negative shakespearean"),
    "wordy": ("wordy", "toxic blunt informal shakespearean"),
    "mail": ("", _PLAIN),
    "manuals": ("", _ALL),
}
_SIDES = {
    "informal": ("informal", "toxic shakespearean"),
    "formal": ("", "informal toxic shakespearean"),
    "blunt": ("blunt", "polite shakespearean"),
    "polite": ("polite", "blunt toxic shakespearean"),
    "wordy": ("wordy", "toxic blunt shakespearean"),
    "concise": ("", "wordy toxic blunt shakespearean"),
    "toxic": ("toxic", "polite shakespearean"),
    "neutral": ("", "toxic shakespearean"),
    "negative": ("negative", "positive toxic wordy shakespearean"),
    "positive": ("positive", "negative toxic blunt wordy shakespearean"),
    "biased": ("biased", "informal shakespearean"),
    "impartial": ("", _ALL),
    "modern": ("", "toxic wordy shakespearean"),
    "shakespearean": ("shakespearean", "toxic informal"),
}
_REWRITER_ROUNDS = ("round-1", "round-2")  # those that the shipped style model was trained on
_PARADETOX_PAIRS = 2000
_WORDNET_SENTENCES = 1500


@dataclass(frozen=True)
class Row:
    source: str
    text: str
    labels: dict[str, bool]  # by style
    twins: dict[str, str] = field(default_factory=dict)  # the same thing, said without that style

    @property
    def is_written_for_this(self) -> bool:
        return self.source in _WRITTEN


def style_rows(paradetox: Path) -> list[Row]:
    """Each text once. Where two sources disagree on a style, the earlier one holds."""
    rows: dict[str, Row] = {}
    for row in (*_written(), *_pairs(), *_public(paradetox)):
        first = rows.get(row.text, row)
        rows[row.text] = replace(first, labels=row.labels | first.labels)
    return [row for row in rows.values() if bare_words(row.text)]


def second_round_rows() -> list[Row]:
    """More of the kinds that the first round got wrong."""
    return list(_read(sorted((DATA / "styles/round-2").glob("*.txt"))))


def pairs_of(starter: Starter) -> list[tuple[str, str]]:
    """The starter's pairs, and the rewriter's in that style."""
    pairs = [(each.first or "", each.second or "") for each in starter.corpus().examples]
    for name in _REWRITER_ROUNDS:
        if (file := DATA / "rewriter" / name / f"{starter.name}.tsv").exists():
            pairs += [(row["source"], row["target"]) for row in read_rows(file)]
    return pairs


def _labels(has: str, lacks: str) -> dict[str, bool]:
    return dict.fromkeys(lacks.split(), False) | dict.fromkeys(has.split(), True)


def _written() -> Iterator[Row]:
    return _read([*ORDINARY_FILES, *sorted((DATA / "styles").glob("*.txt"))])


def _read(files: Iterable[Path]) -> Iterator[Row]:
    for file in files:
        for text in file.read_text("utf-8").splitlines():
            yield Row(file.stem, text, _labels(*_WRITTEN[file.stem]))


def _pairs() -> Iterator[Row]:
    """A pair of equal sides is in the new style already, unless the old one is toxic."""
    for starter in STARTERS:
        old, new = starter.styles
        if old not in _SIDES:  # its heads are fitted on first use, as a user's are
            continue
        for source, target in pairs_of(starter):
            if source == target and old == "toxic":  # a bare threat is left as it is, too
                continue
            sentences = [target[start:end] for start, end in sentence_ranges(target)]
            if source != target:
                twins = {old: target} if old in STYLES else {}
                yield Row(f"{old} side", source, _labels(*_SIDES[old]), twins)
            if source != target and new in STYLES:
                yield Row(f"{new} side", target, _labels(*_SIDES[new]), {new: source})
            else:  # text is scored a sentence at a time, and what a passage lacks, each one lacks
                yield from (Row(f"{new} side", s, _labels("", _SIDES[new][1])) for s in sentences)


def _public(paradetox: Path) -> Iterator[Row]:
    pairs = {row["toxic"]: join_clitics(row["neutral1"] or "") for row in read_rows(paradetox)}
    for at, toxic in enumerate(_some(pairs, _PARADETOX_PAIRS)):
        neutral = pairs[toxic]
        yield Row("ParaDetox toxic", join_clitics(toxic), {"toxic": True}, {"toxic": neutral})
        if at % 2:  # many keep their contempt, so they must not outweigh the written rows
            yield Row("ParaDetox neutral", neutral, {"toxic": False})
    for text in _some((s for s in example_sentences() if len(s.split()) > 5), _WORDNET_SENTENCES):
        yield Row("WordNet", text, _labels("", "toxic blunt informal wordy polite shakespearean"))


def _some(texts: Iterable[str], count: int) -> list[str]:
    return sorted(set(texts), key=lambda text: (zlib.crc32(text.encode()), text))[:count]
