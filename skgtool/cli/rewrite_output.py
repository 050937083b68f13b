"""What `skgtool rewrite` does with a rewrite: report it, print it, save it."""

import sys
from dataclasses import dataclass
from pathlib import Path

import click

from skgtool.cli.console import write
from skgtool.documents.document import Document
from skgtool.errors import SkgError
from skgtool.files import replacing
from skgtool.monitor import Monitor
from skgtool.strategies.results import Rewrite
from skgtool.text.diff import word_diff
from skgtool.text.printable import printable


@dataclass(frozen=True)
class Rewritten:
    path: Path | None
    document: Document
    rewrite: Rewrite

    @property
    def changes(self) -> int:
        return sum(edit.is_change for edit in self.rewrite.edits)

    def report(self, monitor: Monitor, *, is_alone: bool) -> None:
        rewrite, several = self.rewrite, len(self.rewrite.sentences) > 1
        for edit in rewrite.edits:
            words = " ".join(edit.source.split())
            start = words if len(words) <= 50 else f"{words[:47]}..."
            place = (
                f"{self.path}:{self.document.position(edit.start)[0] + 1}: " if self.path else ""
            )
            for warning in edit.warnings:
                monitor.warn(f'{place}"{start}": {warning}' if several else place + warning)
        for sentence in rewrite.sentences:
            if several and sentence.alternatives:
                monitor.note(sentence.output)
            for alternative in sentence.alternatives:
                monitor.note(f"  or: {alternative.text}")
        if is_alone and several and rewrite.unchanged:
            monitor.note(
                f"{rewrite.unchanged:,} of {len(rewrite.sentences):,} sentences are unchanged."
            )
        if is_alone and not rewrite.sentences and rewrite.source.strip():
            monitor.note("There is no prose to rewrite: quotations, code and markup stay.")

    def save(self, target: Path) -> None:
        """If it cannot be saved, the rewrite is printed, so that the work is not lost."""
        is_source = target == self.path
        if is_source and not self.changes:
            return
        try:
            data = self.document.to_bytes(self.rewrite.edits)
            if is_source and target.read_bytes() != self.document.to_bytes():
                raise SkgError(f"{target} changed meanwhile.")
        except SkgError as error:
            write(self.rewrite.output)
            raise SkgError(
                error.cause, f"The rewrite was printed, not saved to {target}."
            ) from None
        with replacing(target) as scratch:
            scratch.write_bytes(data)

    def write_whole(self, ending: str) -> None:
        if self.document.pack:
            write(self.document.to_bytes(self.rewrite.edits).decode(errors="surrogateescape"))
        else:
            write(self.rewrite.output + ending)

    def write_patch(self) -> None:
        from skgtool.documents.patch import unified_diff

        assert self.path is not None
        old, new = self.document.to_bytes(), self.document.to_bytes(self.rewrite.edits)
        write(unified_diff(self.path, old, new).decode(errors="surrogateescape"))

    def write_word_diff(self, ending: str) -> None:
        """As `git diff --word-diff` marks it, and in colour on a terminal."""
        forms = {"same": ("{}", None), "removed": ("[-{}-]", "red"), "added": ("{{+{}+}}", "green")}
        source, at = self.rewrite.source, 0
        for edit in self.rewrite.edits:
            write(source[at : edit.start])
            at = edit.end
            for change in word_diff(edit.source, edit.text):
                form, colour = forms[change.kind]
                if sys.stdout.isatty():
                    click.secho(form.format(printable(change.text)), fg=colour, nl=False)
                else:
                    write(form.format(change.text))
        write(source[at:] + ending)
