"""Runs as tables: one for each test set and way of measuring, each with its baseline."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from skgtool.errors import SkgError
from skgtool.evaluation.methods import conflicts, measured_alike, methods_of, methods_of_all
from skgtool.evaluation.metrics import METRICS, SHARES, metric_named
from skgtool.evaluation.placing import plain_label
from skgtool.evaluation.resampling import paired_p_value
from skgtool.store import runs as stored
from skgtool.store.database import Database
from skgtool.store.runs import Run

SIGNIFICANT = 0.05
# A test draws a thousand times, and a leaderboard asks for dozens whenever it is shown.
_known_p_values: dict[bytes, float] = {}


@dataclass(frozen=True)
class Row:
    run: Run
    baseline: Run
    p_values: Mapping[str, float]  # by metric, where both runs were measured alike

    def to_json(self) -> dict[str, Any]:
        return {**self.run.to_json(), "baseline": self.baseline.id, "p_values": dict(self.p_values)}

    def mark(self, metric: str) -> str:
        return "*" if self.p_values.get(metric, 1) < SIGNIFICANT else ""


@dataclass(frozen=True)
class Table:
    metrics: Sequence[str]
    rows: Sequence[Row]

    @property
    def title(self) -> str:
        run = self.rows[0].run
        return f"{run.test_name}, {run.from_style} to {run.to_style}, rows {run.row_range}"

    def notes(self) -> Iterator[str]:
        yield (
            "Brackets hold 95% intervals. "
            f"* differs from {self.rows[0].baseline.label} at p < 0.05 (paired randomisation)."
        )
        yield from self.cautions()
        for name in (name for name in self.metrics if name not in SHARES):
            metric, users = metric_named(name), self._users(name)
            for signature, ids in users.items():
                which = f" (run {', '.join(ids)})" if len(users) > 1 else ""
                if not metric.factors:
                    yield f"{metric.title}{which}: {signature}"

    def cautions(self) -> Iterator[str]:
        """How far the judge can be trusted, and whether the graph had seen the rows."""
        runs = [row.run for row in self.rows]
        judges = {run.judge: run.judge_accuracy for run in runs if "acc" in run.scores}
        for judge, accuracy in judges.items():
            own = "not known" if accuracy is None else f"{accuracy:.1f}%"
            yield f"Judge: {judge}. Its own accuracy on unseen rows is {own}."
        for graph, count in {run.graph: run.overlap for run in runs if run.overlap}.items():
            yield f"{count} test rows occur in the corpus of the graph {graph}."
        if set(SHARES) & set(self.metrics):
            read = "; ".join(f"{run.read} of {run.label}" for run in runs if run.read)
            yield f"Good, Weak and Wrong are per cent of the outputs that were read: {read}."
        if "unwarned" in self.metrics:
            yield "Unwarned is the per cent that were wrong and carried no warning."

    def _users(self, metric: str) -> dict[str, list[str]]:
        users: dict[str, list[str]] = {}
        for row in self.rows:
            if score := row.run.scores.get(metric):
                users.setdefault(score.signature, []).append(str(row.run.id))
        return users


def stored_tables(
    database: Database, ids: Sequence[int] = (), baseline: str = "copy"
) -> list[Table]:
    """These runs, or all that are finished, with the copy row and the baseline of their tests."""
    finished = [run for run in stored.list_runs(database) if run.status == "done"]
    chosen = [stored.get_run(database, run_id) for run_id in ids] or finished
    for run in chosen:
        if run.status != "done":
            raise SkgError(
                f"Run {run.id} has {run.generated} of its {run.n} outputs.",
                "Repeat its `skgtool eval` command to finish it.",
            )
    spare = [*_labelled(finished, baseline), *(run for run in finished if run.strategy == "copy")]
    return tables(database, chosen, baseline, spare)


def tables(
    database: Database, runs: Sequence[Run], baseline: str = "copy", spare: Sequence[Run] = ()
) -> list[Table]:
    """`baseline` is a run's id, label or strategy. A table without it falls back on copy.

    A `spare` run joins each table that it fits.
    """
    by_test: dict[tuple[str, ...], list[Run]] = {}
    for run in {run.id: run for run in runs}.values():
        by_test.setdefault(_test(run), []).append(run)
    groups = [group for each in by_test.values() for group in measured_alike(each)]
    for group, run in product(groups, spare):
        is_new = all(run.id != member.id for member in group) and _test(run) == _test(group[0])
        if is_new and not conflicts(methods_of(run), methods_of_all(group)):
            group.append(run)
    shown = [run for group in groups for run in group]
    if baseline != "copy" and not _named(shown, baseline):
        labels = "; ".join(dict.fromkeys(run.label for run in shown))
        raise SkgError(
            f"No run here is {baseline!r}.", f"Give --baseline an id or one of: {labels}."
        )
    return [_table(database, group, baseline) for group in groups]


def with_columns(found: Sequence[Table], metrics: Sequence[str]) -> list[Table]:
    """Only these metrics, in this order."""
    for name in metrics:
        title = metric_named(name).title
        if found and not any(name in table.metrics for table in found):
            raise SkgError(
                f"None of these runs has a score for {title}.",
                "Repeat its `skgtool eval` command with --metrics, or --readings for a share.",
            )

    def kept(by_metric: Mapping[str, Any]) -> dict[str, Any]:
        return {name: by_metric[name] for name in metrics if name in by_metric}

    def narrowed(row: Row) -> Row:
        return Row(replace(row.run, scores=kept(row.run.scores)), row.baseline, kept(row.p_values))

    return [
        Table(list(kept(dict.fromkeys(table.metrics))), [narrowed(row) for row in table.rows])
        for table in found
    ]


def compared(database: Database, run: Run, baseline: Run) -> Row:
    ours, theirs = (stored.run_statistics(database, each.id) for each in (run, baseline))
    unlike = conflicts(methods_of(run), methods_of(baseline))
    shared = [name for name in METRICS if name in run.scores and name in baseline.scores]
    tested = [name for name in shared if name not in unlike and run.id != baseline.id]
    return Row(run, baseline, {name: _p_value(name, ours[name], theirs[name]) for name in tested})


def _p_value(metric: str, ours: list[list[float]], theirs: list[list[float]]) -> float:
    key = hashlib.sha256(repr((metric, ours, theirs)).encode()).digest()
    if key not in _known_p_values:
        _known_p_values[key] = paired_p_value(metric_named(metric).score, ours, theirs)
    return _known_p_values[key]


def _table(database: Database, group: Sequence[Run], name: str) -> Table:
    runs = sorted(group, key=lambda run: run.strategy == "copy")
    baseline, *others = _named(runs, name) or runs[-1:]
    if others:
        ids = ", ".join(str(run.id) for run in (baseline, *others))
        raise SkgError(f"Runs {ids} are all {name!r}.", "Give --baseline one of these ids.")
    metrics = [metric for metric in METRICS if any(metric in run.scores for run in runs)]
    return Table(metrics, [compared(database, run, baseline) for run in runs])


def _named(runs: Sequence[Run], name: str) -> list[Run]:
    exact = [run for run in runs if name in (str(run.id), run.label)]
    return exact or _labelled(runs, name) or [run for run in runs if run.strategy == name]


def _labelled(runs: Sequence[Run], name: str) -> list[Run]:
    return [run for run in runs if name in (str(run.id), run.label, plain_label(run))]


def _test(run: Run) -> tuple[str, ...]:
    return run.test_digest, run.from_style, run.to_style
