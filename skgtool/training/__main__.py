"""Trains the shipped weights again: `make weights`."""

import shutil
from pathlib import Path

import click
import torch

from skgtool.files import cache_folder
from skgtool.monitor import Monitor
from skgtool.rewriting.shipped import CHECKER, REWRITER
from skgtool.training.checker import train_checker
from skgtool.training.rewriter import train_rewriter


class _Log(Monitor):
    def note(self, message: str) -> None:
        click.echo(message, err=True)


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(["rewriter", "checker"]))
@click.option("--work", type=Path, help="Holds the checkpoints. [default: in skgtool's cache]")
@click.option("--device", help="For the rewriter. [default: a GPU, if there is one]")
def main(parts: tuple[str, ...], work: Path | None, device: str | None) -> None:
    """Train PARTS, or both, into the package. Run it again to go on after an interruption."""
    work = work or cache_folder("training")
    work.mkdir(parents=True, exist_ok=True)
    # A step has two parts. Each on its own cores is quicker than both on all.
    workers = min(2, torch.get_num_threads())
    torch.set_num_threads(torch.get_num_threads() // workers)
    if "rewriter" in parts or not parts:
        shutil.copytree(train_rewriter(work, device, workers, _Log()), REWRITER, dirs_exist_ok=True)
    if "checker" in parts or not parts:
        shutil.copytree(train_checker(work, workers, _Log()), CHECKER, dirs_exist_ok=True)


main()
