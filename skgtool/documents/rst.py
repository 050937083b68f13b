"""The prose of reStructuredText. docutils finds paragraphs, titles and inline markup."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from types import SimpleNamespace
from typing import Any, ClassVar

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser, languages, states

from skgtool.documents.blocks import (
    Found,
    Mark,
    Misfit,
    Role,
    Syntax,
    kept,
    line_ranges,
    marked_block,
    switches,
)
from skgtool.errors import SkgError
from skgtool.text.names import word_set
from skgtool.text.sentences import Range, trimmed

# Directives whose content is prose. That of any other is code, data or someone else's words.
_ADMONITIONS = word_set(
    "attention caution danger error hint important note tip warning seealso todo"
)
_VERSION_NOTES = word_set("versionadded versionchanged versionremoved deprecated")
_CONTAINERS = word_set("""
    admonition topic sidebar container compound figure only list-table glossary tab tabs tab-item
    tab-set dropdown card grid grid-item-card function method class attribute data exception
    property decorator module classmethod staticmethod option cmdoption envvar describe confval
    type member macro var
""")
_PROSE_FIELD = re.compile(r":(?:param|parameter|arg|keyword|returns?|raises?|yields?|[ic]?var)\b")
_OPTION = re.compile(r"\s*+:[\w-]++:(?:\s|$)")
_BLOCK_START = re.compile(
    r"[-+*•‣⁃|](?:\s|$)|\(?(?:\d++|[A-Za-z#]|[ivxIVX]++)[.)](?:\s|$)|\.\.(?:\s|$)|>>>|:[^:]++:(?:\s|$)"
    r"|--?\w|/\w|[^\w\s]++$"
)
_TARGET = re.compile(
    r"`([^`<>]{1,200}+)(?:<([^`<>]++)>)?`_|:ref:`(?:[^`<]*+<)?([^`<>]++)>?`|(?<![\w.-])([\w.-]+?)_\b"
)


def prose(text: str) -> Iterator[Found]:
    lines = line_ranges(text)
    document = _document()
    document.seen = SimpleNamespace(paragraphs=[], titles=[], comments=[])
    machine = states.RSTStateMachine(_STATES, "Body")
    try:
        machine.run([text[a:b].expandtabs().rstrip() for a, b in lines], document)
    except RecursionError:
        raise SkgError("Its lists are nested too deeply to be read.") from None
    syntax = _Rst()
    for row, comment in document.seen.comments:
        yield from switches(comment, *lines[row])
    for row, own in document.seen.paragraphs:
        if place := _located(text, lines[row : row + len(own)], own):
            start, end = place
            opens_literal = text.endswith("::", start, end)
            end = trimmed(text, start, end - 2 * opens_literal)[1]
            if start < end:
                block = marked_block(text, start, end, syntax.marks(text, start, end), syntax)
                yield replace(block, open_ended=opens_literal)
    names = (name.removesuffix("_") for found in _TARGET.findall(text) for name in found)
    targets = {nodes.fully_normalize_name(name.rpartition(":")[2]) for name in names}
    for row, title, has_overline in document.seen.titles:
        if place := _located(text, lines[row : row + 1], [title]):
            rules = [lines[row - 1]] * has_overline + [lines[row + 1]]
            yield replace(
                marked_block(text, *place, syntax.marks(text, *place), syntax),
                is_title=True,
                open_ended=True,
                is_target=nodes.fully_normalize_name(title) in targets,
                rules=tuple(trimmed(text, *rule) for rule in rules),
            )


def _located(text: str, lines: list[Range], own: list[str]) -> Range | None:
    """A paragraph's range in the document, or None if docutils's lines do not match it."""
    ends = [trimmed(text, *line)[1] for line in lines]
    if len(ends) < len(own) or not all(
        text.endswith(o.strip(), 0, end) for o, end in zip(own, ends, strict=True)
    ):
        return None
    return ends[0] - len(own[0].strip()), ends[-1]


def _document() -> Any:
    settings = frontend.get_default_settings(Parser)
    settings.report_level = settings.halt_level = 5  # silent, and never stopping
    settings.file_insertion_enabled = settings.raw_enabled = False
    return utils.new_document("", settings)


class _Recording:
    """Mixed into each of docutils's states: notes the prose, and runs no directive."""

    nested_sm_cache: ClassVar[list[Any]] = []
    state_machine: Any
    document: Any
    explicit: Any
    nested_parse: Callable[..., int]

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.nested_sm_kwargs = {"state_classes": _STATES, "initial_state": "Body"}

    def inline_text(self, text: str, lineno: int) -> Any:
        return [nodes.Text(text)], []

    def paragraph(self, lines: list[str], lineno: int) -> Any:
        self.document.seen.paragraphs.append((lineno - 1, list(lines)))
        return super().paragraph(lines, lineno)  # type: ignore[misc]

    def section(self, title: str, source: str, style: Any, lineno: int, messages: Any) -> None:
        self.document.seen.titles.append((lineno - 1, title, len(style) == 2))

    def explicit_construct(self, match: re.Match[str]) -> Any:
        """What starts with two dots: a directive, a footnote, a target or a comment."""
        rules = (
            (rule.__name__, pattern.match(match.string))
            for rule, pattern in self.explicit.constructs
        )
        kind, found = next(((kind, found) for kind, found in rules if found), ("comment", match))
        if kind == "footnote":
            return super().explicit_construct(match)  # type: ignore[misc]
        if kind == "directive":
            return self.directive(found)
        rest = match.string[match.end() :]
        self.document.seen.comments.append((self.state_machine.abs_line_number() - 1, rest))
        if not rest.strip() and self.state_machine.is_next_line_blank():
            return [], True
        return [], self.state_machine.get_first_known_indented(match.end())[-1]

    def block_quote(self, indented: Any, line_offset: int) -> Any:
        return []

    def table(self, isolate: Callable[[], Any], parser: Any) -> Any:
        """Skip a table drawn with lines: its cells cannot change their width."""
        return [], isolate()[-1]

    def field(self, match: re.Match[str]) -> Any:
        if _PROSE_FIELD.match(match[0]):
            return super().field(match)  # type: ignore[misc]
        return nodes.field(), self.state_machine.get_first_known_indented(match.end())[-1]

    def directive(self, match: re.Match[str]) -> Any:
        name = match[1].lower().rpartition(":")[2]
        block, _, offset, ends_blank = self.state_machine.get_first_known_indented(
            match.end(), strip_top=False
        )
        if name in _ADMONITIONS | _VERSION_NOTES | _CONTAINERS:
            head = next(
                (at for at, line in enumerate(block) if at and not line.strip()), len(block)
            )
            has_options = any(map(_OPTION.match, block[1:head]))
            is_version_alone = name in _VERSION_NOTES and len(block[0].split()) == 1
            skip = (
                head
                if has_options
                else 0
                if name in _ADMONITIONS
                else 1
                if is_version_alone
                else head
            )
            self.nested_parse(block[skip:], offset + skip, nodes.container())
        return [], ends_blank or self.state_machine.is_next_line_blank()


