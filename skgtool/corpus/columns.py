"""Which columns of a table hold the two styles."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from skgtool.corpus.delimited import Row
from skgtool.corpus.header import LABEL_NAMES, TEXT_NAMES, name_key
from skgtool.corpus.records import Pair, ReadOptions, is_reversed, is_spreadsheet_error, style_name
from skgtool.corpus.table import Table
from skgtool.errors import SkgError

Columns = tuple[int, ...]
_NUMBERED = re.compile(r"(?<=[^\W\d])[ ._-]*(?:(?<=[ ._-])ref(?:erence)?[ ._-]*)?\[?\d+\]?$")
_REFERENCES = ("ref", "reference", "references", "target")
_SUFFIX = re.compile(r"[ _-](?:text|sentence|version)$")
_REMARKS = re.compile(
    r"|notes?|comments?|remarks?|(.* )?(id|date|time|url|name)|index|idx|key|split|author|user"
    r"|annotator|domain|topic|category|source|origin|title|context|extra.*|unnamed.*"
)


@dataclass(frozen=True)
class Paired:
    styles: Pair
    first: Columns
    second: Columns


@dataclass(frozen=True)
class Labelled:
    text: int
    label: int


@dataclass(frozen=True)
class Unlabelled:
    text: int


Layout = Paired | Labelled | Unlabelled


def find_layout(table: Table, options: ReadOptions) -> Layout:
    sample = table.sample()
    if not sample:
        raise SkgError(f"{table.path} has a header and no rows.")
    if options.columns:
        return _chosen_pairs(table, options.columns, options.styles)
    groups = _groups(table)
    prose = {name: group for name, group in groups.items() if _is_prose(sample, group)}
    asks_labels = bool(options.text_column or options.label_column or options.labels)
    if options.styles and not asks_labels:
        first, second = (_named(groups, style, options.styles) for style in options.styles)
        if first and second and first != second:
            return Paired(options.styles, first, second)
    if not table.names and not asks_labels and _is_wnc(sample):
        return _ordered(table, {"biased": (3,), "neutral": (4,)}, options.styles)
    labelled = _labelled(table, sample, list(prose.values()), options)
    if labelled:
        return labelled
    if len(prose) > 2:
        prose = {name: at for name, at in prose.items() if not _is_remark(name)} or prose
    if len(prose) < 2 and len(groups) == 2 and not _has_numbers(sample):
        prose = groups  # a table of single words
    if len(prose) == 2 and not asks_labels:
        if not table.names and not options.styles:
            raise SkgError(f"{table.path} has no header.", "Name its styles with --styles A B.")
        return _ordered(table, prose, options.styles)
    if options.text_column:
        return Unlabelled(table.column(options.text_column))
    if len(prose) == 1 or len(groups) == 1:
        return Unlabelled(next(iter((prose or groups).values()))[0])
    raise SkgError(
        f"{table.path}, line {table.header_line or 1}: "
        f"it is not clear which columns to read, of {', '.join(prose or groups)}.",
        "Pick two with --columns A B, or pass --text-column and --label-column.",
    )


def check_has_sources(table: Table, layout: Layout, options: ReadOptions) -> None:
    """Refuse a test set whose guessed source column is named like a column of references."""
    if isinstance(layout, Labelled) or options.columns or options.text_column or not table.names:
        return
    assert options.styles
    source, target = options.styles
    name = table.names[layout.first[0] if isinstance(layout, Paired) else layout.text]
    column: dict[str, Columns] = {_stem(style_name(name)): (0,)}
    if any(_named(column, style, options.styles) for style in (target, *_REFERENCES)) and not (
        _named(column, source, options.styles)
    ):
        raise SkgError(
            f"{table.path} has references in the column {name!r}, and no {source} text to rewrite.",
            "Add a column of sources, or name the one that holds them with --text-column.",
        )


def _groups(table: Table) -> dict[str, Columns]:
    """Columns by style: neutral1, neutral2 and neutral3 are all neutral."""
    names = [style_name(name) for name in table.names] or [""] * table.width()
    stems = [_stem(name) for name in names]
    if "target" in stems:
        stems = ["target" if stem in ("ref", "reference") else stem for stem in stems]
    # Style 1 and Style 2 are two styles.
    if len({stem for stem in stems if not _is_remark(stem)}) < 2 and not (
        {"source", "comment"} & set(stems)
    ):
        stems = names
    groups: dict[str, Columns] = {}
    for at, stem in enumerate(stems):
        name = stem or f"column {at + 1}"
        groups[name] = (*groups.get(name, ()), at)
    return groups


def _stem(name: str) -> str:
    stem = _NUMBERED.sub("", name)
    return name if stem == "style" else _SUFFIX.sub("", stem)


def _is_remark(name: str) -> bool:
    return bool(_REMARKS.fullmatch(name_key(name)))


def _values(sample: Sequence[Row], columns: Columns) -> list[str]:
    cells = (row.cell(at).strip() for row in sample for at in columns)
    return [cell for cell in cells if cell and not is_spreadsheet_error(cell)]


def _is_prose(sample: Sequence[Row], columns: Columns) -> bool:
    """Mostly different phrases: not ids, numbers, dates or labels."""
    phrases = [value for value in _values(sample, columns) if _is_phrase(value)]
    values = len(_values(sample, columns))
    return 3 * len(phrases) > values and (
        len(set(phrases)) > 2 or len(phrases[0].split()) > 2 or values <= 2
    )


def _is_phrase(value: str) -> bool:
    return sum(word[0].isalpha() for word in value.split()) > 1


def _has_numbers(sample: Sequence[Row]) -> bool:
    return all(any(re.search(r"\d", cell) for cell in row.cells) for row in sample)


def _is_wnc(sample: Sequence[Row]) -> bool:
    """An id, a tokenised pair, then the same pair as written."""
    numbered = all(row.cell(0).isdecimal() for row in sample)
    return numbered and all(_is_prose(sample, (at,)) for at in range(1, 5))


def _named(groups: dict[str, Columns], style: str, styles: Pair) -> Columns:
    """The columns called `style`, else the only ones with that word in their name."""
    keys = {name_key(name): group for name, group in groups.items()}
    wanted = name_key(style)
    others = set(keys) - set(map(name_key, styles))
    near = [key for key in others if wanted in key.split() and not re.match("no[nt]? ", key)]
    return keys.get(wanted) or (keys[near[0]] if len(near) == 1 else ())


def _ordered(table: Table, groups: dict[str, Columns], styles: Pair | None) -> Paired:
    (one, first), (other, second) = groups.items()
    if is_reversed((one, other), styles):
        first, second = second, first
    return Paired(styles or (one, other), first, second)


def _chosen_pairs(table: Table, names: Pair, styles: Pair | None) -> Paired:
    groups = {name_key(name): group for name, group in _groups(table).items()}

    def columns(listed: str) -> Columns:
        parts = [listed] if listed in table.names else listed.split(",")
        return tuple(at for p in parts for at in groups.get(name_key(p)) or [table.column(p)])

    first, second = map(columns, names)
    if set(first) & set(second):
        raise SkgError("Both styles have the same column.", "Check --columns.")
    if not styles and not table.names:
        raise SkgError(f"{table.path} has no header.", "Name its styles with --styles A B.")
    if not styles:
        one, other = (style_name(table.names[group[0]]) for group in (first, second))
        styles = (one, other) if _stem(one) == _stem(other) else (_stem(one), _stem(other))
    return Paired(styles, first, second)


def _labelled(
    table: Table, sample: Sequence[Row], prose: Sequence[Columns], options: ReadOptions
) -> Labelled | None:
    keys = [name_key(name) for name in table.names]
    text = _choose(table, options.text_column, [keys.index(n) for n in TEXT_NAMES if n in keys])
    label = _choose(table, options.label_column, [keys.index(n) for n in LABEL_NAMES if n in keys])
    others = [group for group in prose if text not in group and label not in group]
    if not (options.text_column or options.label_column or options.labels):
        rivals = [g for g in others if not (keys and _is_remark(keys[g[0]]))]
        if len(rivals) > 1 or (text is None and len(others) > 1):
            return None
        if text is not None and rivals and label is None:
            return None
    if text is None and len(others) == 1:
        text = others[0][0]
    if text is None:
        return None
    if label is None:
        rest = [at for at in range(table.width()) if at != text and (at,) not in prose]
        rest = [at for at in rest if not (keys and _is_remark(keys[at]))]
        few = [at for at in rest if 0 < len(set(_values(sample, (at,)))) <= 2 < len(sample)]
        label = few[0] if len(few) == 1 else None
    return None if label is None else Labelled(text, label)


def _choose(table: Table, asked: str | None, known: Sequence[int]) -> int | None:
    return table.column(asked) if asked else next(iter(known), None)
