"""The corpus's pairs behind some substitutions."""

from collections.abc import Iterator, Sequence

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from skgtool.store.evidence import Attested, support_in_words
from skgtool.tui.dialogs.dialog import Dialog
from skgtool.tui.marking import line, plain, stacked, with_phrase


class EvidenceDialog(Dialog[None]):
    CANCEL = "Close"

    def __init__(self, substitutions: Sequence[Attested]) -> None:
        super().__init__("Evidence", "↑↓ scroll")
        self._substitutions = substitutions

    def body(self) -> ComposeResult:
        with VerticalScroll():
            yield Static(stacked(row for each in self._substitutions for row in _rows(each)))


def _rows(found: Attested) -> Iterator[Content]:
    shown = f", {len(found.pairs)} shown" if len(found.pairs) < found.support else ""
    change = f"{found.phrase} → {found.replacement or '(nothing)'}"
    yield line((change, "heading"), (f"  {support_in_words(found)}{shown}", "quiet"))
    if found.evidence != "aligned" and found.pairs:
        yield plain("Not rewrites: the two words stand beside the same words.", "quiet")
    for pair in found.pairs:
        yield line("  ", with_phrase(pair.source, found.phrase, "marker"))
        yield line(("→ ", "quiet"), with_phrase(pair.target, found.replacement, "added"))
    yield plain("")
