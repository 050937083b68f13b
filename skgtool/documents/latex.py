"""The prose of a LaTeX file, from pylatexenc's tree of it."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from pylatexenc import latexwalker as tex
from pylatexenc.macrospec import EnvironmentSpec, LatexContextDb, MacroSpec

from skgtool.documents.blocks import (
    Collector,
    Found,
    Mark,
    Role,
    Syntax,
    kept,
    line_ranges,
    switches,
)
from skgtool.errors import SkgError
from skgtool.text.names import word_set

Node = Any

# Commands and environments whose content is prose. That of any other stays as it is.
_EMPHASIS = word_set("emph textbf textit textsl underline")
_FONTS = _EMPHASIS | word_set("textrm textsf textup textnormal textcolor href")
_FONT_SWITCHES = word_set("em it bf sl itshape bfseries slshape")
_TITLES = word_set(
    "part chapter section subsection subsubsection paragraph subparagraph frametitle"
)
_ASIDES = word_set("caption abstract")
_PROSE = word_set("""
    document abstract itemize enumerate description compactitem compactenum figure table
    wrapfigure subfigure center flushleft flushright minipage multicols frame block columns column
    theorem lemma corollary proposition definition remark example proof note exercise solution
    thm lem cor prop defn appendix appendices acknowledgments acknowledgements acks letter
""")
_FORMULAS = word_set("equation align gather multline eqnarray displaymath math alignat flalign")
_UNSEEN = word_set("label index footnote footnotemark thanks marginpar todo nocite xspace / @ -")
_BETWEEN_BLOCKS = word_set("""
    item par noindent centering maketitle newpage clearpage appendix tableofcontents vspace hspace
    smallskip medskip bigskip includegraphics input include bibliography bibliographystyle newline
    newcommand renewcommand usepackage setlength setcounter pause hfill vfill \\
