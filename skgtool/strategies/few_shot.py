"""Puts demonstrations before a question, as many as the model has room for."""

from collections.abc import Sequence

from skgtool.backends.base import Backend


def answer_length(text: str, backend: Backend) -> int:
    """Enough tokens for any faithful rewrite of the text."""
    return int(1.6 * backend.count_tokens(text)) + 24


def fitted(shown: Sequence[str], question: str, answer: int, backend: Backend) -> tuple[str, int]:
    """The prompt, and how many demonstrations it holds.

    `shown` has the most useful first, which ends up next to the question and is shed last.
    """
    for count in range(len(shown), 0, -1):
        prompt = "".join(f"{each}\n\n" for each in reversed(shown[:count])) + question
        if backend.count_tokens(prompt) + answer <= backend.info.context:
            return prompt, count
    return question, 0
