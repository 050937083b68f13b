"""Markdown's inline markup, with the offsets that markdown-it does not give, in one linear pass."""

import re
import unicodedata
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass

from skgtool.text.sentences import Range

_BRACES = r"\{(?:[^{}]|\{[^{}]*+\})*+\}"
# Template tags whose content, up to the closing tag, is code or a comment.
_RAW_TAGS = "raw|highlight|comment|capture|code|codeblock|mermaid|math|katex"
_MARK = re.compile(
    r"(?P<opaque><!--|\$\$|(?<!\S)%%|\\[(\[]|\\begin\{[a-zA-Z]{1,20}+\*?\}"
    r"|<(?:code|kbd|samp|pre|script|style|q)\b|^:{3,}+ ?\{(?:math|code[\w-]*+|mermaid)\}"
    rf"|(?:\{{%-?|\{{\{{[<%])\s*+(?P<tag>{_RAW_TAGS})\b[^{{}}]{{0,200}}+\}}++)"
    r"|(?P<literal>\\[!-/:-@\[-`{-~]|&#?\w{1,32}+;|\[\^[^\s\[\]]{1,100}+\]"
    rf"|!?\[\[[^\[\]]{{1,200}}+\]\]|<[A-Za-z/?](?:[^<>{{]|{_BRACES})*+>|\[[^\[\]@]{{0,50}}+@[^\[\]]{{1,200}}+\](?![(\[])"
    r"|(?<!\S)#(?=[\d/-]*+[^\W\d])[\w/-]++|(?<![\w:]):[a-z][a-z\d_+-]{1,60}+:(?!\w)"
    r"|(?<![\w+])\+\+[\w-]++(?:\+[\w-]++)*+\+\+"
    r"|(?<![\w$])\$(?![\s$])[^$`]{1,500}+(?<!\s)\$(?![\d$]))"  # Pandoc's rule, which spares prices
    r"|(?P<brace>\{)|(?P<ticks>`++)|(?P<open>!?\[)|(?P<close>\])|(?P<run>\*++|_++|~~++|==(?!=))"
)
_CLOSERS = {"<!--": "-->", "$$": "$$", "%%": "%%", "\\(": "\\)", "\\[": "\\]"}
_DESTINATION = re.compile(
    r"""\(\s*+(?:<[^<>]*+>|(?:\\.|[^\s()]|\((?:[^\s()]|\([^\s()]*+\))*+\))*+)"""
    r"""(?:\s++(?:"(?:\\.|[^"])*+"|'(?:\\.|[^'])*+'|\([^()]*+\)))?\s*+\)"""
)
_REFERENCE = re.compile(r"\[[^\[\]]{0,999}+\]")


@dataclass(frozen=True)
class Markup:
    literals: list[Range]  # code, links, maths, HTML and escapes: in order, not overlapping
    emphases: list[tuple[Range, Range]]  # the opening and closing marks; between them is prose
    unclosed: list[tuple[int, str]]  # where something opens that may go on, and what would close it


def brace_ends(text: str) -> dict[int, int]:
    """For each opening brace, where its group ends."""
    ends, waiting = {}, []
    for found in re.finditer("[{}]", text):
        if found[0] == "{":
            waiting.append(found.start())
        elif waiting:
            ends[waiting.pop()] = found.end()
    return ends


def find_markup(text: str, references: frozenset[str]) -> Markup:
    braces = brace_ends(text)
    unclosed: list[tuple[int, str]] = []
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
            closer = _closer(found)
            end = _opaque_end(text, at, closer, never_closed)
            if end is None:
                unclosed.append((start, closer))
                end = at if found["tag"] or found[0][0] == "\\" else None
        elif found["brace"]:
            end = braces.get(start)
            if end is None:
                unclosed.append((start, "}"))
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
    return Markup(literals, _paired(text, runs), unclosed)


def _closer(found: re.Match[str]) -> str:
    """A pattern for the end of a comment, a formula, or an element that holds code."""
    if found["tag"]:
        return rf"(?:\{{%-?\s*+end|\{{\{{[<%]\s*+/\s*+){found['tag']}\b[^{{}}]{{0,9}}+\}}++"
    if found[0].startswith("\\begin"):
        return re.escape(found[0].replace("begin", "end", 1))
    if found[0].startswith(":"):
        return ":::++"
    return re.escape(_CLOSERS.get(found[0], f"</{found[0][1:]}>"))


def _opaque_end(text: str, at: int, closer: str, never_closed: set[str]) -> int | None:
    found = None if closer in never_closed else re.compile(closer).search(text, at)
    if found is None:
        never_closed.add(closer)
    return found.end() if found else None


def _link_end(text: str, start: int, at: int, references: frozenset[str]) -> int | None:
    if target := _DESTINATION.match(text, at) or _REFERENCE.match(text, at):
        return target.end()
    if at - start > 1000:
        return None
    label = " ".join(text[start:at].removeprefix("!")[1:-1].split()).lower().upper()
    return at if label in references else None


def _paired(text: str, runs: list[Range]) -> list[tuple[Range, Range]]:
    """Pair emphasis delimiters by CommonMark's flanking rules, without its rule of three."""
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
