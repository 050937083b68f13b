"""What the meaning checker learns from: each row is a style, a source, a rewrite and a label."""

import random
from collections.abc import Iterator

from skgtool.corpus.starter_styles import STARTERS
from skgtool.rewriting.alignment import aligned
from skgtool.rewriting.checker import ANY_STYLE
from skgtool.text.sentences import sentence_ranges
from skgtool.text.tokens import bare_words
from skgtool.training.data import DATA, read_rows

Labelled = tuple[str, str, str, str]
_DROPPED = "-"
_FROM_STARTERS = ("impartial", "shakespearean")


def first_round(chance: random.Random) -> list[Labelled]:
    """Plain cases of each label, in every style."""
    rows = [*_written("written-1", chance), *_from_pairs(chance), *_small_edits(chance)]
    return _partly_unnamed([*_share(rows, 0.4, chance), *_written("written-2", chance)], chance)


def second_round(chance: random.Random) -> list[Labelled]:
    """The slips that the rewriter really makes, and some plain cases lest they be forgotten."""
    plain = _share([*_written("written-1", chance), *_small_edits(chance)], 0.08, chance)
    return _partly_unnamed([*_written("written-3", chance), *_drafts(), *plain], chance)


def third_round(chance: random.Random) -> list[Labelled]:
    """Sentences that need no change, since most of the copies that it has met were weak."""
    written = [row for name in ("written-1", "written-2") for row in _written(name, chance)]
    plain = _share([*written, *_from_pairs(chance), *_small_edits(chance)], 0.06, chance)
    slips = _share([*_written("written-3", chance), *_drafts()], 0.2, chance)
    return _partly_unnamed([*_unchanged(chance), *plain, *slips], chance)


def fourth_round(chance: random.Random) -> list[Labelled]:
    """Thorough rewrites, each beside a slip, lest it take much rewording for a changed meaning."""
    earlier = [*_written("written-3", chance), *_drafts(), *_unchanged(chance)]
    plain = _share([*_small_edits(chance)], 0.15, chance)
    rows = [*_written("written-4", chance), *_share(earlier, 0.15, chance), *plain]
    return _partly_unnamed(rows, chance)


def _share(rows: list[Labelled], share: float, chance: random.Random) -> list[Labelled]:
    """A source's rewrites stay together, since their contrast is what teaches."""
    is_kept = {row[1]: chance.random() < share for row in rows}
    return [row for row in rows if is_kept[row[1]]]


def _partly_unnamed(rows: list[Labelled], chance: random.Random) -> list[Labelled]:
    """A user's own style has a name that the checker never saw."""
    return [
        (ANY_STYLE, *row[1:]) if row[3] != "weak" and row[2] and chance.random() < 0.1 else row
        for row in rows
    ]


def _written(name: str, chance: random.Random) -> Iterator[Labelled]:
    """Rewrites that were made good, wrong and weak on purpose."""
    for row in read_rows(DATA / "checker" / f"{name}.tsv"):
        style, source = row["style"], row["source"]
        for label in ("good", "wrong", "weak"):
            if row[label]:
                yield style, source, "" if row[label] == _DROPPED else row[label], label
        if row["good"] != source and chance.random() < 0.4:
            yield style, source, source, "weak"


def _drafts() -> Iterator[Labelled]:
    """The rewriter's own drafts of unseen sources, labelled, and their corrections."""
    for row in read_rows(DATA / "checker" / "drafts.tsv"):
        yield row["style"], row["source"], row["rewrite"], row["label"]


def _unchanged(chance: random.Random) -> Iterator[Labelled]:
    """Signatures and fragments, and a share of the sentences that the rewriter's pairs keep."""
    for row in read_rows(DATA / "checker" / "unchanged.tsv"):
        yield row["style"], row["source"], row["source"], "good"
    for style, message, target in _pairs():
        for sentence in (message[start:end] for start, end in sentence_ranges(message)):
            if sentence in target and chance.random() < 0.5:
                yield style, sentence, sentence, "good"


def _from_pairs(chance: random.Random) -> Iterator[Labelled]:
    """A share of the rewriter's pairs, a sentence at a time."""
    for style, message, target in _pairs():
        sentences = [message[start:end] for start, end in sentence_ranges(message)]
        for part in aligned(sentences, target):
            source = " ".join(sentences[at] for at in part.sources)
            if chance.random() < 0.3:
                yield style, source, part.text, "good"
                if bare_words(source) != bare_words(part.text) and chance.random() < 0.3:
                    yield style, source, source, "weak"


def _small_edits(chance: random.Random) -> Iterator[Labelled]:
    """Without these, it takes any rewrite that is near its source for an unfinished one."""
    for starter in STARTERS:
        for pair in starter.corpus().examples:
            source, target, draw = pair.first or "", pair.second or "", chance.random()
            if starter.name == "positive" or draw > 0.2:
                continue
            yield starter.name, source if draw < 0.15 else target, target, "good"
            if draw < 0.06 and bare_words(source) != bare_words(target):
                yield starter.name, source, source, "weak"
    for style, _, target in _pairs():
        for start, end in sentence_ranges(target):
            if chance.random() < 0.05:
                yield style, target[start:end], target[start:end], "good"


def _pairs() -> Iterator[tuple[str, str, str]]:
    for file in sorted((DATA / "rewriter").glob("round-1/*.tsv")):
        yield from ((file.stem, row["source"], row["target"]) for row in read_rows(file))
    for starter in STARTERS:
        if starter.name in _FROM_STARTERS:
            for pair in starter.corpus().examples:
                yield starter.name, pair.first or "", pair.second or ""
