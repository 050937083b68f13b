"""Makes pairs of a style's samples: the model writes each one again in ordinary words."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path

from skgtool.backends.base import Backend
from skgtool.jobs.rewriter import Rewriter
from skgtool.monitor import Monitor
from skgtool.strategies.base import Item
from skgtool.strategies.settings import Settings
from skgtool.styles.record import Pair, Style
from skgtool.styles.samples import evenly_spaced
from skgtool.styles.style_file import read_style
from skgtool.text.tokens import bare_words

_TRIED = 32  # samples; a prompt shows sixteen pairs, and some drafts fail
_TASK = "Writing the plain side of the examples"


def with_samples(
    style: Style,
    samples: Sequence[str],
    settings: Settings,
    monitor: Monitor,
    backend: Backend | None,
) -> Style:
    """The style with the samples that it lacks. Some of them become pairs."""
    known = {*style.samples, *(rewrite for _, rewrite in style.pairs)}
    new = [sample for sample in samples if sample not in known]
    pairs = _pairs(evenly_spaced(new, _TRIED), settings, monitor, backend)
    if not (pairs or style.pairs):
        monitor.warn("The model wrote no plain side that kept the meaning, so there are no pairs.")
    paired = {sample for _, sample in pairs}
    rest = (sample for sample in new if sample not in paired)
    return replace(style, pairs=(*style.pairs, *pairs), samples=(*style.samples, *rest))


def _pairs(
    samples: Sequence[str], settings: Settings, monitor: Monitor, backend: Backend | None
) -> list[Pair]:
    """Pair each sample with a plain rewrite by `guided`, whose guards and checker read it."""
    ordinary = read_style(Path(__file__).with_name("ordinary.toml"))
    rewriter = Rewriter(
        None, replace(settings, strategy="guided"), monitor, backend, style=ordinary
    )
    batches = rewriter.batches(
        [Item(sample) for sample in samples],
        progress=lambda done: monitor.show(_TASK, done, len(samples)),
    )
    pairs = [
        (result.output, result.source)
        for batch in batches
        for result in batch
        if not result.warnings and bare_words(result.output) not in ([], bare_words(result.source))
    ]
    # The first pairs are the model's examples, and it edits about as much as they do.
    return sorted(pairs, key=_likeness)


def _likeness(pair: Pair) -> float:
    return SequenceMatcher(None, bare_words(pair[0]), bare_words(pair[1])).ratio()
