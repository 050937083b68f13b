"""A commit message: its subject without the prefix, and its body without trailers and comments."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from skgtool.documents.blocks import Block, Found, Misfit, Syntax, blanked, line_ranges, switches
from skgtool.documents.pasted import pasted_lines
from skgtool.documents.plain import plain_blocks
from skgtool.text.sentences import Range, trimmed

_SCISSORS = re.compile(r"(?m)^(?:# -++ >8 -++\r?$|diff --git )")
_PREFIX = re.compile(r"(?:\[[^\]]*+\]\s*+|[\w./,*-]++(?:\([^()]*+\))?!?:\s++|:\w++:\s++)*+")
# Git finds another commit by these subjects, or wrote them itself.
_GENERATED = re.compile(
    r"(?:fixup|squash|amend)! |Merge (?:branch|pull|remote|tag)|Re(?:vert|apply) \""
)
_TRAILER = re.compile(r"(?:[A-Za-z][\w-]*+|BREAKING CHANGE)(?:: | #)|\(cherry picked from ")
_ALWAYS_KEPT = re.compile(
    r"\s*+>|This reverts commit |[A-Za-z]++(?:-[A-Za-z]++)++: |BREAKING CHANGE: "
)
_BULLET = re.compile(r" *+(?:[-*+]|\d++[.)]) ++")


class _Body(Syntax):
    def at_line_start(self, text: str) -> str:
        if text.startswith("#"):
            raise Misfit("would start with #, which git takes for a comment")
        return text


class _PrefixedSubject(Syntax):
    def checked(self, source: str, output: str, markup: tuple[str, ...]) -> str:
        """Keep the subject's lower-case start, which commit linters often require."""
        is_capitalised = re.match(r"(?!I\b)[A-Z][a-z]*+\b", output)
        was_so = is_capitalised and is_capitalised[0] in source.split()
        return (
            output[0].lower() + output[1:]
            if source[0].islower() and is_capitalised and not was_so
            else output
        )


def prose(text: str) -> Iterator[Found]:
    scissors = _SCISSORS.search(text)
    text = text[: scissors.start()] if scissors else text
    lines, kept = [], []
    for start, end in line_ranges(text):
        if text.startswith("#", start):
            yield from switches(text[start:end], start, end)
            kept.append((start, end))
        else:
            lines.append((start, end))
    filled = [at for at, (start, end) in enumerate(lines) if text[start:end].strip()]
    if not filled:
        return
    subject, body = lines[filled[0]], lines[filled[0] + 1 : filled[-1] + 1]
    yield from _subject(text, *trimmed(text, *subject))
    kept += [subject, *_trailers(text, body), *(r for r in body if _ALWAYS_KEPT.match(text, *r))]
    own = [text[start:end] for start, end in body]
    kept += (body[at] for at in (*pasted_lines(own), *_indented_code(own)))
    yield from (replace(block, syntax=_Body()) for block in plain_blocks(blanked(text, kept)))


def _subject(text: str, start: int, end: int) -> Iterator[Block]:
    prefix = _PREFIX.match(text, start, end)
    assert prefix is not None  # all of it is optional
    if prefix.end() < end and not _GENERATED.match(text, start):
        syntax = _PrefixedSubject() if prefix[0] else _Body()
        yield Block(((prefix.end(), end),), syntax, is_title=True, open_ended=True)


def _indented_code(lines: list[str]) -> Iterator[int]:
    """Not the lines that hang under a bullet's text."""
    hanging = 0
    for at, line in enumerate(lines):
        if hanging and len(line) - len(line.lstrip(" ")) == hanging:
            continue
        is_code = line.startswith(("    ", "\t"))
        hanging = bullet.end() if (bullet := _BULLET.match(line)) and not is_code else 0
        if is_code:
            yield at


def _trailers(text: str, body: list[Range]) -> list[Range]:
    """The last paragraph if it opens with a trailer, and those above that hold only trailers."""
    groups = groupby(body, lambda line: bool(text[slice(*line)].strip()))
    paragraphs = [list(lines) for is_filled, lines in groups if is_filled]
    if not (paragraphs and _TRAILER.match(text, *paragraphs[-1][0])):
        return []
    found = paragraphs.pop()
    while paragraphs and all(_is_terse_trailer(text[slice(*line)]) for line in paragraphs[-1]):
        found += paragraphs.pop()
    return found


def _is_terse_trailer(line: str) -> bool:
    """A sentence may open with "Note:"."""
    return _TRAILER.match(line) is not None and len(line.split()) <= 4
