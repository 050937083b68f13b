"""The wordings that a sentence can take."""

from dataclasses import replace

from skgtool.tui.dialogs.picker import Choice, Picker
from skgtool.tui.marking import changed_words, line
from skgtool.tui.write.review import Entry, Verdict

PROPOSERS = {"edit": "the graph", "model": "the model", "trained": "the trained model"}
PROPOSERS |= {"glossary": "the glossary", "correction": "your correction"}


def alternatives_picker(entry: Entry) -> Picker[Entry] | None:
    """A picker of the sentence's other wordings, or None if it has none."""
    if entry.result is None:
        return None
    best = entry.result.output
    notes = {best: "first choice"}
    for other in entry.result.alternatives:
        if entry.fits(other.text):
            proposer = PROPOSERS.get(other.origin, other.origin)
            notes.setdefault(other.text, f"from {proposer}, score {other.score:.2f}")
    if list(notes) == [entry.text]:
        return None
    choices = [
        Choice(
            replace(entry, verdict=Verdict.ACCEPTED, wording=None if text == best else text),
            line(changed_words(entry.source, text), (f"\n  {note}", "quiet")),
        )
        for text, note in notes.items()
    ]
    return Picker(
        "Other wordings", choices, next(at for at, t in enumerate(notes) if t != entry.text)
    )