_STATES = tuple(type(state.__name__, (_Recording, state), {}) for state in states.state_classes)


class _Rst(Syntax):
    reads_as_written = False

    def __init__(self) -> None:
        self._settings = _document().settings
        self._inliner = states.Inliner()
        self._inliner.init_customizations(self._settings)

    def marks(self, text: str, start: int, end: int) -> list[Mark]:
        marks, at = list[Mark](), start
        for first, last, kind in [*self._constructs(text[start:end]), (end - start, 0, "")]:
            first, last = first + start, last + start
            marks += _escapes(text, at, first)
            if size := {"emphasis": 1, "strong": 2}.get(kind):
                marks.append(Mark(first, first + size, Role.OPENS, optional=True))
                marks += _escapes(text, first + size, last - size)
                marks.append(Mark(last - size, last, Role.CLOSES, optional=True))
            elif kind:
                marks.append(kept(text, first, last))
            at = last
        return marks

    def escaped(self, character: str, before: str) -> str:
        is_markup = character in "*`|\\_" or before + character == "::"
        return "\\" + character if is_markup else character

    def checked(self, source: str, output: str, markup: tuple[str, ...]) -> str:
        if self._skeleton(source) != self._skeleton(output) or re.search(
            r"\n\s*+[^\w\s]++\s*+$", output
        ):
            raise Misfit("would damage the reStructuredText")
        return output

    def at_line_start(self, text: str) -> str:
        return "\\" + text if _BLOCK_START.match(text) and not text.startswith("\\") else text

    def _skeleton(self, text: str) -> tuple[list[str], int]:
        """The text's roles, links and literals, and its number of unpaired asterisks."""
        found = self._constructs(text)
        others = sorted(text[a:b] for a, b, kind in found if kind not in ("emphasis", "strong"))
        used = sum(_asterisks(text[start:end]) for start, end, _ in found)
        return others, _asterisks(text) - used

    def _constructs(self, text: str) -> list[tuple[int, int, str]]:
        """The start, end and kind of each inline construct, traced through docutils's own rules."""
        if not re.search("[*`_|]", text):
            return []
        found = []

        def watched(rule: Callable[..., Any]) -> Callable[..., Any]:
            def run(inliner: Any, match: re.Match[str], lineno: int) -> Any:
                before, made, rest, _ = result = rule(inliner, match, lineno)
                if made:
                    start = len(text) - len(match.string) + len(before)
                    found.append((start, len(text) - len(rest), made[0].tagname))
                return result

            return run

        document = utils.new_document("", self._settings)
        document.reporter.get_source_and_line = lambda line=None: ("", line)
        memo = SimpleNamespace(document=document, language=languages.get_language("en"))
        self._inliner.dispatch = {
            key: watched(rule) for key, rule in states.Inliner.dispatch.items()
        }
        self._inliner.parse(text, 1, memo, document)
        return found


def _asterisks(text: str) -> int:
    return re.sub(r"\\.", "", text).count("*")


def _escapes(text: str, start: int, end: int) -> Iterator[Mark]:
    for found in re.compile(r"\\(.)", re.DOTALL).finditer(text, start, end):
        if found[1].isspace():
            yield Mark(*found.span(), Role.POINT)
        else:
            yield Mark(*found.span(), Role.SPELLING, found[1])