""")
_SPELLINGS = {
    **{"\\" + mark: mark for mark in "&%$#_{} "},
    **{"``": "“", "''": "”", "---": "—", "--": "–", "~": " ", "`": "‘"},
}
_ESCAPES = {
    **{reading: spelling for spelling, reading in _SPELLINGS.items() if reading != " "},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "’": "'", "…": r"\ldots{}"},
}
_IN_TEXT = re.compile(
    r"(?P<paragraph>\n[ \t]*+\n)|(?P<spelling>``?|''|---?|~)|\x00++|(?P<bare>[\^_&#])"
)
# Authors define their own, such as lstcode and pythoncode, and name them after these.
_CODE_ENVIRONMENT = (
    r"\w{0,20}?(?i:verbatim|listing|minted|code)\w*+|lst\w++|comment|alltt|filecontents"
)
# What LaTeX does not read by its usual rules, and so neither must the parser.
_VERBATIM = re.compile(
    r"\\(?:verb\*?|lstinline(?:\[[^\]]*+\])?|mintinline\{\w++\})(?P<mark>[^\w\s{]).*?(?P=mark)"
    r"|\\(?:url|path|lstinline|mintinline\{\w++\})\{(?:[^{}]|\{[^{}]*+\})*+\}"
    rf"|(?P<block>\\begin\{{(?P<name>(?:{_CODE_ENVIRONMENT})\*?)\}}"
    r"(?s:.*?)(?:\\end\{(?P=name)\}|\Z)|\\iffalse\b(?s:.*?)(?:\\fi\b|\Z)"
    r"|\\(?:[egx]?def|(?:re)?newcommand|(?:re)?newenvironment)\b[^\n]*+(?<=\})(?=\r?\n))"
    r"|\\b(?P<short>e|eq|ea|eqn|eqa)\b(?s:.{1,3000}?)\\e(?P=short)\b"
    r"|(?<=\\href\{)[^{}]*+|(?P<usual>\\(?!href\{).|%.*+)"
)


class _Latex(Syntax):
    reads_as_written = False

    def escaped(self, character: str, before: str) -> str:
        if character == '"':
            return "''" if before.strip(" ([") else "``"
        return _ESCAPES.get(character, character)

    def checked(self, source: str, output: str, markup: tuple[str, ...]) -> str:
        """Add {} after a bare command, such as \\LaTeX, that would swallow the space after it."""
        for command in {each for each in markup if re.fullmatch(r"\\[a-zA-Z]++", each)}:
            before_space = re.compile(rf"{re.escape(command)}(?=\s)")
            if not before_space.search(source):
                output = before_space.sub(r"\g<0>{}", output)
        return output

    def at_line_start(self, text: str) -> str:
        """Put {} before a leading bracket, which after \\item would open a label."""
        return "{}" + text if text.startswith("[") else text


def prose(text: str) -> Iterator[Found]:
    masked = _VERBATIM.sub(_mask, text)
    masked = re.sub(r"\r(?!\n)", "\n", masked).replace("\r", " ").replace("\ufeff", " ")
    body = re.search(r"(?m)^[^%\n]*?(\\begin\{document\})", masked)
    start = body.start(1) if body else 0
    if not body and re.search(r"(?m)^\s*+\\(?:documentclass|usepackage|Provides)", masked):
        return iter(())  # a preamble alone
    context = LatexContextDb()
    context.set_unknown_macro_spec(MacroSpec(""))
    context.set_unknown_environment_spec(EnvironmentSpec(""))
    walker = tex.LatexWalker(masked, context, tolerant_parsing=False)
    reader = _Reader(text, masked)
    for comment in re.compile(r"(?m)^\s*+%.*+").finditer(text, 0, start):
        reader.blocks.found += switches(comment[0], *comment.span())
    try:
        reader.read(walker.get_latex_nodes(start, read_max_nodes=1 if body else None)[0])
    except tex.LatexWalkerParseError as error:
        line = len(line_ranges(text[: error.pos or 0]))
        raise SkgError(f"Its LaTeX cannot be read at line {line}: {error.msg}.") from None
    except RecursionError:
        raise SkgError("Its groups are nested too deeply to be read.") from None
    reader.end_block()
    return iter(reader.blocks.found)


def _mask(found: re.Match[str]) -> str:
    if found["usual"] or (found["block"] and not found["name"] and _is_unbalanced(found[0])):
        return found[0]
    return ("\1" if found["block"] else "\0") * len(found[0])


def _is_unbalanced(text: str) -> bool:
    return not text.startswith("\\iffalse") and text.count("{") != text.count("}")


class _Reader:
    def __init__(self, text: str, masked: str) -> None:
        self._text, self._masked = text, masked
        self.blocks = Collector(text, _Latex())
        self._at = 0  # everything before this has been taken
        self._has_bare_maths = False

    def end_block(self, **options: bool) -> None:
        """End the block, and drop it if a bare ^ or & shows it to be a custom formula or table."""
        count = len(self.blocks.found)
        self.blocks.end_block(**options)
        if self._has_bare_maths:
            del self.blocks.found[count:]
        self._has_bare_maths = False

    def read(self, nodes: Sequence[Node]) -> None:
        for index, node in enumerate(nodes):
            start, end = node.pos, node.pos + node.len
            if end <= self._at:
                continue
            if isinstance(node, tex.LatexCharsNode):
                self._characters(max(start, self._at), end)
            elif isinstance(node, tex.LatexCommentNode):
                self._comment(start, end)
            elif isinstance(node, tex.LatexMacroNode):
                self._command(nodes, index)
            elif isinstance(node, tex.LatexEnvironmentNode):
                self._environment(node)
            elif isinstance(node, tex.LatexGroupNode) and _is_set_in_a_font(node):
                self._at = node.nodelist[0].pos + node.nodelist[0].len
                self._inline(start, node, optional=False)
            else:
                self.blocks.mark(kept(self._text, start, end))

    def _characters(self, start: int, end: int) -> None:
        self.blocks.text(start, start)
        for found in re.compile(f"{_IN_TEXT.pattern}|(?P<block>\1++)").finditer(
            self._masked, start, end
        ):
            if found["paragraph"] or found["block"]:
                self.blocks.text(found.start(), found.start())
                self.end_block(open_ended=bool(found["block"]))
                self.blocks.text(found.end(), found.end())
            elif found["spelling"]:
                self.blocks.mark(Mark(*found.span(), Role.SPELLING, _SPELLINGS[found[0]]))
            elif found["bare"]:
                self._has_bare_maths = True
            else:
                self.blocks.mark(kept(self._text, *found.span()))
        self.blocks.text(end, end)

    def _comment(self, start: int, end: int) -> None:
        """Record a comment. It swallows its line end, so it reads as a space only after one."""
        comment = self._masked[start:end]
        found = switches(comment, start, end)
        ends_paragraph = comment.count("\n") > 1 or not comment.rstrip(" \t").endswith("\n")
        if found or ends_paragraph:
            self.end_block()
            self.blocks.found += found
        elif self._masked[start - 1 : start].isspace():
            self.blocks.mark_with_space(Mark(start, end, Role.BREAK, " "))
        else:
            self.blocks.mark(Mark(start, end, Role.POINT))

    def _command(self, nodes: Sequence[Node], index: int) -> None:
        node, text = nodes[index], self._text
        name, start = node.macroname, node.pos
        name_end = start + 1 + len(name)
        self._at = name_end
        if (spelling := text[start:name_end]) in _SPELLINGS:
            self.blocks.mark(Mark(start, name_end, Role.SPELLING, _SPELLINGS[spelling]))
            return
        groups, end = self._arguments(nodes, index + 1, name_end, name)
        if name in _FONTS and len(groups) == 1 + (name in ("textcolor", "href")):
            self._inline(start, groups[-1], optional=name in _EMPHASIS)
        elif groups and (name in _TITLES or name in _ASIDES):
            self.end_block()
            self.read(groups[-1].nodelist)
            self.end_block(open_ended=name in _TITLES)
        elif name in _UNSEEN:
            self.blocks.mark(Mark(start, end, Role.POINT))
        elif name in _BETWEEN_BLOCKS or (
            self._is_alone_on_its_line(start, end) and not self.blocks.is_mid_sentence
        ):
            self.end_block(open_ended=name == "\\")
        else:
            if name in "`'^\"~=.":  # an accent, which takes the next letter
                end += end == name_end
            self.blocks.mark(kept(text, start, end))
        self._at = end
        # The parser gives the space after a command's name to the command.
        if end < node.pos + node.len:
            self._characters(end, node.pos + node.len)

    def _arguments(
        self, nodes: Sequence[Node], index: int, at: int, name: str
    ) -> tuple[list[Node], int]:
        """The groups that follow a command or \\begin, and where its last argument ends."""
        groups: list[Node] = []
        spaces = re.compile(r"(?:%.*+| *+)\n *+| *+")
        while True:
            gap = spaces.match(self._masked, at)
            following = gap.end() if gap else at
            while index < len(nodes) and nodes[index].pos + nodes[index].len <= following:
                index += 1
            if index == len(nodes):
                return groups, at
            node, character = nodes[index], self._masked[following]
            is_near = following == at or (not groups and name.isalpha() and name != "item")
            may_be_option = is_near or name == "item" or "\n" in self._masked[at:following]
            if character == "*" and following == at and not groups:
                at += 1
            elif is_near and isinstance(node, tex.LatexGroupNode):
                groups.append(node)
                at = node.pos + node.len
            elif (
                character == "["
                and may_be_option
                and (end := self._option_end(nodes, index, following))
            ):
                at = end
            else:
                return groups, at

    def _option_end(self, nodes: Sequence[Node], index: int, start: int) -> int | None:
        for node in nodes[index : index + 50]:
            if isinstance(node, tex.LatexCharsNode):
                end = self._masked.find("]", max(start, node.pos), node.pos + node.len)
                if end >= 0:
                    return end + 1
        return None

    def _inline(self, start: int, group: Node, *, optional: bool) -> None:
        end = group.pos + group.len
        self.blocks.mark(Mark(start, max(self._at, group.pos + 1), Role.OPENS, optional=optional))
        self.read(group.nodelist)
        self.blocks.mark(Mark(end - 1, end, Role.CLOSES, optional=optional))

    def _environment(self, node: Node) -> None:
        name, end = node.environmentname.rstrip("*"), node.pos + node.len
        if name in _FORMULAS:  # a sentence goes on through it
            self.blocks.mark(kept(self._text, node.pos, end))
            return
        self.end_block(open_ended=True)
        if name in _PROSE:
            opened = self._masked.index("}", node.pos) + 1
            self._at = self._arguments(node.nodelist, 0, opened, "")[1]
            self.read(node.nodelist)
            self.end_block()

    def _is_alone_on_its_line(self, start: int, end: int) -> bool:
        before = self._masked[max(0, start - 100) : start].rpartition("\n")[2]
        after = self._masked[end : end + 100].partition("\n")[0].strip()
        return not before.strip() and after[:1] in ("", "%")


def _is_set_in_a_font(group: Node) -> bool:
    """Whether the group opens with a font switch, as {\\em this} does."""
    return bool(group.nodelist) and getattr(group.nodelist[0], "macroname", "") in _FONT_SWITCHES
