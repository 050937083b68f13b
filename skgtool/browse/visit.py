"""What a page is given, and what it gives back."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from skgtool.browse.links import Links
from skgtool.errors import SkgError
from skgtool.store.database import Database


class Missing(SkgError):
    """The address names something that the database does not hold."""


@dataclass(frozen=True)
class Visit:
    database: Database
    links: Links
    path: Mapping[str, str]  # the named parts of the address, decoded
    query: Mapping[str, str]

    def text(self, name: str) -> str:
        return self.query.get(name, "").strip()

    def choice(self, name: str, choices: Collection[str], default: str = "") -> str:
        given = self.query.get(name)
        return given if given is not None and given in choices else default

    @property
    def page_number(self) -> int:
        return whole_number(self.text("page")) or 1

    def with_query(self, **changes: str | int) -> str:
        """This page's address with other choices, from its first page unless one is named."""
        kept = {name: value for name, value in self.query.items() if name != "page"}
        return "?" + urlencode(kept | changes)


def whole_number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 19 else None


Context = dict[str, Any]  # the variables of the page's template
