"""Options that several commands share."""

import glob
import os
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click
from click.core import ParameterSource

from skgtool.documents import FORMATS

if TYPE_CHECKING:
    from skgtool.corpus.project import PathSettings
    from skgtool.strategies.settings import Settings
    from skgtool.styles.terms import Term

Paths = tuple[Path, ...]
F = TypeVar("F", bound=Callable[..., Any])


class _Path(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if sys.platform == "win32":  # its shells leave ~ and %NAME% to the program
            value = os.path.expandvars(os.path.expanduser(value))
        return super().convert(value, param, ctx)


PATH = _Path(path_type=Path)


def wildcards(_context: click.Context, _option: click.Parameter, paths: Paths) -> Paths:
    return _matched(paths)


def _matched(paths: Paths) -> Paths:
    """Expand wildcards on Windows, whose shells leave that to the program."""
    if sys.platform != "win32":
        return paths
    matches = (
        [path] if path.exists() else sorted(glob.glob(str(path))) or [path] for path in paths
    )
    return tuple(Path(match) for each in matches for match in each)


def group(*options: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


db = click.option(
    "--db", type=PATH, help="The database. [default: SKGTOOL_DB, else your data folder]"
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
to = click.option("--to", metavar="STYLE", required=True, help="The style to write in.")
graph = click.option("--graph", metavar="NAME", help="The graph, when several have the style.")
encoding = click.option(
    "--encoding", default="utf-8", show_default=True, help="The encoding of the files read."
)
seed = click.option("--seed", default=0, show_default=True, help="A seed repeats a result.")
device = click.option("--device", help="cpu, cuda, cuda:1 or mps. [default: the best there is]")
model = click.option(
    "--model", help="A Hugging Face id, a folder, a .gguf file, owner/repo/file.gguf or a URL."
)
glossary = click.option(
    "--glossary", type=PATH, help="A table of terms, with the columns avoid and use."
)
shots = click.option("--shots", default=0, help="Demonstrations in the papers' prompts, 0 to 4.")

formats = group(
    click.option(
        "--format",
        type=click.Choice(list(FORMATS)),
        metavar="FORMAT",
        help=f"{', '.join(FORMATS)}. [default: by the file's name]",
    ),
    click.option(
        "--markdown/--plain", default=None, help="Short for --format markdown and --format plain."
    ),
)
documents = group(
    click.option(
        "--file",
        "paths",
        type=PATH,
        multiple=True,
        callback=wildcards,
        help="A file or a folder. Repeatable.",
    ),
    click.option(
        "--files", is_flag=True, help="The arguments are files or folders, as from a hook."
    ),
    formats,
)
table = group(
    click.option("--column", metavar="NAME", help="The column of text in a table or a JSON file."),
    click.option("--sheet", metavar="NAME", help="The sheet, when a workbook has several tables."),
)


def refuse(wrong: bool, message: str) -> None:
    if wrong:
        raise click.UsageError(message)


def chosen_format(format: str | None, markdown: bool | None) -> str | None:
    short = None if markdown is None else "markdown" if markdown else "plain"
    if format and short and format != short:
        raise click.UsageError(f"Pass --format or --{short}, not both.")
    return format or short


def terms(glossary: Path | None, encoding: str) -> "tuple[Term, ...]":
    if glossary is None:
        return ()
    from skgtool.styles.glossary_file import read_glossary

    return read_glossary(glossary, encoding)


def with_project(settings: "Settings") -> "Callable[[PathSettings], Settings]":
    """A function that adds a file's project settings to the options, which take precedence."""
    # Read now: the language server merges on threads, which have no click context.
    source = click.get_current_context().get_parameter_source("strength")

    def merged(own: "PathSettings") -> "Settings":
        strength = (source is ParameterSource.DEFAULT and own.strength) or settings.strength
        return replace(settings, strength=strength, protect=(*own.protect, *settings.protect))

    return merged


def as_paths(arguments: tuple[str, ...]) -> Paths:
    return _matched(tuple(PATH.convert(argument, None, None) for argument in arguments))


# Each of the options below is named after its field of Settings.
runtime = group(
    device,
    click.option("--gpu-layers", type=int, help="llama.cpp layers to offload. [default: all]"),
    click.option(
        "--precision",
        type=click.Choice(["auto", "full", "int8"]),
        default="auto",
        help="Weights for transformers. auto takes int8 for large models on a CPU.",
    ),
    seed,
)


def _relations(_context: click.Context, _option: click.Parameter, value: str) -> tuple[str, ...]:
    names = (name.strip().lower().removesuffix("s") for name in value.split(","))
    return tuple(name for name in names if name not in ("", "none"))


prompting = group(
    click.option(
        "--relations",
        default="synonym,antonym,hyponym,hypernym",
        callback=_relations,
        help="Relations in the skg prompt, with commas, or none. [default: all four]",
    ),
    click.option(
        "--markers",
        type=click.Choice(["source", "target"]),
        default="source",
        help="Whose polarity picks the markers. [default: source]",
    ),
    click.option("--demos", type=PATH, help="A table of pairs to take demonstrations from."),
    click.option("--embed-demos", is_flag=True, help="Rank demonstrations by sentence embedding."),
)
decoding = click.option(
    "--decoding",
    type=click.Choice(["adapted", "authors"]),
    default="adapted",
    help="authors repeats the papers: no chat template, and the repetition penalty counts the "
    "prompt. [default: adapted]",
)
guiding = group(
    click.option(
        "--strength",
        type=click.Choice(["light", "normal", "full"]),
        default="normal",
        help="How much guided and edit may change. [default: normal]",
    ),
    click.option("--protect", metavar="TERM", multiple=True, help="Keep this exactly. Repeatable."),
)
