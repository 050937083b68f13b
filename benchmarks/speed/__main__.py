"""Measures the rows and prints a Markdown table."""

import importlib
import platform
import re
import tempfile
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path
from typing import Any

import click
import psutil

from benchmarks.speed.bench import Bench, Unmeasurable
from skgtool import SkgError
from skgtool.backends import DEFAULT_MODEL

# Each row is the function of its name in that module. The models come last, as they hold memory.
ROWS = {
    "startup": "startup",
    "build": "graphs",
    "growth": "graphs",
    "lookup": "graphs",
    "resident": "resident",
    "transformers": "models",
    "document": "models",
    "llama": "models",
    "server": "models",
    "gpu": "models",
}


def size(name: str, default: int | None, about: str, least: int = 1) -> Any:
    return click.option(name, type=click.IntRange(least), default=default, help=about)


@click.command(context_settings={"show_default": True})
@click.argument("rows", nargs=-1, type=click.Choice(list(ROWS)))
@click.option(
    "--corpora",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Holds yelp/train.negative.txt, train.positive.txt and test-negative.tsv.",
)
@click.option("--model", default=DEFAULT_MODEL, help="For resident, transformers and document.")
@click.option("--gguf", help="For llama. [default: --model, a SmolLM, converted to q8_0]")
@click.option("--server", help="For server: a llama-server with --model and its adapter.")
@click.option("--device")
@click.option("--precision", type=click.Choice(["auto", "full", "int8"]), default="auto")
@click.option("--baseline-dtype", default="auto", help="Of the plain generate loop.")
@click.option("--strategy", default="guided", help="Whose prompts the two back ends are given.")
@size("--shots", 0, "Demonstrations for the papers' strategies.", least=0)
@size("--corpus-size", None, "Yelp sentences to build from. [default: all]", least=100)
@size("--smaller-size", None, "Sentences in growth's smaller build. [default: a tenth]", least=10)
@size("--sentences", 100, "For transformers, gpu and lookup.")
@size("--sample", 5, "Sentences that the plain generate loop, llama and resident are timed on.")
@size("--document", 30, "Sentences in the document.")
@size("--messages", 20, "For server.")
@size("--repeats", 15, "Starts of each command.")
@click.option("--profile", is_flag=True, help="Add a profile of our side, which slows it.")
def main(rows: tuple[str, ...], **chosen: Any) -> None:
    """Measure the named rows, or all, each beside its baseline."""
    with tempfile.TemporaryDirectory(prefix="skgtool-speed-") as scratch:
        bench = Bench(Path(scratch), **chosen)
        click.echo(f"{_machine()}. Model: {bench.model}.\n")
        _write_row("Work", "skgtool", "Baseline", "Result", "Target", "Met")
        _write_row(*["---"] * 6)
        failed = [name for name in rows or ROWS if not _measure(name, bench)]
    for name, profile in bench.profiles.items():
        click.echo(f"\n### Profile: {name}\n\n```\n{profile}\n```")
    if failed:
        raise click.ClickException(f"Failed: {', '.join(failed)}.")


def _measure(name: str, bench: Bench) -> bool:
    """False if it failed. That does not cost the other rows their minutes."""
    measure = getattr(importlib.import_module(f"benchmarks.speed.{ROWS[name]}"), name)
    try:
        for line in measure(bench):
            _write_row(*astuple(line)[:-1], "yes" if line.met else "no")
    except SkgError as error:
        _write_row(name, "", "", f"Not measured. {error}", "", "")
        return isinstance(error, Unmeasurable)
    return True


def _write_row(*cells: str) -> None:
    click.echo(f"| {' | '.join(cells)} |")


def _machine() -> str:
    processor = platform.processor() or platform.machine()
    with suppress(OSError, IndexError):
        processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[0]
    memory = psutil.virtual_memory().total / 2**30
    cores = psutil.cpu_count(logical=False)
    return f"{processor}, {cores} cores, {memory:.0f} GB, Python {platform.python_version()}"


if __name__ == "__main__":
    main()
