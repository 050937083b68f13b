"""Where the prose of a Markdown document is. markdown-it finds the blocks; we find the offsets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote
from markdown_it.token import Token

from skgtool.text.blocks import Block, line_ranges
from skgtool.text.sentences import Range, trimmed

DEEPEST = 64  # a quotation is one level and a list two
_LAZY_LINES = 8

_FRONT_MATTER_ENDS = {"---": ("---", "..."), "+++": ("+++",)}
# Common extensions, which CommonMark takes for paragraphs.
_DIRECTIVE = re.compile(r"(?::::|!!!\s|\?\?\?\s).*|\[![A-Za-z]++\][-+]?|\{[%:].*\}|\[TOC\]")
_LABEL = re.compile(r"\[[ xX]\]\s++|\[\^[^\s\]]++\]:\s*+|\[![A-Za-z]++\][-+]?\s++|:\s++")


@dataclass(frozen=True)
class Markdown:
    blocks: list[Block]
    references: frozenset[str]  # the labels that links may use


def parse_markdown(text: str) -> Markdown:
    lines = line_ranges(text)
    sources = [text[start:end].replace("\0", "\ufffd") for start, end in lines]
    skipped = _front_matter(sources)
    sources[:skipped] = [""] * skipped
    found: dict[str, dict[str, object]] = {}
    tokens = _parser().parse("\n".join(sources), found)
    blocks: list[Block] = []
    column = 0
    for opening, token in pairwise(tokens):
        if opening.type == "tr_open":
            column = 0
        if token.type != "inline" or not token.content or token.map is None:
            continue
        row = token.map[0]
        is_cell = opening.tag in ("th", "td")
        if is_cell or opening.markup.startswith("#"):
            content = token.content.replace("|", "\\|") if is_cell else token.content
            after = column if is_cell else sources[row].index("#") + len(opening.markup)
            at = sources[row].index(content, after)
            column = at + len(content)
            line = (lines[row][0] + at, lines[row][0] + column)
            blocks.append(Block("cell" if is_cell else "heading", (line,)))
        else:
            blocks += _paragraph(text, lines[row : token.map[1]], token)
    return Markdown(blocks, frozenset(found.get("references", ())))


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": DEEPEST + 4}).enable("table")
    parser.core.ruler.enableOnly(["block"])
    parser.block.ruler.before("table", "too_deep", _skip_too_deep)
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.at("blockquote", _quotation, {"alt": interrupts})
    return parser


def _skip_too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """At its own limit of nesting, markdown-it would skip the rest of the document."""
    if state.level < DEEPEST:
        return False
    state.line = start + 1
    return True


def _quotation(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """markdown-it's rule with a short look-ahead past lines that lack `>`: its own is quadratic."""
    opens = blockquote(state, start, end, True)
    if silent or not opens:
        return opens
    stop, lazy = start, 0
    while stop < end and lazy < _LAZY_LINES and not state.isEmpty(stop):
        marked = state.src[state.bMarks[stop] + state.tShift[stop]] == ">"
        lazy += not marked or state.sCount[stop] < state.blkIndent
        stop += 1
    return blockquote(state, start, stop if lazy == _LAZY_LINES else end, False)


def _front_matter(lines: list[str]) -> int:
    """How many lines it takes up."""
    ends = _FRONT_MATTER_ENDS.get(lines[0].rstrip(), ())
    return next((at + 1 for at, line in enumerate(lines) if at and line.rstrip() in ends), 0)


def _paragraph(text: str, lines: list[Range], token: Token) -> Iterator[Block]:
    run: list[Range] = []
    hard_breaks: set[int] = set()
    for (first, last), content in zip(lines, token.content.split("\n"), strict=False):
        # The content is the end of its line: what comes before is markers and indentation.
        end = trimmed(text, first, last)[1]
        start = end - len(content.strip())
        is_directive = _DIRECTIVE.fullmatch(text, start, end)
        label = _LABEL.match(text, start, end)
        if run and (is_directive or label):
            yield Block("paragraph", tuple(run), frozenset(hard_breaks))
            run, hard_breaks = [], set()
        has_backslash = (len(content) - len(content.rstrip("\\"))) % 2
        start, end = trimmed(text, label.end() if label else start, end - has_backslash)
        if start < end and not is_directive:
            run.append((start, end))
        if run and (has_backslash or start >= end or content.endswith(("  ", "<br>", "<br/>"))):
            hard_breaks.add(len(run) - 1)
    if run:
        yield Block("paragraph", tuple(run), frozenset(hard_breaks))
