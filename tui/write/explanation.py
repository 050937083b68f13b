"""The sections of the why panel."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from textual.content import Content

from skgtool.strategies.results import Demonstration, Inspection, Marker
from skgtool.text.searching import as_written
from skgtool.tui.marking import both_sides, changed_words, line, plain
from skgtool.tui.write.alternatives import PROPOSERS
from skgtool.tui.write.reasons import Influence, evidence, influence_on, reasons
from skgtool.tui.write.review import Entry, Review, Verdict


@dataclass(frozen=True)
class Section:
    title: str
    lines: Sequence[Content]


def explain(
    inspection: Inspection, markers: Sequence[Marker], entry: Entry | None, review: Review | None
) -> list[Section]:
    """Without a result, only what the graph sees in the sentence."""
    result = entry.result if entry else None
    sections = []
    if entry and review and result:
        sections.append(Section("Changes", list(_changes(inspection, markers, entry, review))))
        if result.event is not None:
            edit = line(("v", "key"), (" edits the event and rewrites from it", "quiet"))
            sections.append(Section("Event", [plain(result.event), edit]))
    marked = [_marker(marker, inspection.text) for marker in markers]
    sections += [
        Section("Markers", marked or _none("No word leans to the other style.")),
        Section("The graph would write (F8: evidence)", list(_hints(inspection))),
        Section("Subgraph", list(_subgraph(inspection)) or _none("No marker here has relatives.")),
    ]
    if result:
        shown = list(_demonstrations(result.demonstrations))
        sections.append(Section("Demonstrations", shown or _none("None were used.")))
        for at, prompt in enumerate(result.prompts, 1):
            title = f"Prompt {at} of {len(result.prompts)}" if len(result.prompts) > 1 else "Prompt"
            sections.append(Section(title, [plain(prompt)]))
        if not result.prompts:
            sections.append(Section("Prompt", _none("None is on record for this sentence.")))
    return [section for section in sections if section.lines]


def _changes(
    inspection: Inspection, markers: Sequence[Marker], entry: Entry, review: Review
) -> Iterator[Content]:
    if entry.proposal == entry.source:
        yield plain("None: the sentence stays as you wrote it.", "quiet")
        return
    if entry.verdict is Verdict.REJECTED:
        yield plain("Rejected. Press a to take it after all.", "warning")
    assert entry.result is not None
    origins = {other.text: other.origin for other in entry.result.alternatives}
    origins[entry.result.output] = entry.result.origin
    influence, author = Influence(), "your edit"
    if (origin := origins.get(entry.proposal)) is not None:
        influence = influence_on(entry.result, origin, review.choices.strategy, inspection, markers)
        author = f"from {PROPOSERS.get(origin, 'the model' if review.model else 'the graph')}"
    found = list(reasons(inspection.text, entry.proposal, influence, author))
    for reason in found:
        old = (reason.old, "removed") if reason.old else ("nothing", "quiet")
        new = (reason.new, "added") if reason.new else ("nothing", "quiet")
        yield line(old, " → ", new, (f"  {reason.because}", "quiet"))
    if not found:
        yield both_sides(entry.source, entry.proposal)


def _marker(marker: Marker, text: str) -> Content:
    ranked = sorted(marker.polarity.items(), key=lambda item: -item[1])
    polarities = "  ".join(f"{style} {value:.2f}" for style, value in ranked)
    word = as_written(marker.word, text)
    return line((word, "marker"), (f" {marker.pos}  ", "quiet"), polarities)


def _hints(inspection: Inspection) -> Iterator[Content]:
    for hint in inspection.hints:
        options = " / ".join(replacement or "(nothing)" for replacement in hint.replacements)
        yield line(hint.phrase, (" → ", "quiet"), options, (f"  {evidence(hint)}", "quiet"))


def _subgraph(inspection: Inspection) -> Iterator[Content]:
    for marker in inspection.markers:
        relations = [(kind, words) for kind, words in marker.relations.items() if words]
        if relations:
            yield plain(as_written(marker.word, inspection.text), "marker")
        for at, (kind, words) in enumerate(relations, 1):
            branch = "└" if at == len(relations) else "├"
            yield line((f"{branch}─ {kind}  ", "quiet"), ", ".join(words))


def _demonstrations(demonstrations: Iterable[Demonstration]) -> Iterator[Content]:
    for each in demonstrations:
        yield plain(each.source, "quiet")
        yield line(("→ ", "quiet"), changed_words(each.source, each.target))


def _none(text: str) -> list[Content]:
    return [plain(text, "quiet")]
