"""What a strategy is given, and what it is."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from skgtool.backends import load_backend
from skgtool.backends.base import Backend, OnText
from skgtool.errors import SkgError
from skgtool.monitor import Monitor
from skgtool.strategies.direction import Direction
from skgtool.strategies.results import SentenceRewrite
from skgtool.strategies.settings import Settings
from skgtool.styles.record import Style
from skgtool.text.natural import respaced

if TYPE_CHECKING:  # a caller of the resident process does without
    from skgtool.styles.wording import Required, Wording


@dataclass(frozen=True)
class Item:
    """A sentence to rewrite."""

    text: str
    protected: tuple[str, ...] = ()  # markup that its document needs back
    event: str | None = None  # given, ECP skips its first step
    paragraph: int | None = None  # shared by the sentences of one paragraph; None stands alone
    required: tuple["Required", ...] = ()  # the style's terms in it

    @property
    def tidy_text(self) -> str:
        """Without a tokeniser's spaces, unless its markup holds some."""
        tidy = respaced(self.text)
        return tidy if all(mark in tidy for mark in self.protected) else self.text


@dataclass
class Context:
    """What a strategy works with: the graph, the settings, the model and the user's style."""

    chosen_direction: Direction | None
    settings: Settings
    monitor: Monitor
    given_backend: Backend | None = None
    hold_out: bool = False  # never show a sentence to the model as its own demonstration
    style: Style | None = None  # the user's record of the target style

    @property
    def direction(self) -> Direction:
        if self.chosen_direction is None:
            raise SkgError(
                f"The strategy {self.settings.strategy!r} needs a graph.",
                "Pass --to STYLE, or use --describe with the guided strategy.",
            )
        return self.chosen_direction

    @cached_property
    def backend(self) -> Backend:
        """Loaded on first use."""
        settings = self.settings
        return self.given_backend or load_backend(
            settings.model, settings.model_options, self.monitor
        )

    @property
    def description(self) -> str:
        own = self.style.aim if self.style else ""
        return "; ".join(filter(None, (own, self.settings.describe)))

    @property
    def needs_a_prompt(self) -> bool:
        return bool(self.settings.describe or (self.style and self.style.needs_a_prompt))

    @cached_property
    def wording(self) -> "Wording":
        from skgtool.strategies.house_wording import wording_of

        return wording_of(self.style, self.settings, self.chosen_direction)

    def seed_for(self, text: str) -> int:
        """Each text has its own seed, so that its place in a batch does not change a sample."""
        data = f"{self.settings.seed}:{text}".encode(errors="replace")
        return int.from_bytes(hashlib.sha256(data).digest()[:4]) >> 1


@dataclass(frozen=True)
class Strategy:
    """`rewrite` gets a batch of items and returns one result for each, in order.

    Its last argument, if not None, takes an item's index and the draft so far, for live display.
    """

    rewrite: Callable[[Sequence[Item], Context, OnText | None], list[SentenceRewrite]]
    uses_shots: bool = True  # it reads --shots and --demos
    uses_relations: bool = False  # it reads --relations and --markers
    follows_wording: bool = False  # the style's corrections, glossary and spelling are applied
