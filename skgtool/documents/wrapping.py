"""Lays a rewritten sentence over the lines that its source took up."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from unicodedata import east_asian_width

from skgtool.documents.blocks import Block
from skgtool.text.protected import literal_spans

# A line that starts so could be a list item, a heading, a comment, a quotation or HTML.
_SPACE = re.compile(
    r"(?<=[^\s\\]) (?=\S)(?![-+*•:](?:\s|$)|[-=_*:|]++(?:\s|$)|\d++[.)](?:\s|$)|#"
    r"|[>|]|<[A-Za-z/!?]|```|~~~|\[[^\]]{0,100}+\]:)"
)
_SAME_PLACE = 12  # how many characters a break may stray to stay beside the same word


def rewrap(output: str, lines: Sequence[str], whole: Sequence[str] = ()) -> list[str]:
    """As many lines as `lines`, in like proportions; fewer only if there are too few words."""
    if len(lines) == 1:
        return [output]
    spaces = _breakable(output, whole, len(lines) - 1)
    scale = len(output) / sum(len(line) + 1 for line in lines)
    breaks = [-1]
    first = reached = 0
    for at, (line, after) in enumerate(pairwise(lines[: len(spaces) + 1])):
        reached += len(line) + 1
        target = reached * scale
        last = len(spaces) - (min(len(lines) - 1, len(spaces)) - at - 1)  # leave enough for later
        nearest = min(max(bisect_left(spaces, target), first), last - 1)
        old_end, old_start = " " + line.split()[-1], after.split()[0] + " "
        _, chosen = min(
            (
                abs(spaces[k] - target)
                - _SAME_PLACE * output.endswith(old_end, 0, spaces[k])
                - _SAME_PLACE * output.startswith(old_start, spaces[k] + 1),
                k,
            )
            for k in range(max(first, nearest - 4), min(last, nearest + 5))
        )
        breaks.append(spaces[chosen])
        first = chosen + 1
    return [output[start + 1 : end] for start, end in pairwise([*breaks, len(output)])]


def _breakable(text: str, whole: Sequence[str], wanted: int) -> list[int]:
    """Spaces where a line may end: outside code and links, if there are enough of those."""
    spaces = [found.start() for found in _SPACE.finditer(text)]
    ranges = [(span.start, span.end) for span in literal_spans(text)]
    for each in set(whole):
        ranges += [found.span() for found in re.finditer(re.escape(each), text)]
    inside = {at for start, end in ranges for at in range(start, end)}
    outside = [at for at in spaces if at not in inside]
    return outside if len(outside) >= wanted else spaces


def with_rules(document: str, block: Block, start: int, end: int, new: str) -> tuple[int, int, str]:
    """An edit of a heading, widened to the lines over and under it so that they still fit."""
    if not block.rules:
        return start, end, new
    (first, last), (rule_start, rule_end) = block.lines[0], block.rules[-1]
    while first and document[first - 1] in " \t":  # a title may be inset between two rules
        first -= 1
    inset = block.lines[0][0] - first if len(block.rules) > 1 else 0
    old_width = _width(document[first:last]) + inset
    width = _width(document[first:start] + new + document[end:last]) + inset
    if rule_end - rule_start > old_width:  # a rule of a set length only ever grows
        width = max(width, rule_end - rule_start)
    rule = document[rule_start] * width
    over_start, over_end = block.rules[0] if len(block.rules) > 1 else (start, start)
    over = rule + document[over_end:start] if len(block.rules) > 1 else ""
    return over_start, rule_end, over + new + document[end:rule_start] + rule


def _width(text: str) -> int:
    return sum(1 + (east_asian_width(character) in "WF") for character in text)
