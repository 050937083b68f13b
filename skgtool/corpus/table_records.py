"""Tables of pairs, and of labelled texts, as records."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from skgtool.corpus.columns import Labelled, Layout, Paired, check_has_sources, find_layout
from skgtool.corpus.delimited import Row
from skgtool.corpus.header import name_key
from skgtool.corpus.records import (
    EMPTY,
    Pair,
    ReadOptions,
    Record,
    Records,
    is_reversed,
    is_spreadsheet_error,
    pair,
    single,
    style_name,
)
from skgtool.corpus.table import Table, open_table
from skgtool.corpus.text_records import split_by_style
from skgtool.errors import SkgError

_POLITENESS = {f"p_{n}": "polite" if n == 9 else "impolite" for n in range(10)}
_LABELS_LISTED = 12
_ERROR = "with a spreadsheet error such as #N/A"


@dataclass(frozen=True)
class _Sheet:
    table: Table
    layout: Layout
    side: int = 0  # of a table that holds one style


def read_tables(paths: Sequence[Path], options: ReadOptions, *, test_set: bool = False) -> Records:
    """Read several tables as one corpus. The first names the styles for the rest."""
    sheets = [_open(path, options) for path in paths]
    for sheet in sheets if test_set else ():
        check_has_sources(sheet.table, sheet.layout, options)
    labelled = [sheet for sheet in sheets if isinstance(sheet.layout, Labelled)]
    paired = [sheet.layout for sheet in sheets if isinstance(sheet.layout, Paired)]
    styles = options.styles or (paired[0].styles if paired else None)
    sides: dict[str, int] = {}
    if labelled:
        styles, sides = _label_sides(labelled, replace(options, styles=styles))
    if len(sheets) > 1 and not (labelled or paired or options.paired):
        styles, _, second = split_by_style(paths, options)
        sheets = [replace(sheet, side=int(sheet.table.path in second)) for sheet in sheets]
    elif not styles or (len(sheets) > 1 and len(labelled) + len(paired) < len(sheets)):
        lone = next(s for s in sheets if not isinstance(s.layout, Paired | Labelled))
        raise SkgError(
            f"{lone.table.path} has one column of text and no labels, so only one style.",
            "Name a second column with --columns A B, or the labels with --label-column.",
        )
    chosen = styles
    return Records(styles, (r for s in sheets for r in _records(s, chosen, sides, options)))


def _open(path: Path, options: ReadOptions) -> _Sheet:
    asked = [*(options.columns or ()), options.text_column, options.label_column]
    wanted = [name for name in asked if name and not name.isdecimal()] or options.styles or ()
    table = open_table(path, options.encoding, wanted, options.sheet)
    return _Sheet(table, find_layout(table, options))


def _records(
    sheet: _Sheet, styles: Pair, sides: dict[str, int], options: ReadOptions
) -> Iterator[Record]:
    table, layout = sheet.table, sheet.layout
    if isinstance(layout, Paired) and layout.styles != styles:
        if layout.styles[::-1] != styles:
            raise SkgError(
                f"{table.path} has the styles {' and '.join(layout.styles)}, "
                f"not {' and '.join(styles)}.",
                "If they are the same two, name them with --styles A B.",
            )
        layout = Paired(styles, layout.second, layout.first)
    for row in _rows(table, options):
        if isinstance(row, Record):
            yield row
        elif isinstance(layout, Paired):
            yield _pair(row, layout)
        elif any(is_spreadsheet_error(row.cell(at)) for at in vars(layout).values()):
            yield Record(skipped=_ERROR)
        elif not isinstance(layout, Labelled):
            yield single(sheet.side, row.cell(layout.text))
        elif (label := _label(row.cell(layout.label))) in sides:
            yield single(sides[label], row.cell(layout.text))
        else:
            yield Record(skipped="with another label" if label else "with no label")


def _pair(row: Row, layout: Paired) -> Record:
    """A row as a pair.

    A reference that is a spreadsheet error is dropped, and the others are kept.
    """
    sides = [[row.cell(at) for at in side] for side in (layout.first, layout.second)]
    first, second = ([c for c in side if not is_spreadsheet_error(c)] for side in sides)
    record = pair(first, second)
    is_lost = [first, second] != sides and not (record.first and record.second)
    return replace(record, skipped=_ERROR) if is_lost else record


def _rows(table: Table, options: ReadOptions) -> Iterator[Row | Record]:
    """Each row, or a record that says why it is left out."""
    conditions = [(table.column(name), _label(value)) for name, value in options.where]
    for row in table.rows():
        if not row.filled:
            yield EMPTY
        elif table.header_line and row.cells == table.names:
            yield Record(skipped="repeating the header")
        elif any(_label(row.cell(at)) != value for at, value in conditions):
            yield Record(skipped="left out by --where")
        else:
            yield row


def _label(cell: str) -> str:
    return re.sub(r"(?<=\d)\.0$", "", style_name(cell))


def _label_sides(sheets: Sequence[_Sheet], options: ReadOptions) -> tuple[Pair, dict[str, int]]:
    """The two styles, and the side that each label belongs to."""
    found, place = _labels_found(sheets, options), sheets[0].table.path
    listed = ", ".join(found[:_LABELS_LISTED]) + (", ..." if len(found) > _LABELS_LISTED else "")
    if options.labels:
        first, second = (
            [_label(each)] if _label(each) in found else list(map(_label, each.split(",")))
            for each in options.labels
        )
        for label in (*first, *second):
            if label not in found:
                raise SkgError(f"{place} has no label {label!r}.", f"Its labels are {listed}.")
        if set(first) & set(second):
            raise SkgError("Both styles have the same label.", "Check --labels.")
        sides = dict.fromkeys(first, 0) | dict.fromkeys(second, 1)
        return options.styles or (first[0], second[0]), sides
    styles = options.styles
    if found and set(found) <= set(_POLITENESS) and not set(styles or ()) & set(found):
        own = ("impolite", "polite")
        flip = is_reversed(own, styles)
        return styles or own, {tag: own.index(name) ^ flip for tag, name in _POLITENESS.items()}
    keys = [name_key(style) for style in styles or ()]
    named = {label: keys.index(name_key(label)) for label in found if name_key(label) in keys}
    if styles and (len(set(named.values())) == 2 or len(named) == len(found) == 1):
        return styles, named
    if len(found) < 2:
        raise SkgError(
            f"{place} has only one style: {listed or 'no row has a label'}.",
            "Add rows in a second style, or name the right column with --label-column.",
        )
    if len(found) > 2:
        raise SkgError(
            f"{place} has more than two labels: {listed}.",
            "Pick two with --labels A B.",
        )
    one, other = found
    numbered = re.sub(r"[-\d]", "", one) == re.sub(r"[-\d]", "", other)
    if styles and not named and not numbered:
        raise SkgError(
            f"{place} has the labels {one} and {other}, not {' and '.join(styles)}.",
            f"Say which is which with --labels: the label for {styles[0]} comes first.",
        )
    flip = is_reversed((one, other), styles)
    return styles or (one, other), {one: int(flip), other: int(not flip)}


def _labels_found(sheets: Sequence[_Sheet], options: ReadOptions) -> list[str]:
    """The distinct labels, sorted so that row order does not decide which style is first."""
    found = {
        _label(row.cell(sheet.layout.label))[:200]
        for sheet in sheets
        if isinstance(sheet.layout, Labelled)
        for row in _rows(sheet.table, options)
        if isinstance(row, Row) and not is_spreadsheet_error(row.cell(sheet.layout.label))
    }
    return sorted(found - {""})
