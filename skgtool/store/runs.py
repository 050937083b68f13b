"""Evaluation runs, with their outputs and scores."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from skgtool.errors import SkgError
from skgtool.store.database import Database

_LARGEST_ID = 2**63 - 1


@dataclass(frozen=True, kw_only=True)
class RunHeader:
    """What is known of a run before its first output."""

    key: str
    label: str
    test_name: str
    test_digest: str
    from_style: str
    to_style: str
    strategy: str
    n: int
    graph: str | None = None
    graph_digest: str | None = None
    model: str | None = None
    model_revision: str | None = None
    shots: int | None = None
    ablation: str | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    versions: Mapping[str, str] = field(default_factory=dict)
    overlap: int = 0

    @property
    def first_row(self) -> int:
        """The test file's number, from 1, for the run's first output."""
        return int(self.settings.get("skip", 0)) + 1

    @property
    def row_range(self) -> str:
        return f"{self.first_row} to {self.first_row + self.n - 1}"


@dataclass(frozen=True)
class Score:
    value: float
    low: float | None  # the 95% interval
    high: float | None
    signature: str


@dataclass(frozen=True, kw_only=True)
class Run(RunHeader):
    id: int
    status: str  # running or done
    created: str
    seconds: float
    judge: str | None
    judge_accuracy: float | None
    generated: int  # outputs so far, of n
    empty: int
    unchanged: int
    read: int  # outputs that a reader has labelled
    scores: Mapping[str, Score]

    def to_json(self) -> dict[str, Any]:
        scores = self.scores.items()
        return {
            "id": self.id,
            **asdict(self),
            "scores": {metric: score.value for metric, score in scores},
            "intervals": {metric: [score.low, score.high] for metric, score in scores},
            "signatures": {metric: score.signature for metric, score in scores},
        }


@dataclass(frozen=True)
class Output:
    position: int
    source: str
    output: str
    references: tuple[str, ...] = ()
    prompts: tuple[str, ...] = ()
    event: str | None = None
    warnings: tuple[str, ...] = ()
    seconds: float = 0.0
    scores: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Measurement:
    """One metric on one run. Both lists have an entry for each output."""

    metric: str
    score: Score
    row_scores: Sequence[float | None]
    statistics: Sequence[Sequence[float]]


def list_runs(database: Database) -> list[Run]:
    """Oldest first."""
    return _runs(database, "1", [])


def find_run(database: Database, run_id: int) -> Run | None:
    found = _runs(database, "runs.id = ?", [run_id]) if 0 <= run_id <= _LARGEST_ID else []
    return found[0] if found else None


def get_run(database: Database, run_id: int) -> Run:
    run = find_run(database, run_id)
    if run is None:
        raise SkgError(f"There is no run {run_id}.", "`skgtool runs` lists them.")
    return run


def runs_on(database: Database, test_digest: str, to_style: str) -> list[Run]:
    return _runs(database, "test_digest = ? AND to_style = ?", [test_digest, to_style])


def run_with_key(database: Database, key: str) -> Run | None:
    return next(iter(_runs(database, "key = ?", [key])), None)


def run_outputs(
    database: Database, run_id: int, *, offset: int = 0, limit: int | None = None
) -> list[Output]:
    """In the test set's order."""
    rows = database.rows(
        "SELECT * FROM outputs WHERE run_id = ? ORDER BY position LIMIT ? OFFSET ?",
        [run_id, -1 if limit is None else limit, offset],
    )
    return [output_from(row) for row in rows]


def output_from(row: sqlite3.Row) -> Output:
    return Output(
        position=row["position"],
        source=row["source"],
        output=row["output"],
        references=tuple(json.loads(row["refs"])),
        prompts=tuple(json.loads(row["prompts"])),
        event=row["event"],
        warnings=tuple(json.loads(row["warnings"])),
        seconds=row["seconds"],
        scores=json.loads(row["scores"]),
    )


def run_statistics(database: Database, run_id: int) -> dict[str, list[list[float]]]:
    """For each metric, the numbers of each output that add up to the run's score."""
    statistics: dict[str, list[list[float]]] = {}
    sql = "SELECT statistics FROM outputs WHERE run_id = ? ORDER BY position"
    for row in database.rows(sql, [run_id]):
        for metric, numbers in json.loads(row[0]).items():
            statistics.setdefault(metric, []).append(numbers)
    return statistics


