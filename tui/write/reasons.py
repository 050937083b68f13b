"""Why each word of a sentence changed, by what really acted on it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from skgtool.rewriting.prompts import hint_text
from skgtool.strategies import strategy_named
from skgtool.strategies.results import Hint, Inspection, Marker, SentenceRewrite
from skgtool.text.diff import word_diff
from skgtool.text.tokens import bare_words, fold, folded_tokens, split_clitic
from skgtool.tui.marking import counted


@dataclass(frozen=True)
class Reason:
    old: str
    new: str
    because: str


@dataclass(frozen=True)
class Influence:
    """What of the graph really reached whoever wrote the rewrite."""

    hints: Sequence[Hint] = ()
    markers: Sequence[Marker] = ()


def influence_on(
    result: SentenceRewrite,
    origin: str,
    strategy: str,
    inspection: Inspection,
    lit: Sequence[Marker],
) -> Influence:
    if origin == "edit":
        return Influence(inspection.hints)
    if strategy_named(strategy).uses_relations:
        return Influence(markers=inspection.markers)
    questions = [prompt.rpartition("\n\n")[2] for prompt in result.prompts]
    steered = {part for word in result.steered for part in split_clitic(fold(word))}
    return Influence(
        [hint for hint in inspection.hints if any(hint_text(hint) in each for each in questions)],
        [marker for marker in lit if marker.word in steered],
    )


def reasons(source: str, output: str, influence: Influence, author: str) -> Iterator[Reason]:
    """A reason for each change. `author` is credited with those that the graph does not explain."""
    at = 0
    for same, run in groupby(word_diff(source, output), lambda c: c.kind == "same"):
        changes = list(run)
        old = "".join(change.text for change in changes if change.kind != "added")
        new = "".join(change.text for change in changes if change.kind != "removed")
        if not same and (old + new).strip():
            because = _because(influence, at, old, new, output, author)
            yield Reason(old.strip(), new.strip(), because)
        at += len(old)


def evidence(hint: Hint) -> str:
    if hint.evidence == "aligned":
        return f"seen in {counted(hint.support, 'example pair')}"
    if hint.evidence == "context":
        return f"used alike in {counted(hint.support, 'context')}"
    return f"WordNet {hint.evidence}"


def _because(influence: Influence, start: int, old: str, new: str, output: str, author: str) -> str:
    if bare_words(old) == bare_words(new):
        return "capitals or punctuation"
    written, end = _spaced(output), start + len(old)
    hints = [h for h in influence.hints if h.start <= end and start <= h.end]
    hints = [h for h in hints if start == end or (h.start < end and start < h.end)]
    followed = [h for h in hints if h.replacements and _is_followed(h, written, new)]
    if len(followed) == 1:
        return f"the graph's wording, {evidence(followed[0])}"
    if followed:
        return "the graph's wording: " + "; ".join(f"“{h.phrase}” {evidence(h)}" for h in followed)
    for marker in influence.markers:
        if start <= marker.start < end:
            style, polarity = max(marker.polarity.items(), key=lambda each: each[1])
            return f"{author}, steered by the graph: “{marker.word}” is {style} ({polarity:.2f})"
    return author


def _is_followed(hint: Hint, written: str, new: str) -> bool:
    """Whether the rewrite took the hint's best replacement, which is what its evidence is for."""
    best = hint.replacements[0]
    if not best:
        return _spaced(hint.phrase) not in written
    return _spaced(best) in written and (
        not bare_words(new) or bool(set(bare_words(best)) & set(bare_words(new)))
    )


def _spaced(text: str) -> str:
    return f" {' '.join(folded_tokens(text))} "
