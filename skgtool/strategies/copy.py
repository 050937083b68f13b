"""The input unchanged: the baseline in every table."""

from collections.abc import Sequence

from skgtool.backends.base import OnText
from skgtool.strategies.base import Context, Item, Strategy
from skgtool.strategies.results import SentenceRewrite


def rewrite(items: Sequence[Item], _context: Context, _: OnText | None) -> list[SentenceRewrite]:
    return [SentenceRewrite(item.text, item.text) for item in items]


STRATEGY = Strategy(rewrite, uses_shots=False)