def start_run(database: Database, header: RunHeader, *, fresh: bool = False) -> Run:
    """The run with the header's key: as far as it got, or a new one."""
    with database.writing() as tables:
        if fresh:
            tables.execute("DELETE FROM runs WHERE key = ?", [header.key])
        if found := run_with_key(database, header.key):
            # The row with all relations may have been run outside an ablation.
            if header.ablation and not found.ablation:
                sql = "UPDATE runs SET label = ?, ablation = ? WHERE id = ?"
                tables.execute(sql, [header.label, header.ablation, found.id])
            return get_run(database, found.id)
        columns = asdict(header) | {
            "status": "running",
            "settings": json.dumps(header.settings),
            "versions": json.dumps(header.versions),
        }
        marks = ", ".join("?" * len(columns))
        sql = f"INSERT INTO runs ({', '.join(columns)}) VALUES ({marks})"
        return get_run(database, tables.execute(sql, list(columns.values())).lastrowid or 0)


def add_outputs(database: Database, run_id: int, outputs: Sequence[Output]) -> None:
    """Store a batch in one transaction. Rows that another process already stored are kept."""
    with database.writing() as tables:
        get_run(database, run_id)
        tables.conn.executemany(
            "INSERT INTO outputs "
            "(run_id, position, source, output, refs, prompts, event, warnings, seconds) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            [
                (
                    *(run_id, o.position, o.source, o.output, _json(o.references)),
                    *(_json(o.prompts), o.event, _json(o.warnings), o.seconds),
                )
                for o in outputs
            ],
        )
        tables.execute(
            "UPDATE runs SET (seconds, status) = ("
            "SELECT total(seconds), iif(count(*) = runs.n, 'done', 'running') "
            "FROM outputs WHERE run_id = runs.id) WHERE id = ?",
            [run_id],
        )


def save_measurements(database: Database, run_id: int, measured: Sequence[Measurement]) -> None:
    """Store the measurements, each in place of the run's earlier score for that metric."""
    with database.writing() as tables:
        get_run(database, run_id)
        for each in measured:
            score = each.score
            tables.execute(
                "INSERT OR REPLACE INTO scores VALUES (?, ?, ?, ?, ?, ?)",
                [run_id, each.metric, score.value, score.low, score.high, score.signature],
            )
            rows = enumerate(zip(each.row_scores, each.statistics, strict=True))
            # json_patch drops a key whose value is null, which is a row with no score.
            tables.conn.executemany(
                "UPDATE outputs SET scores = json_patch(scores, ?), "
                "statistics = json_patch(statistics, ?) WHERE run_id = ? AND position = ?",
                [
                    (_json({each.metric: own}), _json({each.metric: numbers}), run_id, position)
                    for position, (own, numbers) in rows
                ],
            )


def save_judge(database: Database, run_id: int, judge: str, accuracy: float | None) -> None:
    with database.writing() as tables:
        sql = "UPDATE runs SET judge = ?, judge_accuracy = ? WHERE id = ?"
        tables.execute(sql, [judge, accuracy, run_id])


def remove_runs(database: Database, run_ids: Sequence[int]) -> None:
    """Delete all of these runs, or none if one does not exist."""
    with database.writing() as tables:
        for run_id in set(run_ids):
            tables.execute("DELETE FROM runs WHERE id = ?", [get_run(database, run_id).id])


def _runs(database: Database, condition: str, parameters: Sequence[Any]) -> list[Run]:
    rows = database.rows(
        f"""
        SELECT runs.*, count(outputs.id) AS generated,
               count(*) FILTER (WHERE trim(output) = '') AS empty,
               count(*) FILTER (WHERE trim(output) = trim(source)) AS unchanged,
               count(json_extract(outputs.scores, '$.good')) AS read
        FROM runs LEFT JOIN outputs ON run_id = runs.id
        WHERE {condition} GROUP BY runs.id ORDER BY runs.id
        """,
        parameters,
    )
    return [_run(database, row) for row in rows]


def _run(database: Database, row: sqlite3.Row) -> Run:
    columns = dict(row)
    columns |= {name: json.loads(columns[name]) for name in ("settings", "versions")}
    scores = database.rows(
        "SELECT metric, value, low, high, signature FROM scores WHERE run_id = ?", [row["id"]]
    )
    return Run(**columns, scores={metric: Score(*rest) for metric, *rest in scores})


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)
