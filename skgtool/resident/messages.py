"""What passes between the resident process and a caller.

A caller connects for each order and sends its identity with the pickled order, which a process of
another version never opens. It gets events, each a kind and its values. To cancel, it hangs up.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from skgtool.strategies.base import Item
from skgtool.strategies.settings import Settings

# "again" means that the process is leaving, and the next one should be asked.
Kind = Literal["accepted", "show", "note", "warn", "text", "done", "failed", "again"]
Event = tuple[Kind, tuple[Any, ...]]


@dataclass(frozen=True)
class Caller:
    pid: int
    folder: str
    variables: dict[str, str]  # skgtool's own


@dataclass(frozen=True)
class Order:
    caller: Caller
    db: Path
    to: str | None
    graph: str | None
    settings: Settings
    hold_out: bool
    items: tuple[Item, ...] | None = None  # None only loads the model
    streams: bool = False
