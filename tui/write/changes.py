"""A sentence's changes, one by one."""

from dataclasses import replace
from itertools import groupby

from skgtool.text.diff import word_diff
from skgtool.tui.dialogs.picker import Choice, Picker
from skgtool.tui.marking import both_sides
from skgtool.tui.write.review import Entry, Verdict


def changes_picker(entry: Entry) -> Picker[Entry] | None:
    """A picker that undoes one of the sentence's changes, or None if none can be undone."""
    parts = []
    for _, run in groupby(word_diff(entry.source, entry.text), lambda each: each.kind == "same"):
        own = list(run)
        parts.append(
            tuple("".join(c.text for c in own if c.kind != k) for k in ("added", "removed"))
        )
    choices = []
    for at, (old, new) in enumerate(parts):
        before, after = ("".join(new for _, new in side) for side in (parts[:at], parts[at + 1 :]))
        if old != new and entry.fits(before + old + after):
            left = before[before.rstrip().rfind(" ") + 1 :]  # a word of context
            shown = both_sides(left + old, left + new)
            choices.append(Choice(_with_text(entry, before + old + after), shown))
    return Picker("Reject one change", choices) if choices else None


def _with_text(entry: Entry, text: str) -> Entry:
    if text == entry.source:
        return replace(entry, verdict=Verdict.REJECTED)
    if entry.wording or entry.result is None:
        return replace(entry, wording=text)
    # Still the result's wording, so that a warning about the other changes stays.
    return replace(entry, result=replace(entry.result, output=text))
