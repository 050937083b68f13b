"""skgtool train"""

from dataclasses import asdict
from pathlib import Path

import click

from skgtool.cli import options
from skgtool.cli.console import open_workspace, write_json, write_line, write_table


@click.command("train")
@click.argument("name")
@options.to
@click.option("--minutes", default=10.0, show_default=True, help="The longest time to train.")
@click.option("--model", help="A causal model, or an encoder-decoder. [default: the default model]")
@options.device
@options.seed
@options.as_json
@options.db
def command(
    name: str,
    to: str,
    minutes: float,
    model: str | None,
    device: str | None,
    seed: int,
    as_json: bool,
    db: Path | None,
) -> None:
    """Tune a model on the pairs of the graph NAME.

    From then on, that model writes the guided strategy's drafts for this style, unless the
    shipped adapter does better on the held-out pairs.
    """
    with open_workspace(db) as workspace:
        done = workspace.train(name, to, minutes=minutes, model=model, device=device, seed=seed)
    if as_json:
        write_json({**asdict(done), "folder": str(done.folder)})
        return
    write_line(f"Trained on {done.pairs:,} pairs for {done.epochs:.2f} epochs ({done.device}).")
    scores = {"trained": done.trained, "shipped": done.shipped, "copy": done.copy}
    write_table(
        [
            (f"{done.held_out} held-out pairs", "BLEU", "In style, %"),
            *((row, round(s.bleu, 1), round(s.in_style, 1)) for row, s in scores.items() if s),
        ]
    )
    write_line(f"The model is in {done.folder}.")
    if not done.in_use:
        write_line("It is not used, since the shipped adapter did better.")
