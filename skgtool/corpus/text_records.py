"""Text files and folders, one style each, as records."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from skgtool.corpus.plain import read_lines
from skgtool.corpus.records import (
    Pair,
    ReadOptions,
    Record,
    Records,
    is_reversed,
    pair,
    single,
    style_name,
)
from skgtool.errors import SkgError

_NOT_A_STYLE = re.compile(r"train|dev|val|valid|test|tune|txt|ref\d+")
_REFERENCE = re.compile(r"\.ref\d+(\.txt)?$")
_SENTIMENTS = {"0": "negative", "1": "positive"}


def read_texts(paths: Sequence[Path], options: ReadOptions) -> Records:
    if len(paths) == 1 and options.styles:
        return Records(options.styles, _sentences(paths[0], 0, options.encoding))
    styles, first, second = split_by_style(paths, options)
    if options.paired or any(_REFERENCE.search(path.name) for path in paths):
        return Records(styles, _pairs(first, second, options.encoding))
    rows = (
        record
        for side, group in enumerate((first, second))
        for path in group
        for record in _sentences(path, side, options.encoding)
    )
    return Records(styles, rows)


def split_by_style(
    paths: Sequence[Path], options: ReadOptions
) -> tuple[Pair, list[Path], list[Path]]:
    """The two styles, and the files of each."""
    names = _style_names(paths)
    found = list(dict.fromkeys(names))
    if len(found) == 2:
        first, second = ([p for p, n in zip(paths, names, strict=True) if n == f] for f in found)
        own: Pair = (found[0], found[1])
    elif options.styles and (options.paired or len(paths) == 2):
        first, second, own = list(paths[:1]), list(paths[1:]), options.styles
    elif len(found) == 1:
        raise SkgError(
            f"There is only one style in {', '.join(map(str, paths))}.",
            "Give one file or folder for each of two styles, or a table with both.",
        )
    else:
        raise SkgError(
            f"The files' names give {len(found)} styles: {', '.join(found)}.",
            "Give one file or folder for each of two styles.",
        )
    if is_reversed(own, options.styles):
        first, second = second, first
    return options.styles or own, first, second


def _style_names(paths: Sequence[Path]) -> list[str]:
    """What tells the files' names apart, else their folders' names."""
    whole = [path.absolute() for path in paths]
    for names in ([path.name for path in whole], [path.parent.name for path in whole]):
        parts = [
            [p for p in re.split(r"[._ ]", style_name(name)) if p and not _NOT_A_STYLE.fullmatch(p)]
            for name in names
        ]
        shared = set(parts[0]).intersection(*parts)
        styles = [" ".join(p for p in each if p not in shared) for each in parts]
        if "sentiment" in shared:
            styles = [_SENTIMENTS.get(style, style) for style in styles]
        if any(styles):
            return [
                style or " ".join(each) or style_name(Path(name).stem)
                for style, each, name in zip(styles, parts, names, strict=True)
            ]
    stems = [style_name(path.stem) for path in whole]
    return stems if len(paths) == 2 and not shared else stems[:1] * len(paths)


def _sentences(path: Path, side: int, encoding: str) -> Iterator[Record]:
    if not path.is_dir():
        yield from (single(side, line) for line in read_lines(path, encoding))
        return
    from skgtool.corpus.documents import read_document
    from skgtool.documents.kinds import is_document

    for file in sorted(path.rglob("*")):
        if not file.is_file() or any(p.startswith(".") for p in file.relative_to(path).parts):
            continue
        if file.suffix and not is_document(file):
            yield Record(skipped="being a file that is no document")
            continue
        document = read_document(file, None if file.suffix else "plain", encoding=encoding)
        yield from (single(side, sentence.text) for sentence in document.sentences)


def _pairs(first: Sequence[Path], second: Sequence[Path], encoding: str) -> Iterator[Record]:
    for folder in filter(Path.is_dir, [*first, *second]):
        raise SkgError(
            f"{folder} is a folder, and only files can be aligned line by line.",
            "Name the files in it, or leave out --paired to build from the folders.",
        )
    if 1 in (len(first), len(second)):
        yield from _aligned([*first, *second], len(first), encoding)
    elif len(first) == len(second):
        for files in zip(first, second, strict=True):
            yield from _aligned(files, 1, encoding)
    else:
        raise SkgError(
            f"{len(first)} files of one style cannot be aligned with {len(second)} of the other.",
            "Give as many of each, or one source and its references.",
        )


def _aligned(paths: Sequence[Path], sources: int, encoding: str) -> Iterator[Record]:
    for lines in zip_longest(*(read_lines(path, encoding) for path in paths)):
        if None not in lines:
            yield pair(lines[:sources], lines[sources:])
        elif any(line and line.strip() for line in lines):  # empty lines at the end do no harm
            lengths = (f"{p} has {sum(1 for _ in read_lines(p, encoding)):,}" for p in paths)
            raise SkgError(
                f"Aligned files must have the same number of lines, but {' and '.join(lengths)}.",
                "Even them out or, if their lines are not pairs, build without --paired.",
            )
