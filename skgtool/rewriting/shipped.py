"""The weights in the package, and the styles that they know. `make weights` trains them again."""

from pathlib import Path

from skgtool.corpus.starter_styles import starter_for
from skgtool.strategies.direction import Direction

_WEIGHTS = Path(__file__).with_name("weights")
REWRITER = _WEIGHTS / "rewriter"
CHECKER = _WEIGHTS / "checker"
CHECKER_BASE = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"


def shipped_style(direction: Direction | None) -> str | None:
    """The name under which the weights know the direction's target style, if they do."""
    starter = starter_for(direction.graph.info.styles) if direction else None
    if direction is None or starter is None:
        return None
    if direction.is_sentiment:
        return direction.target.lower()
    return (starter.file or starter.name) if starter.name == direction.target.lower() else None
