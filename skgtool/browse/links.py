"""The addresses of one database's pages."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from datasette.utils import tilde_encode

if TYPE_CHECKING:
    from datasette.app import Datasette

    from skgtool.graph.parts import Substitution


@dataclass(frozen=True)
class Links:
    datasette: Datasette
    database: str

    def page(self, *segments: str | int, **query: str | int | None) -> str:
        """A page's URL. Segments are tilde-encoded, so a name may hold a slash or a dot."""
        path = "/".join(tilde_encode(str(segment)) for segment in (self.database, *segments))
        given = urlencode({key: value for key, value in query.items() if value is not None})
        return self.datasette.urls.path(f"-/skg/{path}") + (f"?{given}" if given else "")

    def graph(self, name: str, *rest: str, **query: str | int | None) -> str:
        return self.page("graph", name, *rest, **query)

    def word(self, graph: str, word: str, pos: str | None = None) -> str:
        return self.graph(graph, "word", word, pos=pos)

    def evidence(self, graph: str, found: Substitution) -> str:
        style = found.to_side + 1
        return self.graph(
            graph, "evidence", style=style, phrase=found.phrase, replacement=found.replacement
        )

    def run(self, run_id: int) -> str:
        return self.page("run", run_id)

    def leaderboard(self, test_digest: str, to_style: str) -> str:
        return self.page("leaderboard", test_digest, to_style)

    def raw(self) -> str:
        return str(self.datasette.urls.database(self.database))

    def raw_row(self, table: str, row_id: int) -> str:
        return str(self.datasette.urls.row(self.database, table, tilde_encode(str(row_id))))
