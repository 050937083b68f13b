"""skgtool build"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from skgtool.cli import options
from skgtool.cli.console import open_workspace, write_json, write_line
from skgtool.cli.reading_options import reading

if TYPE_CHECKING:
    from skgtool.corpus.examples import Corpus
    from skgtool.store.graphs import GraphInfo

_WITH_REBUILD = ("name", "rebuild", "replace", "as_json", "db")


@click.command("build")
@click.argument("name")
@click.argument("files", metavar="FILE...", nargs=-1, type=options.PATH, callback=options.wildcards)
@click.option("--styles", nargs=2, metavar="A B", help="Picks two styles by name, or names them.")
@click.option("--paired", is_flag=True, help="The text files are aligned line by line.")
@reading
@click.option("--window", default=3, show_default=True, help="Tokens in a co-occurrence window.")
@click.option("--smoothing", default=1.0, show_default=True, help="Added to each word's counts.")
@click.option("--keep", default=0.2, show_default=True, help="The share of words kept as nodes.")
@click.option("--replace", is_flag=True, help="Take the place of a graph with this name.")
@click.option("--rebuild", is_flag=True, help="Build NAME again from its stored examples.")
@options.as_json
@options.db
def command(
    name: str,
    files: tuple[Path, ...],
    window: int,
    smoothing: float,
    keep: float,
    replace: bool,
    rebuild: bool,
    as_json: bool,
    db: Path | None,
    **how: Any,
) -> None:
    """Build a graph from your own text.

    Give tables (CSV, TSV, JSON Lines, xlsx) of pairs or of labelled texts, or a text file or a
    folder for each of two styles.
    """
    from skgtool.corpus.reading import ReadOptions, read_corpus
    from skgtool.graph.parts import BuildOptions

    if rebuild:
        _check_rebuild(click.get_current_context())
    elif not files:
        raise click.UsageError("Give the graph's name, then the files to build it from.")
    build_options, read_options = BuildOptions(window, smoothing, keep), ReadOptions(**how)
    with open_workspace(db) as workspace:
        if rebuild:
            corpus, info = None, workspace.rebuild(name)
        else:
            workspace.check_name(name, replace=replace)
            corpus = read_corpus(files, read_options, workspace.monitor)
            workspace.monitor.note(describe_reading(corpus))
            info = workspace.build(name, corpus, build_options, replace=replace)
    if as_json:
        read = {"rows_read": corpus.rows_read, "skipped": corpus.skipped} if corpus else {}
        write_json(info.to_json() | read)
    else:
        write_line(describe_graph(info))


def _check_rebuild(context: click.Context) -> None:
    others = (name for name in context.params if name not in _WITH_REBUILD)
    if ParameterSource.COMMANDLINE in map(context.get_parameter_source, others):
        raise click.UsageError(
            "--rebuild uses the graph's own examples and settings. "
            "To change them, give the files and --replace."
        )


def describe_reading(corpus: "Corpus") -> str:
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in corpus.skipped.items())
    counts = f"Read {_count(corpus.rows_read, 'row')}, skipped {sum(corpus.skipped.values()):,}"
    return f"{counts}: {reasons}." if reasons else f"{counts}."


def describe_graph(info: "GraphInfo", verb: str = "Built") -> str:
    (first, second), (firsts, seconds) = info.styles, info.sentences
    return (
        f"{verb} {info.name} from {firsts:,} {first} and {seconds:,} {second} sentences "
        f"({_count(info.pairs, 'pair') if info.pairs else 'unpaired'}): "
        f"{_count(sum(info.nodes.values()), 'node')}, {_count(sum(info.edges.values()), 'edge')}."
    )


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
