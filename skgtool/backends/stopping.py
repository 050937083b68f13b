"""Stop strings, read the same way by every back end."""

from collections.abc import Sequence


def before_stop(text: str, stops: Sequence[str]) -> str | None:
    """The text up to its first stop string, or None if it has none."""
    # A line break before any text is only the model clearing its throat.
    start = len(text) - len(text.lstrip())
    found = [at for stop in stops if (at := text.find(stop, start)) >= 0]
    return text[: min(found)] if found else None


def without_half_stop(text: str, stops: Sequence[str]) -> str:
    """The text without an ending that may prove to be half a stop string or character."""
    halves = [stop[:n] for stop in stops for n in range(1, len(stop))]
    return min((text.removesuffix(half) for half in [*halves, "\ufffd"]), key=len)
