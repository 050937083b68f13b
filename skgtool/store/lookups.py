"""Reading one stored graph. Every lookup for a sentence goes through an index."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from skgtool.corpus.examples import Example
from skgtool.graph.parts import Node, Substitution
from skgtool.store.database import Database
from skgtool.store.graphs import GraphInfo, StoredExamples, check_still_stored
from skgtool.text.searching import search_key
from skgtool.text.tokens import split_clitic

# How many examples one word may put on a shortlist. This bounds the work on any corpus.
_EXAMPLES_A_WORD = 24

EDGES_OF_NODE = """
    WITH centre AS (SELECT id FROM nodes WHERE graph_id = ? AND word = ? AND pos = ?),
    near AS (
        SELECT kind, target AS id, weight FROM edges WHERE source = (SELECT id FROM centre)
        UNION ALL
        SELECT kind, source, weight FROM edges
        WHERE target = (SELECT id FROM centre) AND kind IN ('pmi_1', 'pmi_2')
    )
"""


@dataclass(frozen=True, slots=True)
class Neighbour:
    kind: str
    node: Node
    weight: float


class StoredGraph:
    def __init__(self, database: Database, info: GraphInfo) -> None:
        self.database = database
        self.info = info

    @property
    def examples(self) -> StoredExamples:
        return StoredExamples(self.database, self.info)

    def nodes(self, words: Iterable[str]) -> list[Node]:
        """The nodes of these folded words, of any part of speech."""
        rows = self._rows(
            "SELECT * FROM nodes WHERE graph_id = ? AND word IN (SELECT value FROM json_each(?))",
            [self.info.id, _json(words)],
        )
        return [node_from(row) for row in rows]

    def search(self, prefix: str = "", side: int = 0, limit: int = 100) -> list[Node]:
        """Words that start with `prefix`, the word itself and then the strongest in a style."""
        key = search_key(prefix)
        rows = self._rows(
            "SELECT * FROM nodes WHERE graph_id = ? AND instr(word, ?) = 1 "
            f"ORDER BY polarity_{side + 1:d} DESC LIMIT ?",
            [self.info.id, key, limit],
        )
        exact = sorted(self.nodes(exact_words(key)), key=lambda node: -node.polarities[side])
        return list(dict.fromkeys([*exact, *map(node_from, rows)]))[:limit]

    def related(self, node: Node, kind: str, side: int, limit: int) -> list[Node]:
        """A node's WordNet relatives of one kind, strongest in the given style first."""
        rows = self._rows(
            "SELECT b.* FROM nodes a JOIN edges ON source = a.id JOIN nodes b ON b.id = target "
            "WHERE a.graph_id = ? AND a.word = ? AND a.pos = ? AND kind = ? "
            f"ORDER BY b.polarity_{side + 1:d} DESC, b.word LIMIT ?",
            [self.info.id, node.word, node.pos, kind, limit],
        )
        return [node_from(row) for row in rows]

    def neighbours(self, node: Node, limit: int = 12) -> list[Neighbour]:
        """Up to `limit` neighbours for each kind of edge, heaviest first."""
        rows = self._rows(
            f"""{EDGES_OF_NODE}
            SELECT * FROM (
                SELECT kind, weight, nodes.*,
                       row_number() OVER (PARTITION BY kind ORDER BY weight DESC, word) AS place
                FROM near CROSS JOIN nodes ON nodes.id = near.id
            ) WHERE place <= ?
            """,
            [self.info.id, node.word, node.pos, limit],
        )
        return [Neighbour(row["kind"], node_from(row), row["weight"]) for row in rows]

    def substitutions(self, phrases: Iterable[str], to_side: int) -> list[Substitution]:
        rows = self._rows(
            "SELECT * FROM substitutions WHERE graph_id = ? AND to_style = ? "
            "AND phrase IN (SELECT value FROM json_each(?))",
            [self.info.id, to_side + 1, _json(phrases)],
        )
        return [substitution_from(row) for row in rows]

    def cues(self, cues: Iterable[str]) -> dict[str, float]:
        rows = self._rows(
            "SELECT cue, weight FROM cues "
            "WHERE graph_id = ? AND cue IN (SELECT value FROM json_each(?))",
            [self.info.id, _json(cues)],
        )
        return {row["cue"]: row["weight"] for row in rows}

    def containing(self, word: str, side: int, limit: int = _EXAMPLES_A_WORD) -> list[int]:
        """Ids of the first examples whose text in one style has this word or phrase."""
        quoted = word.replace("\0", " ").replace('"', '""')
        rows = self._rows(
            "SELECT rowid FROM examples_fts WHERE examples_fts MATCH ? "
            "AND rowid BETWEEN ? AND ? LIMIT ?",
            [f'text_{side + 1:d} : "{quoted}"', *self.example_ids, limit],
        )
        return [row[0] for row in rows]

    def examples_by_id(self, ids: Iterable[int]) -> list[Example]:
        """In the order asked for."""
        rows = self._rows(
            "SELECT text_1, text_2 FROM json_each(?) AS wanted "
            "CROSS JOIN examples ON examples.id = wanted.value WHERE graph_id = ?",
            [json.dumps(list(ids)), self.info.id],
        )
        return [Example(*row) for row in rows]

    @cached_property
    def example_ids(self) -> tuple[int, int]:
        """The first and last id. A graph is written at once, so its examples are adjacent."""
        first, last = self.database.rows(
            "SELECT (SELECT min(id) FROM examples WHERE graph_id = ?), "
            "(SELECT max(id) FROM examples WHERE graph_id = ?)",
            [self.info.id, self.info.id],
        )[0]
        return first or 0, last or 0

    def _rows(self, sql: str, parameters: Sequence[object]) -> list[sqlite3.Row]:
        rows = self.database.rows(sql, parameters)
        if not rows:
            check_still_stored(self.database, self.info)
        return rows


def exact_words(key: str) -> list[str]:
    """The words to look up for a search key: itself and, for a contraction, its halves."""
    return [key, *split_clitic(key)]


def node_from(row: sqlite3.Row) -> Node:
    counts = row["count_1"], row["count_2"]
    return Node(row["word"], row["pos"], counts, (row["polarity_1"], row["polarity_2"]))


def substitution_from(row: sqlite3.Row) -> Substitution:
    columns = ("phrase", "replacement", "evidence", "support", "confidence", "need")
    return Substitution(row["to_style"] - 1, *(row[column] for column in columns))


def _json(texts: Iterable[str]) -> str:
    return json.dumps(list(set(texts)))
