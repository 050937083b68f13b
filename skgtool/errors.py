"""The one family of errors that front ends show to people."""


class SkgError(Exception):
    """Something the user can put right: a cause and, where there is one, a remedy."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}".strip()


class Cancelled(SkgError):
    """Work stopped because `Monitor.cancel` was called."""

    def __init__(self, cause: str = "Cancelled.", remedy: str = "") -> None:
        super().__init__(cause, remedy)


def first_line(error: BaseException) -> str:
    """A library's error, cut to fit a one-line message."""
    return next(iter(str(error).strip().splitlines()), type(error).__name__)
