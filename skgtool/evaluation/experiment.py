"""One call that generates, scores and stores every row of a table."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from skgtool.corpus.reading import ReadOptions, read_test_set
from skgtool.corpus.starter_styles import STARTERS
from skgtool.errors import SkgError
from skgtool.evaluation.generation import Generator
from skgtool.evaluation.grid import variants
from skgtool.evaluation.judge import Judge
from skgtool.evaluation.judge_training import tuned_judge
from skgtool.evaluation.metrics import DEFAULT_METRICS, SHARES, metric_named, with_factors
from skgtool.evaluation.metrics.base import Instruments, MetricOptions, named_judge
from skgtool.evaluation.readings import read_labels
from skgtool.evaluation.rows import EvalSet
from skgtool.evaluation.scoring import planned_methods, score_run
from skgtool.monitor import Monitor
from skgtool.store.runs import Run
from skgtool.strategies.direction import Direction
from skgtool.strategies.settings import Settings
from skgtool.text.limits import check_sentence
from skgtool.workspace import Location, Workspace


@dataclass(frozen=True, kw_only=True)
class Experiment:
    files: Sequence[Location]  # a table, or a file of sources and files of references
    to: str
    from_style: str | None = None  # None: the graph's other style
    graph: str | None = None
    strategies: Sequence[str] = ()  # with no systems either: that of `settings`
    models: Sequence[str] = ()
    shots: Sequence[int] = ()
    ablation: bool = False
    systems: Sequence[Location] = ()  # files of outputs made elsewhere
    metrics: Sequence[str] = ()
    readings: Sequence[Location] = ()  # files of labels by digest
    skip: int = 0
    limit: int | None = None
    batch_size: int = 16
    fresh: bool = False
    settings: Settings = field(default_factory=Settings)
    scoring: MetricOptions = field(default_factory=MetricOptions)
    reading: ReadOptions = field(default_factory=ReadOptions)

    def __post_init__(self) -> None:
        if self.batch_size < 1:
            raise SkgError("The batch size must be 1 or more.")
        if self.scoring.judge_label and not self.scoring.judge:
            raise SkgError("--judge-label names a label of a classifier.", "Pass --judge too.")
        if set(SHARES) & set(self.metrics) and not self.readings:
            raise SkgError("Good, weak and wrong come from a reader's labels.", "Pass --readings.")


def run_experiment(workspace: Workspace, experiment: Experiment) -> list[Run]:
    """The runs asked for, with the scores asked for, and last the copy baseline."""
    if workspace.database.read_only:
        raise SkgError(f"{workspace.database.path} is read-only.", "Name another file with --db.")
    monitor = workspace.monitor
    names = with_factors(experiment.metrics or DEFAULT_METRICS)
    labels = {k: v for path in experiment.readings for k, v in read_labels(Path(path)).items()}
    if experiment.readings:
        names = with_factors([*names, *SHARES])
    strategies = experiment.strategies
    if not (strategies or experiment.systems or experiment.ablation):
        strategies = [experiment.settings.strategy]
    models, shots, ablation = experiment.models, experiment.shots, experiment.ablation
    planned = variants(experiment.settings, strategies, models, shots, ablation=ablation)
    planned = [variant for variant in planned if variant.settings.strategy != "copy"]

    styles = _graph_styles(workspace, experiment)
    test = _read_rows(experiment, styles)
    paths = list(dict.fromkeys(map(Path, experiment.systems)))
    systems = [test.read_outputs(path, experiment.reading.encoding) for path in paths]
    if planned:
        _check_sources(test)
    can_judge = bool(styles or experiment.scoring.judge or experiment.metrics)
    names = _measurable(names, test, can_judge, monitor)

    judged = "acc" in names
    direction = None
    if planned or (judged and not experiment.scoring.judge):
        direction = workspace.direction(experiment.to, experiment.graph)
    instruments = Instruments(experiment.scoring, monitor)
    if judged:
        instruments.judge = _judge(test, direction, instruments)
    # This loads each metric's model, so one that cannot load fails before the slow work.
    methods = planned_methods(test.rows, names, instruments)
    generator = Generator(
        workspace, test, experiment.to, direction, methods, experiment.batch_size, experiment.fresh
    )
    if direction and generator.overlap:
        monitor.warn(
            f"{generator.overlap} of {len(test.rows)} test rows occur in the corpus of the graph "
            f"{direction.graph.info.name!r}, so scores may be too high."
        )

    def scored(run: Run) -> Run:
        run = score_run(workspace.database, run, names, instruments, labels)
        return replace(run, scores={name: run.scores[name] for name in names if name in run.scores})

    copy = scored(generator.copy())
    made = [scored(generator.generate(variant)) for variant in planned]
    made += [scored(generator.system(*each)) for each in zip(_labels(paths), systems, strict=True)]
    return [*made, copy]


def _graph_styles(workspace: Workspace, experiment: Experiment) -> tuple[str, str] | None:
    """The source and target styles of the graph that would be used, without building it."""
    to, name = experiment.to.strip().lower(), experiment.graph
    if any(style.name == to and (style.extends or style.graph) for style in workspace.own_styles()):
        # Its graph may have another style's name, or there may be none.
        direction = workspace.rewriter(to, Settings(strategy="copy"), graph=name).direction
        return (direction.source, direction.target) if direction else None
    own = [(graph.name, graph.styles) for graph in workspace.graphs() if not graph.starter]
    for known in (own, [(starter.name, starter.styles) for starter in STARTERS]):
        fitting = {
            (source, target)
            for graph, styles in known
            for source, target in (styles, styles[::-1])
            if target.lower() == to and (name or graph).lower() == graph.lower()
        }
        if len(fitting) == 1:
            return fitting.pop()
        if fitting:
            break
    else:
        if name is None:
            return None
    direction = workspace.direction(to, name)  # says what is ambiguous or unknown
    return direction.source, direction.target


def _read_rows(experiment: Experiment, styles: tuple[str, str] | None) -> EvalSet:
    source, target = styles or ("source", experiment.to.strip())
    source = experiment.from_style or source
    paths = [Path(path) for path in experiment.files]
    rows = read_test_set(paths, source, target, experiment.reading)
    name = "/".join(paths[0].absolute().parts[-2:])
    return EvalSet(name, source, target, rows, experiment.skip, experiment.limit)


def _check_sources(test: EvalSet) -> None:
    for number, row in enumerate(test.rows, test.skip + 1):
        try:
            check_sentence(row.source)
        except SkgError as error:
            raise SkgError(f"{test.name}, row {number}: {error.cause}", error.remedy) from error


def _measurable(names: list[str], test: EvalSet, can_judge: bool, monitor: Monitor) -> list[str]:
    bare = sum(not row.references for row in test.rows)
    compared = [name for name in names if metric_named(name).needs_references]
    if compared and bare == len(test.rows):
        names = [name for name in names if name not in compared] or ["sbleu"]
        monitor.warn(f"{test.name} has no references, so there is no {', '.join(compared)}.")
    elif compared and bare:
        monitor.warn(f"{bare} rows have no reference; metrics that need one leave them out.")
    if not can_judge:
        names = [name for name in names if not metric_named(name).needs_judge]
        monitor.warn(f"No graph has the style {test.to_style!r}; for accuracy, pass --judge.")
    return names


def _judge(test: EvalSet, direction: Direction | None, instruments: Instruments) -> Judge:
    if not instruments.options.judge:
        assert direction
        return tuned_judge(direction, instruments)
    judge = named_judge(instruments.options.judge, test.to_style, instruments)
    sources = [row.source for row in test.rows]
    return replace(judge, accuracy=judge.accuracy_on(sources, test.references, instruments.monitor))


def _labels(paths: Sequence[Path]) -> list[str]:
    names = [path.name for path in paths]
    return [path.name if names.count(path.name) == 1 else str(path) for path in paths]
