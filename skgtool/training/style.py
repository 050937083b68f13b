"""`skgtool train`: tunes a model on a graph's pairs, for a set time."""

import random
import shutil
import time
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from skgtool.backends import DEFAULT_MODEL
from skgtool.backends.adapters import base_of
from skgtool.backends.huggingface import FAMILIES
from skgtool.backends.pretrained import load_config
from skgtool.errors import SkgError
from skgtool.files import replacing
from skgtool.monitor import Monitor
from skgtool.rewriting.drafting import Attempt, write
from skgtool.rewriting.segments import Segment, Sentence
from skgtool.rewriting.shipped import REWRITER, shipped_style
from skgtool.rewriting.trained import set_aside, training_folder
from skgtool.rewriting.writers import Writer, adapter_prompt, shipped_writer, trained_writer
from skgtool.scoring.model import StyleModel
from skgtool.strategies.base import Context
from skgtool.strategies.demonstrations import is_crowd_made
from skgtool.strategies.direction import Direction
from skgtool.strategies.settings import Settings
from skgtool.text.natural import respaced, without_verse_capitals

_FEWEST_PAIRS = 5
_HELD_OUT = 100
_MOST_EPOCHS = 12  # a small corpus is learnt by heart long before the time is up
_FEWEST_PAIRS_SEEN = 1200  # by an adapter, which takes dozens in one step
_MOST_PAIRS_SEEN = 100_000  # all are prepared before the first step
Pair = tuple[str, str]


@dataclass(frozen=True)
class HeldOutScore:
    bleu: float  # lower-cased, against the pairs' own rewrites
    in_style: float  # per cent, by the style model

    def beats(self, other: "HeldOutScore") -> bool:
        """By the product of the two, which ranks as GM2 does."""
        return self.bleu * self.in_style > other.bleu * other.in_style


@dataclass(frozen=True)
class Training:
    folder: Path
    device: str
    pairs: int
    epochs: float
    held_out: int
    trained: HeldOutScore
    copy: HeldOutScore
    shipped: HeldOutScore | None = None  # if the shipped adapter writes this style
    in_use: bool = True


def train(
    direction: Direction,
    monitor: Monitor,
    minutes: float,
    model: str | None,
    device: str | None,
    seed: int,
) -> Training:
    if not 0 < minutes < float("inf"):
        raise SkgError("The minutes must be a number above 0.")
    pairs, held_out = _split(direction)
    name = model or DEFAULT_MODEL
    folder, used, epochs = _tune(pairs, direction, name, device, minutes, seed, monitor)
    monitor.progress("Scoring held-out pairs")
    context = Context(direction, Settings(model=name, device=device), monitor)
    sources = [source for source, _ in held_out]
    attempts = [Attempt(Segment([Sentence(at, text, ())])) for at, text in enumerate(sources)]
    style_model = StyleModel(direction, monitor)

    def score(writer: Writer) -> HeldOutScore:
        """Of first drafts, steered by the graph as they are in use."""
        drafts = write(attempts, writer, context)
        return _score([draft.text for draft in drafts], held_out, style_model)

    writer = trained_writer(context)
    assert writer
    trained, copy = score(writer), _score(sources, held_out, style_model)
    rival = shipped_writer(context) if writer.adapter else None
    shipped = score(rival) if rival else None
    monitor.show("Scoring held-out pairs", 1, 1)
    # A short run can undo more than it teaches.
    in_use = not (shipped and shipped.beats(trained))
    if in_use:
        for older in set(folder.parent.iterdir()) - {folder}:
            shutil.rmtree(older, ignore_errors=True)
    else:
        folder = set_aside(folder)
    return Training(folder, used, len(pairs), epochs, len(held_out), trained, copy, shipped, in_use)


def _split(direction: Direction) -> tuple[list[Pair], list[Pair]]:
    """By source, so that a held-out sentence is not met with another of its rewrites."""
    side, name = direction.side, direction.graph.info.name
    both = ((each.side(1 - side), each.side(side)) for each in direction.graph.examples)
    tidy = ((respaced(old), respaced(new)) for old, new in both if old and new)
    recase = is_crowd_made(direction.graph)  # a person's own capitals are meant
    pairs = sorted((old, without_verse_capitals(new, old) if recase else new) for old, new in tidy)
    sources = sorted({source for source, _ in pairs}, key=lambda s: (zlib.crc32(s.encode()), s))
    if len(sources) < _FEWEST_PAIRS:
        raise SkgError(
            f"The graph {name!r} has {len(sources)} pairs; training needs {_FEWEST_PAIRS}.",
            "Build it from a table with a sentence and its rewrite on each row.",
        )
    held = set(sources[: min(_HELD_OUT, max(1, len(sources) // 10))])
    held_out = {source: target for source, target in pairs if source in held}
    return [pair for pair in pairs if pair[0] not in held], list(held_out.items())


def _tune(
    pairs: Sequence[Pair],
    direction: Direction,
    name: str,
    device: str | None,
    minutes: float,
    seed: int,
    monitor: Monitor,
) -> tuple[Path, str, float]:
    """The saved folder, the device and the passes made. The model is freed on return."""
    from skgtool.training import adapter, seq2seq
    from skgtool.training.loop import Schedule
    from skgtool.training.packing import TrainingPair

    config = load_config(name, monitor)
    trainer: adapter.AdapterTrainer | seq2seq.Seq2SeqTrainer
    most = _MOST_EPOCHS
    if config.is_encoder_decoder:
        trainer, rate = seq2seq.Seq2SeqTrainer(name, device, monitor), seq2seq.RATE
    elif config.model_type in FAMILIES and config.model_type != "gpt2":
        trainer, rate = adapter.AdapterTrainer(name, device, monitor, seed), adapter.RATE
        most = max(most, _FEWEST_PAIRS_SEEN // len(pairs))
        if shipped_style(direction) and base_of(REWRITER) == name:
            trainer.start_from(REWRITER)
            rate = adapter.GENTLE_RATE if is_crowd_made(direction.graph) else rate
    else:
        remedy = "Use a LLaMA-like model, or an encoder-decoder such as google/flan-t5-small."
        raise SkgError(f"{name} cannot be trained.", remedy)
    chosen = random.Random(seed).sample(pairs, min(len(pairs), _MOST_PAIRS_SEEN))
    prompt, most = adapter_prompt(direction), min(most, _MOST_PAIRS_SEEN // len(chosen))
    epochs = trainer.train(
        [TrainingPair(prompt, *pair) for pair in chosen], most, Schedule(rate, minutes), seed
    )
    return _save(trainer.save, direction), trainer.device, epochs * len(chosen) / len(pairs)


def _save(save: Callable[[Path], None], direction: Direction) -> Path:
    """The newest folder is the one in use, so the old model serves until the new one is whole."""
    home = training_folder(direction)
    home.mkdir(exist_ok=True)
    folder = home / str(time.time_ns())
    with replacing(folder) as scratch:
        try:
            save(scratch)
        except Exception as error:  # the writers are in Rust, with errors of their own
            raise SkgError(
                f"The model could not be saved in {home}.", "Free some space."
            ) from error
    return folder


def _score(outputs: Sequence[str], pairs: Sequence[Pair], model: StyleModel) -> HeldOutScore:
    from sacrebleu import corpus_bleu

    bleu = corpus_bleu(outputs, [[target for _, target in pairs]], lowercase=True, force=True)
    in_style = sum(chance > 0.5 for chance in model.against_the_source(outputs))
    return HeldOutScore(bleu.score, 100 * in_style / len(outputs))
