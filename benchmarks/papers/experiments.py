"""Reads the experiments in this folder's TOML files."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from skgtool import Settings, Workspace, read_corpus
from skgtool.corpus.reading import ReadOptions
from skgtool.evaluation import Experiment, MetricOptions

FILES = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.toml"))}
_BATCH = 100  # each round of a batch ends on a few slow rows, so few batches are quicker
_UNPAIRED = ("train.negative.txt", "train.positive.txt")
# Training files only: the SKG paper's own graphs also held the test rows.
GRAPHS = {
    "paradetox": (("toxic", "neutral"), ("train.tsv",)),
    "shakespeare": (("modern", "shakespearean"), ("train.tsv",)),
    "wnc": (("biased", "neutral"), ("train.tsv",)),
    "yelp": (("negative", "positive"), _UNPAIRED),
    "amazon": (("negative", "positive"), _UNPAIRED),
}


@dataclass(frozen=True, kw_only=True)
class Choices:
    """From the command line. They win over a file's own."""

    corpora: Path
    models: Sequence[str] = ()
    strategies: Sequence[str] = ()
    metrics: Sequence[str] = ()
    limit: int | None = None
    large_ppl: bool = False
    lowercase: bool = False
    fresh: bool = False
    decoding: str = "adapted"
    device: str | None = None


@dataclass(frozen=True, kw_only=True)
class PaperTable:
    """One `[[test]]` of a file, with the file's top-level keys as its defaults."""

    title: str
    graph: str
    file: str
    to: str
    metrics: Sequence[str]
    large_metrics: Sequence[str] = ()
    skip: int = 0
    systems: Sequence[str] = ()
    strategies: Sequence[str] = ()
    models: Sequence[str] = ()
    shots: Sequence[int] = ()
    ablation: bool = False
    judge: str | None = None
    # Runs are named by their fields, such as strategy and shots.
    baseline: Mapping[str, Any] = field(default_factory=lambda: {"strategy": "copy"})
    published: Sequence[Mapping[str, Any]] = ()  # a run's fields, and the paper's scores for it
    published_in: str = ""

    def experiment(self, choices: Choices) -> Experiment:
        folder = choices.corpora / self.graph
        large = self.large_metrics if choices.large_ppl else ()
        return Experiment(
            files=[folder / self.file],
            to=self.to,
            graph=None if self.systems else self.graph,
            skip=self.skip,
            limit=choices.limit,
            systems=[folder / path for path in self.systems],
            strategies=choices.strategies or self.strategies,
            models=choices.models or self.models,
            shots=self.shots,
            ablation=self.ablation,
            metrics=[*(choices.metrics or self.metrics), *large],
            fresh=choices.fresh,
            batch_size=_BATCH,
            settings=Settings(device=choices.device, decoding=choices.decoding),
            scoring=MetricOptions(
                judge=self.judge, lowercase=choices.lowercase, device=choices.device
            ),
        )


def read_tables(name: str) -> list[PaperTable]:
    shared = tomllib.loads(FILES[name].read_text(encoding="utf-8"))
    tests = shared.pop("test")
    return [PaperTable(**shared | test) for test in tests]


def build_if_absent(workspace: Workspace, corpora: Path, name: str) -> None:
    if not any(graph.name == name for graph in workspace.graphs()):
        styles, files = GRAPHS[name]
        paths = [corpora / name / file for file in files]
        workspace.build(name, read_corpus(paths, ReadOptions(styles=styles), workspace.monitor))
