"""Why each word of a sentence changed, as far as the graph and the strategy can say."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from skgtool.strategies.results import Hint, Inspection
from skgtool.text.diff import word_diff
from skgtool.text.tokens import bare_words, folded_tokens
from skgtool.tui.marking import counted


@dataclass(frozen=True)
class Reason:
    old: str
    new: str
    because: str


def reasons(inspection: Inspection, output: str, style: str, author: str) -> Iterator[Reason]:
    """`author` is who gets the credit for a change that the graph does not account for."""
    at = 0
    for same, run in groupby(word_diff(inspection.text, output), lambda c: c.kind == "same"):
        changes = list(run)
        old = "".join(change.text for change in changes if change.kind != "added")
        new = "".join(change.text for change in changes if change.kind != "removed")
        if not same and (old + new).strip():
            because = _because(inspection, at, at + len(old), old, new, output, style, author)
            yield Reason(old.strip(), new.strip(), because)
        at += len(old)


def evidence(hint: Hint) -> str:
    if hint.evidence == "aligned":
        return f"seen in {counted(hint.support, 'example pair')}"
    if hint.evidence == "context":
        return f"used alike in {counted(hint.support, 'context')}"
    return f"WordNet {hint.evidence}"


def _because(
    inspection: Inspection,
    start: int,
    end: int,
    old: str,
    new: str,
    output: str,
    style: str,
    author: str,
) -> str:
    if bare_words(old) == bare_words(new):
        return "capitals or punctuation"
    written = _spaced(output)
    hints = [h for h in inspection.hints if h.start <= end and start <= h.end]
    hints = [h for h in hints if start == end or (h.start < end and start < h.end)]
    followed = [h for h in hints if h.replacements and _is_followed(h, written, new)]
    if len(followed) == 1:
        return f"the graph's wording, {evidence(followed[0])}"
    if followed:
        return "the graph's wording: " + "; ".join(f"“{h.phrase}” {evidence(h)}" for h in followed)
    for marker in inspection.markers:
        if start <= marker.start < end:
            leaning = max(marker.polarity, key=lambda name: marker.polarity[name])
            if leaning != style:
                polarity = f"polarity {marker.polarity[leaning]:.2f}"
                return f"{author}; “{marker.word}” is {leaning} ({polarity})"
    if hints:
        return f"{author}; the graph would change “{hints[0].phrase}” too"
    return author


def _is_followed(hint: Hint, written: str, new: str) -> bool:
    """The evidence is for the best replacement, so only that one counts."""
    best = hint.replacements[0]
    if not best:
        return _spaced(hint.phrase) not in written
    return _spaced(best) in written and (
        not bare_words(new) or bool(set(bare_words(best)) & set(bare_words(new)))
    )


def _spaced(text: str) -> str:
    return f" {' '.join(folded_tokens(text))} "
