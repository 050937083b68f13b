"""The prose of plain text and mail: which line ends are only wrapping, and what is a bullet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from skgtool.documents.blocks import Block, Found, blanked, line_ranges, switches
from skgtool.documents.mail import kept_lines
from skgtool.text.names import word_set
from skgtool.text.sentences import trimmed

_PREFIX = re.compile(
    r"\s*+(?P<bullet>(?:[-*+•◦▪‣–—]|#{1,6}|\(?(?:\d{1,3}(?:\.\d{1,3})*+|[a-h]|[ivx]{2,4})[.)])"
    r"\s++(?:\[[ xX]\]\s++)?)?"
)
_SPEAKER = re.compile(
    r"(?:\[[^\[\]]{1,30}+\]\s)?(?:<[\w.-]{1,20}+>|[\w.-]{1,20}+(?: [A-Z]\w*+)?:)\s++"
)
# Plain text has no comments, so any line that says only this is one.
_SWITCH = re.compile(r"(?i)\W*+skgtool\W++(?:on|off)\W*+")
_FENCE = re.compile(r"(?:```|~~~)[`~]*+[^`]*+$")
_FINISHED = re.compile(r"[.!?…][\"”'’)\]]*+$")
# No message ends with one of these, so the sentence goes on.
_DANGLING = word_set("a an the and or but of my your our their its than because whose very")
_NARROWEST, _WIDEST = 30, 125
_USUAL_MARGINS = range(68, 81)
_MAIL_WIDTHS = range(60, 81)
_ENDS_INSIDE = re.compile(r"[a-z].*?[.!?]\s++[A-Z]")  # the rest of one sentence, then another


@dataclass(frozen=True, slots=True)
class _Line:
    start: int
    text: str
    width: int  # with its prefix
    bullet: str


def prose(text: str) -> Iterator[Found]:
    comments = [line for line in line_ranges(text) if _SWITCH.fullmatch(text, *line)]
    for start, end in comments:
        yield from switches(text[start:end], start, end)
    yield from plain_blocks(blanked(text, [*comments, *kept_lines(text)]))


def plain_blocks(text: str) -> Iterator[Block]:
    for paragraph in _paragraphs(text):
        paragraph = _without_speakers(paragraph)
        run = []
        for line, wraps in zip(paragraph, [*_wrapping(paragraph), False], strict=True):
            run.append((line.start, line.start + len(line.text)))
            if not wraps:
                yield Block(tuple(run))
                run = []


def _paragraphs(text: str) -> Iterator[list[_Line]]:
    paragraph: list[_Line] = []
    fence = ""
    for first, last in line_ranges(text):
        prefix = _PREFIX.match(text, first, last)
        assert prefix is not None  # all of it is optional
        start, end = trimmed(text, prefix.end(), last)
        line = _Line(start, text[start:end], end - first, prefix["bullet"] or "")
        is_prose = not fence and any(map(str.isalnum, line.text))
        if _FENCE.match(line.text) and line.text.startswith(fence):
            fence, is_prose = "" if fence else line.text[:3], False
        if paragraph and not is_prose:
            yield paragraph
            paragraph = []
        if is_prose:
            paragraph.append(line)
    if paragraph:
        yield paragraph


def _without_speakers(lines: list[_Line]) -> list[_Line]:
    """Treat labels such as `ann:` as bullets, if at least half of the lines open with one."""
    labels = [found[0] if (found := _SPEAKER.match(line.text)) else "" for line in lines]
    if sum(map(bool, labels)) < max(2, len(lines) / 2):
        return lines
    return [
        replace(line, start=line.start + len(label), text=line.text[len(label) :], bullet=label)
        if label
        else line
        for line, label in zip(lines, labels, strict=True)
    ]


def _wrapping(lines: list[_Line]) -> list[bool]:
    """For each line but the last, whether its sentence may go on in the next."""
    margin = max((line.width for line in lines if line.width <= _WIDEST), default=0)
    pairs = list(pairwise(lines))
    # A wrapped line is full: the next word would have reached the margin, give or take.
    needed = [line.width + 1 + len(after.text.split(maxsplit=1)[0]) for line, after in pairs]
    full = [
        margin >= _NARROWEST and line.width <= _WIDEST and width > margin * 0.9
        for (line, _), width in zip(pairs, needed, strict=True)
    ]
    # The longest line is always full, so a chat is told from a paragraph by its other lines.
    unfinished = [
        is_full
        for (line, after), is_full in zip(pairs, full, strict=True)
        if not (after.bullet or _FINISHED.search(line.text))
    ]
    regular = len(unfinished) > 1 and margin >= 55 and sum(unfinished) >= len(unfinished) * 0.8
    wraps = [False] * len(pairs)
    reaches_full_stop = False
    for at in reversed(range(len(pairs))):
        line, after = pairs[at]
        reaches_full_stop = reaches_full_stop or _FINISHED.search(after.text) is not None
        at_usual_margin = len(lines) == 2 and needed[at] > 70 and line.width in _USUAL_MARGINS
        ends_inside = line.width in _MAIL_WIDTHS and _ENDS_INSIDE.match(after.text) is not None
        hangs = bool(line.bullet) and after.width - len(after.text) == line.width - len(line.text)
        wraps[at] = not (after.bullet or line.bullet.startswith("#")) and (
            line.text.rsplit(maxsplit=1)[-1] in _DANGLING
            or hangs
            or ends_inside
            or (full[at] and (regular or reaches_full_stop or at_usual_margin))
        )
        reaches_full_stop = reaches_full_stop and wraps[at]
    return wraps
