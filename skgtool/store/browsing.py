"""A query's rows, a page at a time."""

import math
import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from skgtool.store.database import Database

T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    items: Sequence[T]
    number: int  # from 1
    pages: int
    total: int


def paged(
    database: Database,
    select: str,
    order: str,
    parameters: Sequence[Any],
    number: int,
    make: Callable[[sqlite3.Row], T],
    size: int = 50,
) -> Page[T]:
    """One page of a query's rows, the nearest if `number` is out of range.

    `order` must use no parameter that `select` lacks.
    """
    total = database.rows(f"SELECT count(*) FROM ({select})", parameters)[0][0]
    pages = max(1, math.ceil(total / size))
    number = min(max(1, number), pages)
    rows = database.rows(
        f"{select} ORDER BY {order} LIMIT {size:d} OFFSET {(number - 1) * size:d}", parameters
    )
    return Page([make(row) for row in rows], number, pages, total)
