"""Carries inline markup from a sentence over to its rewrite, so that it stays on its words."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from skgtool.documents.blocks import Mark, Misfit, Role, Syntax
from skgtool.text.diff import word_diff
from skgtool.text.sentences import Range

_WORD = re.compile(r"\w++(?:['’]\w++)*+")
_UNSEEN = (Role.OPENS, Role.CLOSES, Role.POINT, Role.BREAK)


@dataclass(frozen=True)
class Reading:
    """A text as a strategy sees it, and where each of its marks stands in that."""

    text: str
    places: list[Range]

    @classmethod
    def of(cls, written: str, marks: Sequence[Mark]) -> "Reading":
        parts, places, at, length = [], [], 0, 0
        for mark in marks:
            length += mark.start - at
            parts += [written[at : mark.start], mark.reading]
            places.append((length, length + len(mark.reading)))
            at, length = mark.end, length + len(mark.reading)
        return cls("".join([*parts, written[at:]]), places)


def partners(marks: Sequence[Mark]) -> dict[int, int]:
    """For each opening mark that is closed, the index of its closing mark."""
    pairs: dict[int, int] = {}
    waiting: dict[str, list[int]] = defaultdict(list)
    for at, mark in enumerate(marks):
        if mark.role is Role.OPENS:
            waiting[mark.name].append(at)
        elif mark.role is Role.CLOSES and waiting[mark.name]:
            pairs[waiting[mark.name].pop()] = at
    return pairs


def with_markup(written: str, marks: Sequence[Mark], new: str, syntax: Syntax) -> str:
    """`new`, a rewrite of what `written` reads as, written with the same marks."""
    old = Reading.of(written, marks)
    alignment = _Alignment(old.text, new)
    spellings = {
        start: written[mark.start : mark.end]
        for mark, (start, _) in zip(marks, old.places, strict=True)
        if mark.role is Role.SPELLING
    }
    # A new character is spelt as the source spells it.
    habits = {old.text[at]: spelling for at, spelling in spellings.items() if old.text[at] != " "}
    cells = []
    for at, character in enumerate(new):
        origin = alignment.origins.get(at)
        if origin is not None and old.text[origin] == character and not _is_marked(old, origin):
            cells.append(character)
        elif origin in spellings and old.text[origin] == character:
            cells.append(spellings[origin])
        else:
            cells.append(habits.get(character) or syntax.escaped(character, new[at - 1 : at]))
    before: dict[int, list[str]] = defaultdict(list)
    for index, (start, end) in sorted(_placed(old, marks, alignment).items()):
        raw = written[marks[index].start : marks[index].end]
        if start == end:
            before[start].append(raw)
        else:
            cells[start:end] = [raw, *[""] * (end - start - 1)]
    return "".join("".join(before.get(at, ())) + cell for at, cell in enumerate([*cells, ""]))


def placed(old: Reading, marks: Sequence[Mark], new: str) -> dict[int, Range]:
    """Where in `new` each mark goes, by its index. Raises `Misfit` if one has no place."""
    return _placed(old, marks, _Alignment(old.text, new))


def _is_marked(reading: Reading, at: int) -> bool:
    index = bisect_right(reading.places, at, key=lambda place: place[0]) - 1
    return index >= 0 and at < reading.places[index][1]


def _placed(old: Reading, marks: Sequence[Mark], alignment: "_Alignment") -> dict[int, Range]:
    new, pairs = alignment.new, partners(marks)
    kept = _kept_places(old, marks, new)
    inside = {at: place for place in kept.values() for at in range(place[0] + 1, place[1])}
    wanted = {
        index: alignment.moved(old.places[index][0], opens=_clings_to_next(old, index, mark))
        for index, mark in enumerate(marks)
        if mark.role in _UNSEEN
    }
    gone: set[int] = set()
    for first, last in pairs.items():
        start, end = old.places[first][0], old.places[last][0]
        if found := _same_words(old.text, start, end, new):
            wanted[first], wanted[last] = found
        elif (
            marks[first].optional and start < end and not new[wanted[first] : wanted[last]].strip()
        ):
            gone |= {first, last}
    for index, at in wanted.items():
        if at in inside:
            wanted[index] = inside[at][marks[index].role is not Role.OPENS]
    spaces = [at for at, character in enumerate(new) if character == " " and at not in inside]
    soft = {at for at in wanted if marks[at].role is Role.BREAK and marks[at].optional}
    places = _in_order({i: at for i, at in wanted.items() if i not in gone | soft}, marks, spaces)
    for first, last in pairs.items():
        if first not in gone:
            start, end = places[first][0], places[last][0]
            was = old.text[old.places[first][0] : old.places[last][0]]
            has_lost_words = was.strip() and (
                not new[start:end].strip() or start > wanted[first] + 1
            )
            if has_lost_words or any(
                (first < i < last) != (start <= a < end) for i, (a, _) in kept.items()
            ):
                raise Misfit("would take markup off its words")
    return {**kept, **places, **_soft_breaks({i: wanted[i] for i in sorted(soft)}, places, spaces)}


def _clings_to_next(old: Reading, index: int, mark: Mark) -> bool:
    at = old.places[index][0]
    return mark.role is Role.OPENS or (mark.role is Role.POINT and old.text[at - 1 : at] == " ")


def _in_order(wanted: dict[int, int], marks: Sequence[Mark], spaces: list[int]) -> dict[int, Range]:
    """Place each mark near its wanted offset, in order, with a space of its own for each break."""
    places, reached = {}, 0
    breaks_left = sum(marks[index].role is Role.BREAK for index in wanted)
    for index, at in wanted.items():
        at = max(at, reached)
        if marks[index].role is Role.BREAK:
            space = min(bisect_left(spaces, at), len(spaces) - breaks_left)
            if space < 0 or spaces[space] < reached:
                raise Misfit("is too short for the lines or cues that it must fill")
            places[index] = spaces[space], spaces[space] + 1
            breaks_left -= 1
        else:
            places[index] = at, at
        reached = places[index][1]
    return places


def _soft_breaks(
    wanted: dict[int, int], places: dict[int, Range], spaces: list[int]
) -> dict[int, Range]:
    """Place each optional line break at the next free space, if one comes before the next mark."""
    found, reached, others = {}, 0, list(places)
    for index, at in wanted.items():
        after = bisect_left(others, index)
        reached = max(reached, places[others[after - 1]][1] if after else 0)
        space = bisect_left(spaces, max(at, reached))
        if space < len(spaces) and (
            after == len(others) or spaces[space] < places[others[after]][0]
        ):
            reached = spaces[space] + 1
            found[index] = reached - 1, reached
    return found


def _kept_places(old: Reading, marks: Sequence[Mark], new: str) -> dict[int, Range]:
    """Find each kept span in the rewrite. The nth occurrence maps to the nth."""
    kept = {old.places[at]: at for at, mark in enumerate(marks) if mark.role is Role.KEPT}
    readings = sorted({marks[at].reading for at in kept.values()}, key=len, reverse=True)
    pattern = re.compile("|".join(map(re.escape, readings)) or "(?!)")
    before, after = (_grouped(pattern.finditer(text)) for text in (old.text, new))
    places = {}
    for reading in readings:
        if len(before[reading]) != len(after[reading]):
            raise Misfit(f"would lose or repeat {reading}")
        for was, now in zip(before[reading], after[reading], strict=True):
            if was in kept and _touches_word(new, now) > _touches_word(old.text, was):
                raise Misfit(f"would run {reading} into a word")
            if was in kept:
                places[kept[was]] = now
    if len(places) < len(kept):
        raise Misfit("would damage the markup")
    return places


def _touches_word(text: str, place: Range) -> bool:
    start, end = place
    seams = text[max(0, start - 1) : start + 1], text[end - 1 : end + 1]
    return any(len(seam) == 2 and seam.isalnum() for seam in seams)


def _grouped(matches: Iterable[re.Match[str]]) -> dict[str, list[Range]]:
    groups = defaultdict(list)
    for found in matches:
        groups[found[0]].append(found.span())
    return groups


def _same_words(old: str, start: int, end: int, new: str) -> Range | None:
    """Where the rewrite has the very words of a stretch, even if they have moved."""
    if not old[start:end].strip():
        return None
    pattern = re.compile(rf"(?<!\w){re.escape(old[start:end])}(?!\w)", re.IGNORECASE)
    before, after = ([found.span() for found in pattern.finditer(text)] for text in (old, new))
    return (
        dict(zip(before, after, strict=True)).get((start, end))
        if len(before) == len(after)
        else None
    )


class _Alignment:
    """A word diff that is blind to letter case, as offsets."""

    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = old, new
        self.origins: dict[int, int] = {}  # for each character that was kept, where it was
        self._same = [(0, 0, 0)]  # where it was, where it is, and its length
        self._replaced: dict[int, tuple[list[Range], list[Range]]] = {}  # the words after each
        was = now = 0
        for change in word_diff(_folded(old), _folded(new)):
            size = len(change.text)
            if change.kind == "same":
                self._same.append((was, now, size))
                self.origins.update(
                    zip(range(now, now + size), range(was, was + size), strict=True)
                )
            was += size * (change.kind != "added")
            now += size * (change.kind != "removed")
        self._same.append((was, now, 0))

    def moved(self, at: int, *, opens: bool) -> int:
        """Map an offset to the new text, with the next character if it `opens`, else the last."""
        character = at if opens else at - 1
        if not 0 <= character < len(self.old):
            return len(self.new) if character > 0 else 0
        index = bisect_right(self._same, character, key=lambda same: same[0]) - 1
        (was, now, size), (old_end, new_end, _) = self._same[index : index + 2]
        if character < was + size:
            return now + at - was
        # Among words that were replaced, it keeps its place in proportion.
        if index not in self._replaced:
            self._replaced[index] = (
                [word.span() for word in _WORD.finditer(self.old, was + size, old_end)],
                [word.span() for word in _WORD.finditer(self.new, now + size, new_end)],
            )
        old_words, new_words = self._replaced[index]
        passed = bisect_right(old_words, at, key=lambda word: word[1] if opens else word[0] + 1)
        if not (old_words and new_words):
            return now + size if opens or at < old_end else new_end
        share = passed * len(new_words) / len(old_words)
        if opens:
            return new_words[min(int(share), len(new_words) - 1)][0]
        if at == old_end and at > old_words[-1][1]:
            return new_end
        return new_words[max(round(share), 1) - 1][1] if passed else now + size


def _folded(text: str) -> str:
    return "".join(lower if len(lower := each.lower()) == 1 else each for each in text)
