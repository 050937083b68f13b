"""Undo and redo for a review."""

from collections.abc import Mapping

from skgtool.tui.write.review import Entry, Review

# A decision keeps only its own entries, so undoing it spares results that arrived since.
Step = Review | Mapping[int, Entry]


class Steps:
    def __init__(self) -> None:
        self.back: list[Step] = []
        self.forward: list[Step] = []

    def record(self, before: Step) -> None:
        self.back.append(before)
        self.forward.clear()

    def undo(self, review: Review) -> tuple[Review, int | None] | None:
        """The review as it was and the sentence that changed, or None at the end."""
        return _move(review, self.back, self.forward)

    def redo(self, review: Review) -> tuple[Review, int | None] | None:
        return _move(review, self.forward, self.back)


def _move(review: Review, take: list[Step], put: list[Step]) -> tuple[Review, int | None] | None:
    if not take:
        return None
    step = take.pop()
    if isinstance(step, Review):
        put.append(review)
        return step, None
    put.append({at: review.entries[at] for at in step})
    return review.changed(step), min(step)
