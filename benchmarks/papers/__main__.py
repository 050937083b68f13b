"""Runs the experiments in this folder's TOML files and prints Markdown tables."""

from pathlib import Path
from typing import Any

import click

from benchmarks.papers.comparison import comparison
from benchmarks.papers.experiments import FILES, GRAPHS, Choices, build_if_absent, read_tables
from skgtool import SkgError
from skgtool.cli import options
from skgtool.cli.console import open_workspace, write
from skgtool.cli.report import metric_names
from skgtool.evaluation import run_experiment


@click.command()
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("names", nargs=-1, type=click.Choice(list(FILES)))
@click.option("--model", "models", multiple=True, help="Repeatable. [default: each file's own]")
@click.option("--strategy", "strategies", multiple=True, help="Likewise.")
@click.option("--limit", type=click.IntRange(1), help="Rows of each test set.")
@click.option(
    "--graph", "graphs", type=click.Choice(list(GRAPHS)), multiple=True, help="Only these."
)
@click.option(
    "--metrics", default="", metavar="A,B", callback=metric_names, help="[default: the paper's]"
)
@click.option("--large-ppl", is_flag=True, help="Add t-PPL and s-PPL, which run gpt2-large.")
@click.option("--lowercase", is_flag=True, help="Ignore case in BLEU.")
@click.option("--fresh", is_flag=True, help="Discard these runs' stored outputs and start again.")
@options.decoding
@click.option("--device")
@click.option("--db", type=click.Path(path_type=Path))
def main(names: tuple[str, ...], graphs: tuple[str, ...], db: Path | None, **chosen: Any) -> None:
    """Run the named experiments, or all, on the corpora under CORPORA. Repeat it to resume."""
    choices = Choices(**chosen)
    try:
        with open_workspace(db) as workspace:
            for name in names or FILES:
                papers = [each for each in read_tables(name) if each.graph in (graphs or GRAPHS)]
                if papers:
                    write(f"### {papers[0].title}\n\n")
                for paper in papers:
                    if not paper.systems:
                        build_if_absent(workspace, choices.corpora, paper.graph)
                    runs = run_experiment(workspace, paper.experiment(choices))
                    write(comparison(workspace.database, paper, runs))
    except SkgError as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
