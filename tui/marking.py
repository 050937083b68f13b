"""Users' text as marked-up content. Nothing here is ever parsed as markup."""

from collections.abc import Iterable

from rich.text import Text
from textual.content import Content

from skgtool.text.diff import word_diff
from skgtool.text.printable import printable
from skgtool.text.searching import spans_of

# Component classes of every screen; their looks are in styles/marks.tcss.
MARKS = {"added", "removed", "marker", "quiet", "heading", "key", "warning", "good", "strong"}


def plain(text: str, mark: str = "") -> Content:
    shown = printable(text).replace("\r\n", "\n").expandtabs(4)
    return Content.styled(shown, f".{mark}") if mark else Content(shown)


def line(*parts: str | tuple[str, str] | Content) -> Content:
    """Join texts, (text, mark) pairs and content."""
    return Content("").join(
        part
        if isinstance(part, Content)
        else plain(part)
        if isinstance(part, str)
        else plain(*part)
        for part in parts
    )


def stacked(lines: Iterable[Content]) -> Content:
    return Content("\n").join(lines)


def one_line(text: str) -> str:
    return " ".join(text.split())


def cell(text: str, width: int = 200) -> Text:
    """The text as one line for a table, which would read a bare string as markup."""
    shown = Text(printable(one_line(text)), no_wrap=True, end="")
    shown.truncate(width, overflow="ellipsis")
    return shown


def number(value: float | None, form: str) -> Text:
    return Text("–" if value is None else format(value, form), justify="right", end="")


def changed_words(source: str, output: str) -> Content:
    """The output, with its new words marked."""
    changes = [change for change in word_diff(source, output) if change.kind != "removed"]
    return line(*(_marked(change.text, change.kind) for change in changes))


def both_sides(source: str, output: str) -> Content:
    """The output, with its new words marked and the old ones struck through."""
    parts: list[Content] = []
    before = None
    for change in word_diff(source, output):
        touching = before and not (before.text[-1:].isspace() or change.text[:1].isspace())
        if before and touching and (before.kind, change.kind) == ("removed", "added"):
            parts.append(plain(" "))
        parts.append(_marked(change.text, change.kind))
        before = change
    return line(*parts)


def with_phrase(text: str, phrase: str, mark: str) -> Content:
    parts: list[str | tuple[str, str]] = []
    done = 0
    for start, end in spans_of(phrase, text):
        parts += [text[done:start], (text[start:end], mark)]
        done = end
    return line(*parts, text[done:])


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _marked(text: str, kind: str) -> Content:
    words = text.strip()
    if kind == "same" or not words:
        return plain(text)
    before, _, after = text.partition(words)
    return line(before, (words, kind), after)
