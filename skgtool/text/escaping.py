"""Keeps a rewritten sentence from making or breaking Markdown structure."""

import re
from collections import Counter
from functools import cache

from markdown_it import MarkdownIt

from skgtool.text.blocks import Place

_INLINE = re.compile(
    r"\\[!-/:-@\[-`{-~]|[*`\[\]|\\]|~(?=~)|(?<=~)~|<(?=[A-Za-z/!?])|&(?=#?\w{1,32};)"
    r"|(?<![^\W_])_|_(?![^\W_])"
)
_BLOCK_START = re.compile(
    r"\d{1,9}(?=[.)](?:\s|$))"
    r"|(?=#{1,6}(?:\s|$)|[-+*:](?:\s|$)|>|[-=_*:|\s]++$|~~~|```[^`]*+$|\[[^\]]*+\]:|\[[ xX]\]\s)"
)
_HEADING_END = re.compile(r"(?<!\S)#++$")


def as_prose(source: str, output: str, markup: tuple[str, ...], place: Place) -> str | None:
    """`output` with any new marks escaped, or None if its markup is not the source's."""
    if any(output.count(each) < count for each, count in Counter(markup).items()):
        return None
    # Markup that must come back is matched first, and so is passed over.
    kept = "|".join(map(re.escape, sorted(set(markup), key=len, reverse=True))) or "(?!)"
    marks = re.compile(f"(?:{kept})|({_INLINE.pattern})")
    new = Counter(marks.findall(output)) - Counter(marks.findall(source))
    output = marks.sub(lambda found: _escape(found[0]) if found[1] in new else found[0], output)
    if place == "heading":
        output = _HEADING_END.sub(lambda found: "\\" + found[0], output)
    return output if _structure(output) == _structure(source) else None


def at_line_start(text: str) -> str:
    """The text, escaped if it would open a list, a heading or another block."""
    found = _BLOCK_START.match(text)
    return f"{found[0]}\\{text[found.end() :]}" if found else text


def _escape(mark: str) -> str:
    return mark if len(mark) > 1 else "\\" + mark


def _structure(text: str) -> Counter[tuple[str, str, str]]:
    return Counter(
        (token.type, token.content, str(token.attrs))
        for token in _parser().parseInline(text)[0].children or ()
        if token.type != "text"
    )


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark").enable("strikethrough")
