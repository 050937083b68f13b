"""SRT and WebVTT: a sentence is read across its cues, and each part stays in its own."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from skgtool.documents.blocks import (
    Collector,
    Found,
    Mark,
    Misfit,
    Role,
    Syntax,
    kept,
    line_ranges,
    switches,
)
from skgtool.errors import SkgError
from skgtool.text.sentences import Range, trimmed

_TIME = r"(?:(\d++):)?(\d{1,2}):(\d{1,2})(?:[.,]\d++)?"
_TIMING = re.compile(rf"\s*+{_TIME}\s*+-->\s*+{_TIME}")
_TAG = r"<[^<>]*+>|\{\\[^{}]*+\}"
_SPEAKER = re.compile(
    rf"(?:{_TAG})*?(?:(?:[-–—]|>>|&gt;&gt;)\s*+(?:[A-Z][A-Z .]{{1,20}}+:\s++)?|<v[ .][^<>]*+>"
    r"|[A-Z][A-Z .]{1,20}+:\s++)"
)
_INLINE = re.compile(rf"(?P<tag>{_TAG})|(?P<entity>&#?\w{{1,32}}+;)|\[[^\[\]]*+\]|\([A-Z ]++\)")
_FINISHED = re.compile(rf"(?<!\.)[.!?][\"”'’)]*+(?:{_TAG})*+$")
_PAUSE = 3  # seconds between two cues that end a sentence
_MOST_CUES = 6  # read as one, where captions have no punctuation


@dataclass(frozen=True)
class _Cue:
    starts: int  # in seconds
    ends: int
    lines: list[Range]


@dataclass(frozen=True)
class _Subtitles(Syntax):
    is_vtt: bool
    reads_as_written = False

    def escaped(self, character: str, before: str) -> str:
        if self.is_vtt:
            return html.escape(character, quote=False)
        if character in "<>{}":
            raise Misfit(f"has a {character}, which a player would take for a tag")
        return character

    def checked(self, source: str, output: str, markup: tuple[str, ...]) -> str:
        dashes = [len(re.findall(rf"(?m)^(?:{_TAG})*+[-–—]", text)) for text in (source, output)]
        if dashes[1] > dashes[0] or output.count("-->") > source.count("-->"):
            raise Misfit("would start a line as another speaker's or a cue's")
        return output


def prose(text: str) -> Iterator[Found]:
    blocks = Collector(text, _Subtitles(text.lstrip("\ufeff").startswith("WEBVTT")))
    for note in re.finditer(r"(?m)^NOTE\s.*+", text):
        yield from switches(note[0], *note.span())
    cues = _cues(text)
    if not cues and text.strip("\ufeff \r\n") and not text.lstrip("\ufeff").startswith("WEBVTT"):
        raise SkgError("It has no subtitles: no line has a cue's times.", "Try --plain.")
    reached, chained = None, 0  # where the last line of the open block ends, and its cues
    for before, cue in zip([None, *cues], cues, strict=False):
        chained += 1
        if before and (cue.starts - before.ends > _PAUSE or chained > _MOST_CUES):
            reached = None
        for start, end in cue.lines:
            speaker = _SPEAKER.match(text, start, end)
            is_sung = any(note in text[start:end] for note in "♪♫")
            if reached is None or speaker or is_sung:
                blocks.end_block(fixed=True, open_ended=True)
                chained = 1
            else:
                is_in_cue = start != cue.lines[0][0]
                blocks.mark(Mark(reached, start, Role.BREAK, " ", optional=is_in_cue))
            if not is_sung:
                _add_line(blocks, text, speaker.end() if speaker else start, end)
            reached = None if is_sung or _FINISHED.search(text, start, end) else end
    blocks.end_block(fixed=True)
    yield from blocks.found


def _cues(text: str) -> list[_Cue]:
    """A cue is a line of times and the lines after it, up to a blank one."""
    cues: list[_Cue] = []
    is_open = False
    for first, last in line_ranges(text):
        start, end = trimmed(text, first, last)
        if timing := _TIMING.match(text, start, end):
            if is_open and cues[-1].lines and text[slice(*cues[-1].lines[-1])].isdecimal():
                cues[-1].lines.pop()  # this cue's number, with no blank line before it
            parts = [int(part or 0) for part in timing.groups()]
            times = (
                3600 * hours + 60 * minutes + seconds
                for hours, minutes, seconds in (parts[:3], parts[3:])
            )
            cues.append(_Cue(next(times), next(times), []))
            is_open = True
        elif start == end or "-->" in text[start:end]:
            is_open = False
        elif is_open:
            cues[-1].lines.append((start, end))
    return cues


def _add_line(blocks: Collector, text: str, start: int, end: int) -> None:
    blocks.text(start, start)
    for found in _INLINE.finditer(text, start, end):
        if name := re.match(r"<(/?)([A-Za-z]++)", found[0]):
            role = Role.CLOSES if name[1] else Role.OPENS
            blocks.mark(Mark(*found.span(), role, name=name[2].lower()))
        elif found["tag"]:
            blocks.mark(Mark(*found.span(), Role.POINT))
        elif len(character := html.unescape(found[0])) == 1:
            blocks.mark(Mark(*found.span(), Role.SPELLING, character))
        else:
            blocks.mark(kept(text, *found.span()))
    blocks.text(start, end)
