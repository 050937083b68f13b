"""What Datasette needs at start. Every `datasette` command imports this, so it stays light."""

import sqlite3
from contextlib import closing
from pathlib import Path

from skgtool.text.searching import search_key, searchable

CANNED_QUERIES = {
    "strongest_markers": {
        "title": "Strongest markers",
        "description": "The 25 words that lean most to each style of each graph.",
        "sql": """\
WITH leaning AS (
    SELECT name AS graph, word, pos, max(polarity_1, polarity_2) AS polarity,
           iif(polarity_1 > polarity_2, style_1, style_2) AS style
    FROM nodes JOIN graphs ON graphs.id = graph_id
), ranked AS (
    SELECT *, row_number() OVER (PARTITION BY graph, style ORDER BY polarity DESC, word) AS place
    FROM leaning
)
SELECT graph, style, word, pos, round(polarity, 2) AS polarity FROM ranked WHERE place <= 25""",
    },
    "what_to_write_instead": {
        "title": "What to write instead",
        "description": "Every graph's replacements for a word or phrase.",
        "sql": """\
SELECT name AS graph, iif(to_style = 1, style_1, style_2) AS style, phrase, replacement,
       evidence, support, round(confidence, 2) AS confidence
FROM graphs CROSS JOIN substitutions ON graph_id = graphs.id
WHERE to_style IN (1, 2) AND phrase = search_key(:phrase)
ORDER BY iif(evidence = 'aligned', support, 0) DESC, substitutions.confidence DESC""",
    },
    "hubs": {
        "title": "Hubs",
        "description": "The 100 words with the most edges, counted as on their own pages.",
        "sql": """\
SELECT name AS graph, word, pos,
       (SELECT count(*) FROM edges WHERE source = nodes.id)
       + (SELECT count(*) FROM edges WHERE target = nodes.id AND kind IN ('pmi_1', 'pmi_2'))
       AS edges
FROM nodes JOIN graphs ON graphs.id = graph_id
ORDER BY edges DESC LIMIT 100""",
    },
    "unchanged_outputs": {
        "title": "Unchanged outputs",
        "description": "How often each run gave its source back.",
        "sql": """\
SELECT run_id, test_name, label, count(*) AS outputs,
       round(100 * avg(trim(output) = trim(source)), 1) AS percent_unchanged
FROM outputs JOIN runs ON runs.id = run_id
GROUP BY run_id ORDER BY percent_unchanged DESC""",
    },
    "search_outputs": {
        "title": "Search outputs",
        "description": "Rows of any run with this text in the source or the output.",
        "sql": """\
SELECT run_id, label, coalesce(json_extract(settings, '$.skip'), 0) + position + 1 AS row,
       position, source, output
FROM outputs JOIN runs ON runs.id = run_id
WHERE :text <> '' AND instr(searchable(source || char(10) || output), searchable(:text))
ORDER BY source, run_id""",
    },
}


def add_search_functions(connection: sqlite3.Connection) -> None:
    """Register our case folding as SQL functions. SQLite's own `lower` knows only ASCII."""
    for function in (search_key, searchable):
        connection.create_function(function.__name__, 1, function, deterministic=True)


STYLES_OF_GRAPH = "SELECT style_1, style_2 FROM graphs WHERE name = ?"
STYLES_OF_NODE = (
    "SELECT style_1, style_2 FROM graphs JOIN nodes ON graph_id = graphs.id WHERE nodes.id = ?"
)


def is_skgtool_file(path: Path) -> bool:
    # Immutable, so that asking neither waits for a writer nor leaves files beside another's.
    try:
        uri = f"{path.resolve().as_uri()}?immutable=1"
        with closing(sqlite3.connect(uri, uri=True)) as connection:
            application_id = connection.execute("PRAGMA application_id").fetchone()[0]
    except sqlite3.Error:
        return False
    return bool(application_id == int.from_bytes(b"SKGT"))
