"""Runs as tables: one for each test set, every row compared with a baseline."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from skgtool.errors import SkgError
from skgtool.evaluation.metrics import METRICS, SHARES, metric_named
from skgtool.evaluation.resampling import paired_p_value
from skgtool.store import runs as stored
from skgtool.store.database import Database
from skgtool.store.runs import Run


@dataclass(frozen=True)
class Row:
    run: Run
    baseline: Run
    p_values: Mapping[str, float]  # by metric, where both runs were measured alike

    def to_json(self) -> dict[str, Any]:
        return {**self.run.to_json(), "baseline": self.baseline.id, "p_values": dict(self.p_values)}


@dataclass(frozen=True)
class Table:
    metrics: Sequence[str]
    rows: Sequence[Row]

    @property
    def title(self) -> str:
        run = self.rows[0].run
        skip = run.settings.get("skip", 0)
        return (
            f"{run.test_name}, {run.from_style} to {run.to_style}, "
            f"rows {skip + 1} to {skip + run.n}"
        )

    def notes(self) -> Iterator[str]:
        yield (
            "Brackets hold 95% intervals. "
            f"* differs from {self.rows[0].baseline.label} at p < 0.05 (paired randomisation)."
        )
        yield from self.cautions()
        for name in (name for name in self.metrics if name not in SHARES):
            metric, users = metric_named(name), self._users(name)
            if len(set(map(_method, users))) > 1:
                yield f"{metric.title} was not measured alike in all runs; unlike ones get no test."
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
    tests = set(map(_test, chosen))
    added = [
        run
        for run in finished
        if _test(run) in tests and (run.strategy == "copy" or baseline in (str(run.id), run.label))
    ]
    return tables(database, chosen + added, baseline)


def tables(database: Database, runs: Sequence[Run], baseline: str = "copy") -> list[Table]:
    """`baseline` is a run's id, label or strategy. A table without it falls back on copy."""
    groups: dict[tuple[str, ...], list[Run]] = {}
    for run in {run.id: run for run in runs}.values():
        groups.setdefault(_test(run), []).append(run)
    if baseline != "copy" and not _named(runs, baseline):
        labels = "; ".join(dict.fromkeys(run.label for run in runs))
        raise SkgError(
            f"No run here is {baseline!r}.", f"Give --baseline an id or one of: {labels}."
        )
    return [_table(database, group, baseline) for group in groups.values()]


def _table(database: Database, group: Sequence[Run], name: str) -> Table:
    runs = sorted(group, key=lambda run: run.strategy == "copy")
    baseline, *others = _named(runs, name) or runs[-1:]
    if others:
        ids = ", ".join(str(run.id) for run in (baseline, *others))
        raise SkgError(f"Runs {ids} are all {name!r}.", "Give --baseline one of these ids.")
    metrics = [metric for metric in METRICS if any(metric in run.scores for run in runs)]
    return Table(metrics, [compared(database, run, baseline) for run in runs])


def compared(database: Database, run: Run, baseline: Run) -> Row:
    ours, theirs = (stored.run_statistics(database, each.id) for each in (run, baseline))
    p_values = {
        metric: paired_p_value(metric_named(metric).score, ours[metric], theirs[metric])
        for metric in METRICS
        if run.id != baseline.id and _measured_alike(run, baseline, metric)
    }
    return Row(run, baseline, p_values)


def _named(runs: Sequence[Run], name: str) -> list[Run]:
    exact = [run for run in runs if name in (str(run.id), run.label)]
    return exact or [run for run in runs if run.strategy == name]


def _test(run: Run) -> tuple[str, ...]:
    return run.test_digest, run.from_style, run.to_style


def _measured_alike(one: Run, other: Run, metric: str) -> bool:
    first, second = one.scores.get(metric), other.scores.get(metric)
    return bool(first and second and _method(first.signature) == _method(second.signature))


def _method(signature: str) -> str:
    """How a system spaces its outputs is its own doing, and not the measurement's."""
    return re.sub(r"\|outputs:\w+", "", signature)
