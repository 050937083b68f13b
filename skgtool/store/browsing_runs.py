"""Reading a run's outputs a page at a time, alone or beside another run's."""

import sqlite3
from dataclasses import dataclass

from skgtool.store.browsing import Page, paged
from skgtool.store.browsing_file import add_search_functions
from skgtool.store.database import Database
from skgtool.store.runs import Output, output_from
from skgtool.text.searching import searchable

FILTERS = {
    "all": "1",
    "changed": "trim(output) <> trim(source)",
    "unchanged": "trim(output) = trim(source)",
    "empty": "trim(output) = ''",
    "with warnings": "warnings <> '[]'",
}
READ_FILTERS = {
    **{label: f"json_extract(scores, '$.{label}')" for label in ("good", "weak", "wrong")},
    "unread": "json_extract(scores, '$.good') IS NULL",
}
_PAGE_SIZE = 25


@dataclass(frozen=True)
class Ordering:
    """By a metric, by "seconds", or by position if the key is empty."""

    key: str = ""
    descending: bool = False


@dataclass(frozen=True)
class OutputPair:
    first: Output
    second: Output


def row_metrics(database: Database, run_id: int) -> list[str]:
    """The metrics that give single rows a score."""
    rows = database.rows(
        "SELECT DISTINCT each.key FROM outputs, json_each(outputs.scores) AS each WHERE run_id = ?",
        [run_id],
    )
    return [row[0] for row in rows]


def find_outputs(
    database: Database, run_id: int, text: str, show: str, ordering: Ordering, number: int
) -> Page[Output]:
    """A page of the outputs that match the text and the filter. Unscored rows come last."""
    add_search_functions(database.connection)
    value = {"": "position", "seconds": "seconds"}.get(ordering.key, _score("outputs"))
    return paged(
        database,
        f"SELECT * FROM outputs WHERE run_id = ?1 AND {(FILTERS | READ_FILTERS)[show]} "
        "AND (instr(searchable(source), ?3) OR instr(searchable(output), ?3))",
        f"{value} {'DESC' if ordering.descending else 'ASC'} NULLS LAST, position",
        [run_id, ordering.key, searchable(text)],
        number,
        output_from,
        _PAGE_SIZE,
    )


def shared_rows(database: Database, first: int, second: int) -> int:
    sql = (
        "SELECT count(*) FROM outputs a JOIN outputs b USING (position, source) "
        "WHERE a.run_id = ? AND b.run_id = ?"
    )
    return int(database.rows(sql, [first, second])[0][0])


def disagreements(
    database: Database, first: int, second: int, metric: str, number: int
) -> Page[OutputPair]:
    """Rows with one source and two outputs, those whose scores lie furthest apart first."""

    def pair(row: sqlite3.Row) -> OutputPair:
        other = database.rows("SELECT * FROM outputs WHERE id = ?", [row["other"]])
        return OutputPair(output_from(row), output_from(other[0]))

    return paged(
        database,
        "SELECT a.*, b.id AS other FROM outputs a JOIN outputs b USING (position, source) "
        "WHERE a.run_id = ?1 AND b.run_id = ?3 AND trim(a.output) <> trim(b.output)",
        f"abs({_score('a')} - {_score('b')}) DESC NULLS LAST, position",
        [first, metric, second],
        number,
        pair,
        _PAGE_SIZE,
    )


def _score(table: str) -> str:
    return f"(SELECT value FROM json_each({table}.scores) WHERE key = ?2)"
