"""Whether text is tokenised ("it is n't .") or natural: overlap metrics tell the two apart."""

import re
from collections.abc import Iterable

_DETACHED = re.compile(r"\w [.,!?;](?: |$)|\w (?:n't|'(?:s|re|ve|ll|d|m))\b")
_ATTACHED = re.compile(r"\w[.,!?;](?: |$)")


def spacing(texts: Iterable[str]) -> str | None:
    """`tokenised` or `natural`, by the majority of marks. None if they do not show it."""
    lean = sum(len(_DETACHED.findall(text)) - len(_ATTACHED.findall(text)) for text in texts)
    if lean == 0:
        return None
    return "tokenised" if lean > 0 else "natural"
