"""Where the prose of a Markdown document is. markdown-it finds the blocks; we find the offsets."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property
from itertools import accumulate, pairwise
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin

from skgtool.documents.blocks import Block, Found, Mark, Role, line_ranges, switches
from skgtool.documents.mail import kept_lines
from skgtool.documents.markdown_inline import Markup, brace_ends, find_markup
from skgtool.documents.markdown_syntax import Markdown
from skgtool.text.sentences import Range, trimmed

DEEPEST = 64  # a quotation is one level and a list two
_LAZY_LINES = 8

_FRONT_MATTER_ENDS = {"---": ("---", "..."), "+++": ("+++",)}
# Common extensions, which CommonMark takes for paragraphs.
_DIRECTIVE = re.compile(
    r"(?::::(?!:*+ ?\{(?:math|code|mermaid))|!!!\s|\?\?\?\s|===[!+]? \"|///"
    r"|-++8<-++|\*\[[^\]]++\]:).*"
    r"|\[![\w-]++\][-+]?|\{:.*\}|\[TOC\]|\(\S+\)="
)
_TEMPLATE_TAG = re.compile(r"\{%[^{}]*+\}|\{\{[<%][^{}]*+\}\}")
_CALLOUT = re.compile(r"\[![\w-]++(?:\|[^\]]*+)?\][-+]?\s*+")
_LABEL = re.compile(r"\[[ xX]\]\s++|\[\^[^\s\]]++\]:\s*+|:\s++|[\w-]++::\s++")
_MODULE_LINE = re.compile(
    r"import\s++(?:[\"'{*]|\w++(?:,|\s++from\s))|export\s++(?:[{*]|(?:const|let|var)\s++\S++\s*+="
    r"|default\b|(?:async\s++)?function\b|class\s++\w++\s*+(?:\{|extends))"
)
_TRAILING = re.compile(r"\^[\w-]++|#[\w/-]*[^\W\d][\w/-]*+|\{[#.:][^{}]*+\}|<br ?/?>")
_COMMENT = re.compile(r"<!--.{0,200}?-->", re.DOTALL)
_FRAGMENT = re.compile(
    r"(?:\]\(<?[^\s()#]{0,200}+|\]: *+|href=[\"'])#([^\s()\"'>]++)|\[\[#([^\[\]|]++)"
)


def prose(text: str) -> Iterator[Found]:
    return _Page(text).prose()


class _Page:
    def __init__(self, text: str) -> None:
        self._text, self._lines = text, line_ranges(text)
        self._sources = [text[start:end].replace("\0", "\ufffd") for start, end in self._lines]
        skipped = _front_matter(self._sources)
        self._sources[:skipped] = [""] * skipped
        found: dict[str, dict[str, object]] = {}
        self._tokens = _parser().parse("\n".join(self._sources), found)
        self._references = frozenset(found.get("references", ()))
        self._resume = 0  # the end of the last formula, comment or expression with blank lines
        self._never_closed: set[str] = set()

    def prose(self) -> Iterator[Found]:
        quotes: list[bool] = []  # for each open quotation, whether it is someone else's words
        column = 0
        for at, (opening, token) in enumerate(pairwise([Token("start", "", 0), *self._tokens])):
            if token.type == "blockquote_open":
                first = self._tokens[at + 2 : at + 3]
                quotes.append(not (first and _CALLOUT.match(first[0].content)))
            elif token.type == "blockquote_close":
                quotes.pop()
            elif token.type == "tr_open":
                column = 0
            elif token.map and token.type == "html_block":
                start, end = self._lines[token.map[0]][0], self._lines[token.map[1] - 1][1]
                for comment in _COMMENT.finditer(self._text, start, end):
                    yield from switches(comment[0], *comment.span())
            if token.type != "inline" or not token.content or not token.map or any(quotes):
                continue
            row, is_cell = token.map[0], opening.tag in ("th", "td")
            if is_cell or opening.markup.startswith("#"):
                source = self._sources[row]
                content = token.content.replace("|", "\\|") if is_cell else token.content
                after = column if is_cell else source.index("#") + len(opening.markup)
                column = source.index(content, after) + len(content)
                end = self._lines[row][0] + column
                blocks = [(Block(((end - len(content), end),)), set[int]())]
            elif opening.type == "admonition_title_open":
                continue
            else:
                blocks = list(self._paragraph(self._lines[row : token.map[1]], token))
            for block, hard_breaks in blocks:
                if opening.type == "heading_open":
                    block = replace(block, open_ended=True, is_target=self._is_target(token))
                syntax = Markdown(is_heading=opening.markup.startswith("#"))
                yield from self._marked(replace(block, syntax=syntax), hard_breaks)

    def _paragraph(self, lines: list[Range], token: Token) -> Iterator[tuple[Block, set[int]]]:
        """Each run of prose lines, with the ends of those that end a sentence."""
        text, run, hard_breaks = self._text, list[Range](), set[int]()
        if token.level == 1 and lines[0][0] >= self._resume and _MODULE_LINE.match(token.content):
            self._skip_module(lines[0][0], lines[-1][1])
        for (first, last), content in zip(lines, token.content.split("\n"), strict=False):
            # The content is the end of its line: what comes before is markers and indentation.
            end = trimmed(text, first, last)[1]
            start = end - len(content.strip())
            is_kept = _DIRECTIVE.fullmatch(text, start, end) or first in self._mail
            callout = _CALLOUT.match(text, start, end)
            label = callout or _LABEL.match(text, start, end)
            if run and (is_kept or label):
                yield Block(tuple(run)), hard_breaks
                run = []
            has_backslash = (len(content) - len(content.rstrip("\\"))) % 2
            start, end = trimmed(text, label.end() if label else start, end - has_backslash)
            if start < end and callout:
                yield Block(((start, end),), open_ended=True), hard_breaks
            elif start < end and not is_kept:
                if run and _TEMPLATE_TAG.fullmatch(text, start, end):
                    hard_breaks.add(run[-1][1])
                run.append((start, end))
            is_broken = has_backslash or start >= end or content.endswith(("  ", "<br>", "<br/>"))
            if run and (is_broken or _TEMPLATE_TAG.fullmatch(text, start, end)):
                hard_breaks.add(run[-1][1])
        if run:
            yield Block(tuple(run)), hard_breaks

    def _skip_module(self, start: int, end: int) -> None:
        """Skip an MDX import or export, up to a blank line that is outside its braces."""
        while (at := self._text.find("{", start, end)) >= 0:
            start = self._braces.get(at, at + 1)
            if start > end:
                blank = re.compile(r"\n\s*?\n|\Z").search(self._text, start)
                end = blank.start() if blank else end
        self._resume = end

    def _marked(self, block: Block, hard_breaks: set[int]) -> Iterator[Found]:
        """The block with its inline markup, less what belongs to something that is not prose."""
        clipped = (
            trimmed(self._text, max(a, self._resume), b) for a, b in block.lines if b > self._resume
        )
        lines = [(start, end) for start, end in clipped if start < end]
        if not lines:
            return
        text = " ".join(self._text[start:end] for start, end in lines)
        offsets = list(accumulate((end - start + 1 for start, end in lines), initial=0))

        def placed(at: int) -> int:
            line = bisect_right(offsets, at) - 1
            return lines[line][0] + at - offsets[line]

        markup = find_markup(text, self._references)
        literals, starts = markup.literals, set(offsets)
        for start, closer in markup.unclosed:
            may_go_on = start in starts or closer not in (r"\$\$", r"\\\]", r"\\\)")
            if may_go_on and (end := self._end_of(closer, placed(start), lines[-1][1])):
                self._resume = end
                literals = [*(each for each in literals if each[1] <= start), (start, len(text))]
                break
        for start, end in literals:
            if text.startswith(("<!--", "%%", "{/*", "{#", "{{/*", "{% comment"), start):
                yield from switches(text[start:end], placed(start), placed(end))
        stops = [offsets[at + 1] - 1 for at, (_, end) in enumerate(lines) if end in hard_breaks]
        if self._resume > lines[-1][1]:
            stops.append(literals[-1][0])
        yield _with_markup(
            replace(block, lines=tuple(lines)), text, replace(markup, literals=literals), stops
        )

    def _end_of(self, closer: str, start: int, after: int) -> int | None:
        if closer == "}":
            return self._braces.get(start)
        if closer not in self._never_closed:
            if found := re.compile(closer).search(self._text, after):
                return found.end()
            self._never_closed.add(closer)
        return None

    def _is_target(self, heading: Token) -> bool:
        has_own_anchor = re.search(r"\{:? ?#[^{}]*+\}$", heading.content)
        shown = re.sub(r"\]\([^()]*+\)|<[^<>]*+>", "", heading.content)
        return not has_own_anchor and _letters(shown) in self._fragments

    @cached_property
    def _fragments(self) -> set[str]:
        """The anchors of links, normalised as sites spell and number them variously."""
        names = [unquote(found[1] or found[2]) for found in _FRAGMENT.finditer(self._text)]
        return {_letters(each) for name in names for each in (name, re.sub(r"[-_]\d+$", "", name))}

    @cached_property
    def _braces(self) -> dict[int, int]:
        return brace_ends(self._text)

    @cached_property
    def _mail(self) -> set[int]:
        """The offsets of mail headers and signature lines.

        A pipe is read as Markdown, and may be mail.
        """
        is_page = any(each.type == "fence" or each.markup[:1] == "#" for each in self._tokens)
        lines = [] if is_page else kept_lines(self._text)
        return {start for start, end in lines if not self._text[start:end].lstrip().startswith(">")}


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _with_markup(block: Block, text: str, markup: Markup, stops: list[int]) -> Block:
    literals, first, last = list(markup.literals), 0, len(text)
    # Tags, a block's id and a heading's attributes stay at the end, outside the last sentence.
    while (space := text.rfind(" ", 0, last)) > 0 and _TRAILING.fullmatch(text, space + 1, last):
        if text[space + 1] == "^" and not (literals and literals[-1][1] > space):
            literals.append((space + 1, last))
        last = space
    if (
        literals
        and literals[-1][1] == last
        and text.startswith(("{#", "{:", "{ #"), literals[-1][0])
    ):
        last = len(text[: literals[-1][0]].rstrip())
    stops.append(last)

    def is_free(mark: Range) -> bool:
        at = bisect_right(literals, mark[0], key=lambda literal: literal[0])
        return not at or literals[at - 1][1] <= mark[0]

    emphases = [pair for pair in markup.emphases if all(map(is_free, pair))]
    # Emphasis around the whole block stays outside its sentences.
    while emphases and (emphases[-1][0][0], emphases[-1][1][1]) == (first, last):
        (_, first), (last, _) = emphases.pop()
        stops += [first, last]
    ranges = sorted([*literals, *(mark for pair in emphases for mark in pair)])
    return replace(
        block,
        marks=tuple(Mark(start, end, Role.KEPT, text[start:end]) for start, end in ranges),
        whole=tuple((opening[0], closing[1]) for opening, closing in emphases),
        stops=tuple(stops),
    )


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": DEEPEST + 4}).enable("table")
    parser.use(admon_plugin)
    parser.core.ruler.enableOnly(["block"])
    parser.block.ruler.before("table", "too_deep", _skip_too_deep)
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.at("blockquote", _quotation, {"alt": interrupts})
    return parser


def _skip_too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Skip a line that is nested too deep, or markdown-it would skip the rest of the document."""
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
