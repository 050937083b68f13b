"""Markdown's inline markup, with the offsets that markdown-it does not give, in one linear pass."""

import re
import unicodedata
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass

from skgtool.text.sentences import Range

_MARK = re.compile(
    r"(?P<opaque><!--|\$\$|<(?:code|kbd|samp|pre|script|style)\b)"
    r"|(?P<literal>\\[!-/:-@\[-`{-~]|&#?\w{1,32}+;|\[\^[^\s\[\]]{1,100}+\]|\[\[[^\[\]]{1,200}+\]\]"
    r"|<[A-Za-z/?][^<>]*+>|\{[#.:][^{}]{1,200}+\}|\{\{[<%][^{}]{1,500}+\}\}"
    r"|(?<![\w$])\$(?![\s\d$])[^$]{1,200}+(?<!\s)\$(?![\d$]))"
    r"|(?P<ticks>`++)|(?P<open>!?\[)|(?P<close>\])|(?P<run>\*++|_++|~~++)"
)
_DESTINATION = re.compile(
    r"""\(\s*+(?:<[^<>]*+>|(?:\\.|[^\s()]|\((?:[^\s()]|\([^\s()]*+\))*+\))*+)"""
    r"""(?:\s++(?:"(?:\\.|[^"])*+"|'(?:\\.|[^'])*+'|\([^()]*+\)))?\s*+\)"""
)
_REFERENCE = re.compile(r"\[[^\[\]]{0,999}+\]")


@dataclass(frozen=True)
class Markup:
    literals: list[Range]  # code, links, images, HTML and escapes: in order, not overlapping
    emphases: list[tuple[Range, Range]]  # the opening and closing marks; between them is prose


def find_markup(text: str, references: frozenset[str]) -> Markup:
    ticks: dict[int, list[int]] = defaultdict(list)
    for run in re.finditer("`+", text):
        ticks[len(run[0])].append(run.start())
    literals: list[Range] = []
    runs: list[Range] = []
    brackets: list[int] = []
    never_closed: set[str] = set()
    at = 0
    while found := _MARK.search(text, at):
        start, at = found.span()
        end = None
        if found["literal"]:
            end = at
        elif found["opaque"]:
            end = _opaque_end(text, found, never_closed)
        elif found["ticks"]:
            same = ticks[at - start]
            later = bisect_right(same, start)
            end = same[later] + at - start if later < len(same) else None
        elif found["run"]:
            runs.append((start, at))
        elif found["open"]:
            brackets.append(start)
        elif brackets:
            start = brackets.pop()
            end = _link_end(text, start, at, references)
        if end is not None:
            for inner in (literals, runs):
                while inner and inner[-1][0] >= start:
                    inner.pop()
            literals.append((start, end))
            at = end
    return Markup(literals, _paired(text, runs))


def _opaque_end(text: str, found: re.Match[str], never_closed: set[str]) -> int | None:
    """The end of a comment, a formula or an HTML element that holds code."""
    closer = {"<!--": "-->", "$$": "$$"}.get(found[0], f"</{found[0][1:]}>")
    at = -1 if closer in never_closed else text.find(closer, found.end())
    if at < 0:
        never_closed.add(closer)
        return None
    return at + len(closer)


def _link_end(text: str, start: int, at: int, references: frozenset[str]) -> int | None:
    if target := _DESTINATION.match(text, at) or _REFERENCE.match(text, at):
        return target.end()
    if at - start > 1000:
        return None
    label = " ".join(text[start:at].removeprefix("!")[1:-1].split()).lower().upper()
    return at if label in references else None


def _paired(text: str, runs: list[Range]) -> list[tuple[Range, Range]]:
    """CommonMark's flanking rules, without its rule of three."""
    pairs = []
    openers: dict[str, list[Range]] = defaultdict(list)
    for start, end in runs:
        mark, before, after = (
            text[start],
            text[start - 1 : start] or " ",
            text[end : end + 1] or " ",
        )
        opens, closes = _flanks(after, before), _flanks(before, after)
        if mark == "_" and opens and closes:
            opens, closes = _is_mark(before), _is_mark(after)
        waiting = openers[mark]
        while closes and waiting and start < end:
            first, last = waiting.pop()
            size = min(last - first, end - start)
            pairs.append(((last - size, last), (start, start + size)))
            start += size
            if last - size > first:
                waiting.append((first, last - size))
        if opens and start < end:
            waiting.append((start, end))
    return pairs


def _flanks(inner: str, outer: str) -> bool:
    return not inner.isspace() and (not _is_mark(inner) or outer.isspace() or _is_mark(outer))


def _is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] in "PS"
