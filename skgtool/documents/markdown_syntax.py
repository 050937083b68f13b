"""Keeps a rewritten sentence from making or breaking Markdown structure."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache

from markdown_it import MarkdownIt

from skgtool.documents.blocks import Misfit, Syntax
from skgtool.documents.markdown_inline import find_markup

_INLINE = re.compile(
    r"\\[!-/:-@\[-`{-~]|[*`\[\]|\\]|~(?=~)|(?<=~)~|<(?=[A-Za-z/!?])|&(?=#?\w{1,32};)"
    r"|(?<![^\W_])_|_(?![^\W_])"
)
_BLOCK_START = re.compile(
    r"\d{1,9}(?=[.)](?:\s|$))"
    r"|(?=#{1,6}(?:\s|$)|[-+*:](?:\s|$)|>|[-=_*:|\s]++$|:::|!!!\s|\?\?\?\s"
    r"|~~~|```[^`]*+$|\[[^\]]*+\]:|\[[ xX]\]\s)"
)
_HEADING_END = re.compile(r"(?<!\S)#++$")


@dataclass(frozen=True)
class Markdown(Syntax):
    is_heading: bool = False

    def checked(self, source: str, output: str, markup: tuple[str, ...]) -> str:
        for each, count in Counter(markup).items():
            if output.count(each) < count:
                raise Misfit(f"would lose {each}")
        # Markup that must come back is matched first, and so is passed over.
        kept = "|".join(map(re.escape, sorted(set(markup), key=len, reverse=True))) or "(?!)"
        marks = re.compile(f"(?:{kept})|({_INLINE.pattern})")
        new = Counter(marks.findall(output)) - Counter(marks.findall(source))
        output = marks.sub(lambda found: _escape(found[0]) if found[1] in new else found[0], output)
        if self.is_heading:
            output = _HEADING_END.sub(lambda found: "\\" + found[0], output)
        if _structure(output) != _structure(source) or _extensions(output) != _extensions(source):
            raise Misfit("would damage the Markdown")
        return output

    def at_line_start(self, text: str) -> str:
        found = None if self.is_heading else _BLOCK_START.match(text)
        return f"{found[0]}\\{text[found.end() :]}" if found else text


def _extensions(text: str) -> Counter[str]:
    """The tags, maths, comments and expressions, of which CommonMark knows nothing."""
    literals = (text[start:end] for start, end in find_markup(text, frozenset()).literals)
    openers = re.findall(r"\$\$|%%|[{}]", text)
    return Counter([*openers, *(each for each in literals if each[0] in "#$")])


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
