"""Storing, finding and removing a user's styles."""

from typing import Any

from skgtool.store.database import Database
from skgtool.styles.record import PAIRS, TEXTS, Style
from skgtool.styles.terms import Term

# One statement, so that another program's write cannot fall between its parts.
_WHOLE = f"""
    WITH own AS (SELECT * FROM styles WHERE name = ?)
    {" UNION ALL ".join(f"SELECT 0, 'texts', '{name}', {name} FROM own" for name in TEXTS)}
    UNION ALL
    SELECT t.id, 'glossary', avoid, use FROM style_terms t JOIN own ON own.id = style_id
    UNION ALL
    SELECT s.id, kind, source, rewrite FROM style_sentences s JOIN own ON own.id = style_id
    ORDER BY 1
"""


def style_names(database: Database) -> list[str]:
    return [row[0] for row in database.rows("SELECT name FROM styles ORDER BY name")]


def find_style(database: Database, name: str) -> Style | None:
    parts: dict[str, list[tuple[str, str]]] = {}
    for _, kind, first, second in database.rows(_WHOLE, [name]):
        parts.setdefault(kind, []).append((first, second))
    if not parts:
        return None
    found: dict[str, Any] = dict(parts["texts"])
    found |= {kind: tuple(parts.get(kind, ())) for kind in PAIRS}
    found["glossary"] = tuple(Term(*row) for row in parts.get("glossary", ()))
    return Style(name, samples=tuple(text for _, text in parts.get("samples", ())), **found)


def save_style(database: Database, style: Style) -> None:
    with database.writing() as tables:
        remove_style(database, style.name)
        own = tables.execute(
            f"INSERT INTO styles (name, {', '.join(TEXTS)}) VALUES (?{', ?' * len(TEXTS)})",
            [getattr(style, name) for name in ("name", *TEXTS)],
        ).lastrowid
        tables.conn.executemany(
            "INSERT INTO style_terms (style_id, avoid, use) VALUES (?, ?, ?)",
            [(own, term.avoid, term.use) for term in style.glossary],
        )
        tables.conn.executemany(
            "INSERT INTO style_sentences (style_id, kind, source, rewrite) VALUES (?, ?, ?, ?)",
            [
                *((own, kind, *pair) for kind in PAIRS for pair in getattr(style, kind)),
                *((own, "samples", None, text) for text in style.samples),
            ],
        )


def remove_style(database: Database, name: str) -> None:
    with database.writing() as tables:
        tables.execute("DELETE FROM styles WHERE name = ?", [name])
