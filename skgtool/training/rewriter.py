"""Makes the shipped rewriter: one adapter for starters and house styles, trained in rounds."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from skgtool.backends import DEFAULT_MODEL
from skgtool.corpus.starter_styles import STARTERS
from skgtool.files import replacing
from skgtool.monitor import Monitor
from skgtool.rewriting.prompts import AdapterPrompt
from skgtool.training.adapter import RATE, AdapterTrainer
from skgtool.training.data import DATA, read_rows
from skgtool.training.loop import Schedule
from skgtool.training.packing import TrainingPair

# These styles have no pairs of their own here. The first rounds each take a share of their
# starter's, and a later one only enough that they are not forgotten.
_FROM_STARTERS = ("positive", "impartial", "shakespearean")
_SHARES, _LATER_SHARES = 3, 16
_SHOWN = 5


def train_rewriter(work: Path, device: str | None, workers: int, monitor: Monitor) -> Path:
    """Make one pass over each round's pairs. What `work` already holds is not done again."""
    trainer = AdapterTrainer(DEFAULT_MODEL, device, monitor)
    rounds = sorted((DATA / "rewriter").iterdir())
    for number, folder in enumerate(rounds):
        adapter = work / folder.name
        if not adapter.exists():
            pairs = [*_pairs_in(folder), *_starter_pairs(number)]
            monitor.note(f"{folder.name}: {len(pairs):,} pairs")
            # Later rounds refine what is there.
            rate = RATE * (0.6 if number else 1)
            schedule = Schedule(rate, checkpoint=adapter.with_suffix(".pt"), workers=workers)
            trainer.train(pairs, 1, schedule, seed=number)
            with replacing(adapter) as scratch:
                trainer.save(scratch)
        trainer.start_from(adapter)
    return adapter


def _pairs_in(folder: Path) -> Iterator[TrainingPair]:
    for file in sorted(folder.glob("*.tsv")):
        if file.stem == "shown":
            yield from _pairs_after_examples(file)
            continue
        for row in read_rows(file):
            described = row.get("description")
            prompt = AdapterPrompt(description=described) if described else AdapterPrompt(file.stem)
            yield TrainingPair(prompt, row["source"], row["target"])


def _pairs_after_examples(file: Path) -> Iterator[TrainingPair]:
    """A style's first pairs are its prompt's examples, and the rest are learnt."""
    for _, rows in groupby(read_rows(file), itemgetter("style")):
        pairs = tuple((row["source"], row["target"]) for row in rows)
        prompt = AdapterPrompt(examples=pairs[:_SHOWN])
        yield from (TrainingPair(prompt, *pair) for pair in pairs[_SHOWN:])


def _starter_pairs(share: int) -> Iterator[TrainingPair]:
    shares = _SHARES if share < _SHARES else _LATER_SHARES
    for starter in STARTERS:
        if starter.name in _FROM_STARTERS:
            for at, pair in enumerate(list(starter.corpus().examples)[share % shares :: shares]):
                # Sentiment is asked for in both directions.
                side = 0 if starter.name == "positive" and at % 3 == 0 else 1
                prompt = AdapterPrompt(starter.styles[side])
                yield TrainingPair(prompt, pair.side(1 - side) or "", pair.side(side) or "")
