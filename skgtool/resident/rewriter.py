"""A rewriter that reads documents and makes edits here, and sends each batch of sentences away."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from skgtool.backends.base import ModelInfo, OnText
from skgtool.jobs.rewriter import Rewriter
from skgtool.monitor import Monitor
from skgtool.resident.client import ask
from skgtool.resident.messages import Caller, Order
from skgtool.strategies.base import Item
from skgtool.strategies.results import SentenceRewrite


class ResidentRewriter(Rewriter):
    def __init__(
        self,
        local: Rewriter,
        monitor: Monitor,
        folder: Path,
        db: Path,
        to: str | None,
        graph: str | None,
        hold_out: bool,
    ) -> None:
        super().__init__(
            local.direction, local.settings, monitor, hold_out=hold_out, style=local.style
        )
        variables = {name: text for name, text in os.environ.items() if name.startswith("SKGTOOL_")}
        caller = Caller(os.getpid(), os.getcwd(), variables)
        self._order = Order(caller, db, to, graph, local.settings, hold_out)
        self._monitor, self._folder = monitor, folder

    def load(self) -> ModelInfo | None:
        info: ModelInfo | None = ask(self._folder, self._order, self._monitor)
        return info

    def rewrite_sentences(
        self, sentences: Sequence[str | Item], on_text: OnText | None = None
    ) -> list[SentenceRewrite]:
        items = tuple(Item(each) if isinstance(each, str) else each for each in sentences)
        order = replace(self._order, items=items, streams=on_text is not None)
        return list(ask(self._folder, order, self._monitor, on_text)) if items else []
