"""Scores a finished run from its stored outputs."""

from collections.abc import Mapping, Sequence

from skgtool.corpus.examples import EvalRow
from skgtool.evaluation.methods import Methods, methods_from
from skgtool.evaluation.metrics import METRICS, SHARES, metric_named
from skgtool.evaluation.metrics.base import Instruments, Numbers, Texts
from skgtool.evaluation.metrics.means import joint_signature, side_by_side
from skgtool.evaluation.readings import reading_digest
from skgtool.evaluation.resampling import estimate
from skgtool.evaluation.spacing import spacing
from skgtool.store import runs
from skgtool.store.database import Database


def planned_methods(
    rows: Sequence[EvalRow], names: Sequence[str], instruments: Instruments
) -> Methods:
    """How `score_run` would measure any outputs for these rows."""
    sources = [row.source for row in rows]
    texts = Texts(sources, sources, [row.references for row in rows])
    return methods_from({name: metric_named(name).signature(texts, instruments) for name in names})


def score_run(
    database: Database,
    run: runs.Run,
    names: Sequence[str],
    instruments: Instruments,
    labels: Mapping[str, str],
) -> runs.Run:
    """Compute and store the scores. One with the same signature is reused, except for labels."""
    outputs = runs.run_outputs(database, run.id)
    texts = Texts(
        [row.output for row in outputs],
        [row.source for row in outputs],
        [row.references for row in outputs],
        [labels.get(reading_digest(run.to_style, row.source, row.output)) for row in outputs],
        [bool(row.warnings) for row in outputs],
    )
    if set(SHARES) & set(names):
        unread = texts.labels.count(None)
        if unread and not (run.strategy == "copy" and unread == run.n):
            instruments.monitor.warn(
                f"{unread} of the {run.n} outputs of {run.label} have no label. "
                f"`skgtool runs --unread {run.id}` lists them."
            )
        if unread == run.n:
            names = [name for name in names if name not in SHARES]
    if {"rbleu", "sbleu", "chrf"} & set(names):
        _warn_of_spacing(run, texts, instruments)
    signatures = {name: score.signature for name, score in run.scores.items()}
    statistics: dict[str, Sequence[Numbers]] = dict(runs.run_statistics(database, run.id))
    measured = []
    for name in METRICS:
        metric = metric_named(name)
        if name not in names:
            continue
        if metric.factors:
            signature = joint_signature([signatures[factor] for factor in metric.factors])
        else:
            signature = metric.signature(texts, instruments)
        if signatures.get(name) == signature and name not in SHARES:
            continue
        if metric.factors:
            rows = side_by_side([statistics[factor] for factor in metric.factors])
        else:
            rows = metric.statistics(texts, instruments)
        signatures[name], statistics[name] = signature, rows
        if found := estimate(metric.score, rows, metric.interval):
            score = runs.Score(found.value, found.low, found.high, signature)
            measured.append(runs.Measurement(name, score, list(map(metric.row_score, rows)), rows))
        else:
            instruments.monitor.warn(f"{run.label} has no {metric.title}: too little text.")
    with database.writing():
        runs.save_measurements(database, run.id, measured)
        if judge := instruments.judge:
            runs.save_judge(database, run.id, judge.name, judge.accuracy)
    return runs.get_run(database, run.id)


def _warn_of_spacing(run: runs.Run, texts: Texts, instruments: Instruments) -> None:
    references = [text for row in texts.references for text in row]
    ours, theirs = spacing(texts.outputs), spacing(references or texts.sources)
    if run.strategy not in ("copy", "system") and ours == spacing(texts.sources):
        return  # the copy run has said it, and a table may have a dozen runs
    if ours and theirs and ours != theirs:
        instruments.monitor.warn(
            f"The outputs of {run.label} are {ours} text and the "
            f"{'references' if references else 'sources'} are {theirs}, which can lower BLEU."
        )
