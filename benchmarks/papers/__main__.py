"""Runs the experiments in this folder's TOML files and prints Markdown tables."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from skgtool import Settings, SkgError, Workspace, read_corpus
from skgtool.cli.console import open_workspace, write
from skgtool.corpus.reading import ReadOptions
from skgtool.evaluation import Experiment, MetricOptions, run_experiment
from skgtool.evaluation.formats import render
from skgtool.evaluation.report import tables
from skgtool.store.runs import Run

FILES = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.toml"))}
_UNPAIRED = ("train.negative.txt", "train.positive.txt")
# Training files only: the SKG paper's own graphs also held the test rows.
GRAPHS = {
    "paradetox": (("toxic", "neutral"), ("train.tsv",)),
    "shakespeare": (("modern", "shakespearean"), ("train.tsv",)),
    "wnc": (("biased", "neutral"), ("train.tsv",)),
    "yelp": (("negative", "positive"), _UNPAIRED),
    "amazon": (("negative", "positive"), _UNPAIRED),
}


@dataclass(frozen=True)
class Choices:
    corpora: Path
    models: tuple[str, ...] = ()
    limit: int | None = None
    large_ppl: bool = False
    lowercase: bool = False
    device: str | None = None


def build_if_absent(workspace: Workspace, corpora: Path, name: str) -> None:
    if not any(graph.name == name for graph in workspace.graphs()):
        styles, files = GRAPHS[name]
        paths = [corpora / name / file for file in files]
        workspace.build(name, read_corpus(paths, ReadOptions(styles=styles), workspace.monitor))


def experiment(spec: dict[str, Any], test: dict[str, Any], choices: Choices) -> Experiment:
    folder = choices.corpora / test["graph"]
    return Experiment(
        files=[folder / test["file"]],
        to=test["to"],
        graph=None if "systems" in test else test["graph"],
        skip=test.get("skip", 0),
        limit=choices.limit,
        systems=[folder / path for path in test.get("systems", ())],
        strategies=spec.get("strategies", ()),
        models=choices.models or spec.get("models", ()),
        shots=spec.get("shots", ()),
        ablation=spec.get("ablation", False),
        metrics=spec["metrics"] + (spec.get("large_metrics", []) if choices.large_ppl else []),
        settings=Settings(device=choices.device),
        scoring=MetricOptions(
            judge=spec.get("judge"), lowercase=choices.lowercase, device=choices.device
        ),
    )


def is_baseline(run: Run, spec: dict[str, Any]) -> bool:
    wanted = spec.get("baseline", {"strategy": "copy"})
    return all(getattr(run, field) == value for field, value in wanted.items())


@click.command()
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("names", nargs=-1, type=click.Choice(list(FILES)))
@click.option("--model", "models", multiple=True, help="Repeatable. [default: each file's own]")
@click.option("--limit", type=click.IntRange(1), help="Rows of each test set.")
@click.option(
    "--graph", "graphs", type=click.Choice(list(GRAPHS)), multiple=True, help="Only these."
)
@click.option("--large-ppl", is_flag=True, help="Add t-PPL and s-PPL, which run gpt2-large.")
@click.option("--lowercase", is_flag=True, help="Ignore case in BLEU.")
@click.option("--device")
@click.option("--db", type=click.Path(path_type=Path))
def main(
    corpora: Path,
    names: tuple[str, ...],
    models: tuple[str, ...],
    limit: int | None,
    graphs: tuple[str, ...],
    large_ppl: bool,
    lowercase: bool,
    device: str | None,
    db: Path | None,
) -> None:
    """Run the named experiments, or all, on the corpora under CORPORA. Repeat it to resume."""
    choices = Choices(corpora, models, limit, large_ppl, lowercase, device)
    try:
        with open_workspace(db) as workspace:
            for name in names or FILES:
                spec = tomllib.loads(FILES[name].read_text(encoding="utf-8"))
                write(f"## {spec['title']}\n\n")
                for test in spec["test"]:
                    if not graphs or test["graph"] in graphs:
                        if "systems" not in test:
                            build_if_absent(workspace, corpora, test["graph"])
                        runs = run_experiment(workspace, experiment(spec, test, choices))
                        base = next(run for run in runs if is_baseline(run, spec))
                        found = tables(workspace.database, runs, str(base.id))
                        write(render(found, "markdown") + "\n")
    except SkgError as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
