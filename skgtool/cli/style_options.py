"""The options with which `skgtool style new` and `edit` fill in a style."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from skgtool.cli import options
from skgtool.cli.reading_options import FIELDS, reading
from skgtool.errors import SkgError

if TYPE_CHECKING:
    from skgtool.styles.record import Pair, Style
    from skgtool.workspace import Workspace

contents = options.group(
    click.option("--describe", "description", metavar="WORDS", help="What the style is."),
    click.option("--extends", metavar="STYLE", help="A starter or a style of yours to build on."),
    options.graph,
    click.option("--pairs", type=options.PATH, help="A table of sources and their rewrites."),
    click.option(
        "--like",
        type=options.PATH,
        metavar="FOLDER",
        help="Learn from writing that is in the style.",
    ),
    click.option(
        "--example",
        "examples",
        nargs=2,
        multiple=True,
        metavar="SOURCE REWRITE",
        help="Pin this pair to every prompt. Repeatable.",
    ),
    options.glossary,
    click.option(
        "--spelling",
        type=click.Choice(["british", "american", "source"], case_sensitive=False),
        help="[default: source]",
    ),
    click.option("--may-drop", metavar="WORDS", help="What a rewrite may leave out."),
    click.option(
        "--may-change",
        type=click.Choice(["wording", "meaning"]),
        help="With meaning, no checker reads a rewrite. [default: as its examples do]",
    ),
    options.model,
    options.device,
    reading,
)


def is_given(given: dict[str, Any]) -> bool:
    how = (*FIELDS, "model", "device")
    return any(value not in (None, ()) for name, value in given.items() if name not in how)


def filled_in(style: "Style", workspace: "Workspace", given: dict[str, Any]) -> "Style":
    from skgtool.strategies.settings import Settings
    from skgtool.styles.record import TEXTS

    texts = {name: given[name] for name in TEXTS if given[name] is not None}
    texts |= {"spelling": ""} if given["spelling"] == "source" else {}
    terms = (*style.glossary, *options.terms(given["glossary"], given["encoding"]))
    pairs = _pairs(given["pairs"], style.name, workspace, given) if given["pairs"] else []
    style = replace(
        style,
        **texts,
        glossary=tuple({term.key: term for term in terms}.values()),
        examples=tuple(dict([*style.examples, *given["examples"]]).items()),
        pairs=tuple(dict.fromkeys([*style.pairs, *pairs])),
    )
    if given["like"] is None:
        return style
    settings = Settings(model=given["model"], device=given["device"])
    return workspace.like(style, given["like"], settings, encoding=given["encoding"])


def _pairs(path: Path, name: str, workspace: "Workspace", given: dict[str, Any]) -> "list[Pair]":
    """Read a table of pairs.

    The sources come first, unless that column is named after the style.
    """
    from skgtool.cli.build import describe_reading
    from skgtool.corpus.reading import ReadOptions, read_corpus
    from skgtool.corpus.table import is_table
    from skgtool.styles.record import ORDINARY

    how = ReadOptions(styles=(ORDINARY, name), **{field: given[field] for field in FIELDS})
    refusal = SkgError(f"{path} has no pairs.", "Give a table with a source and a rewrite a row.")
    if path.exists() and not is_table(path, how.encoding):
        raise refusal
    corpus = read_corpus(path, how, workspace.monitor)
    workspace.monitor.note(describe_reading(corpus))
    if pairs := [(e.first, e.second) for e in corpus.examples if e.first and e.second]:
        return pairs
    raise refusal
