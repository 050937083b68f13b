"""Trains the shipped weights again: `make weights`."""

import shutil
from pathlib import Path

import click
import torch

from skgtool.corpus.public import download, public_corpus
from skgtool.files import cache_folder
from skgtool.monitor import Monitor
from skgtool.rewriting.shipped import CHECKER, REWRITER
from skgtool.scoring.encoder import SHIPPED
from skgtool.training.abuse import train_abuse_head
from skgtool.training.checker import train_checker
from skgtool.training.rewriter import train_rewriter
from skgtool.training.style_model import train_style_model


class _Log(Monitor):
    def note(self, message: str) -> None:
        click.echo(message, err=True)


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(["rewriter", "checker", "style", "abuse"]))
@click.option("--work", type=Path, help="Holds the checkpoints. [default: in skgtool's cache]")
@click.option("--device", help="For the rewriter. [default: a GPU, if there is one]")
@click.option(
    "--paradetox",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="For the style model: ParaDetox's table, or a part. [default: all of it, downloaded]",
)
def main(
    parts: tuple[str, ...], work: Path | None, device: str | None, paradetox: Path | None
) -> None:
    """Train PARTS, or all, into the package. Run it again to go on after an interruption."""
    work = work or cache_folder("training")
    work.mkdir(parents=True, exist_ok=True)
    # A step has two parts. Each on its own cores is quicker than both on all.
    workers = min(2, torch.get_num_threads())
    torch.set_num_threads(torch.get_num_threads() // workers)
    if "rewriter" in parts or not parts:
        shutil.copytree(train_rewriter(work, device, workers, _Log()), REWRITER, dirs_exist_ok=True)
    if "checker" in parts or not parts:
        shutil.copytree(train_checker(work, workers, _Log()), CHECKER, dirs_exist_ok=True)
    if "style" in parts or not parts:
        table = paradetox or download(public_corpus("paradetox"), _Log())
        made = train_style_model(work, table, workers, _Log())
        shutil.copytree(made, SHIPPED, dirs_exist_ok=True)
    if {"style", "abuse"} & set(parts) or not parts:
        train_abuse_head(_Log())


main()
