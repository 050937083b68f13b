"""skgtool eval"""

from pathlib import Path
from typing import Any

import click

from skgtool.cli import options, reading_options
from skgtool.cli.console import open_workspace, write
from skgtool.cli.report import metric_names, table_options
from skgtool.evaluation.metrics import AUTOMATIC, DEFAULT_METRICS
from skgtool.strategies import STRATEGIES

_SCORING = ("lowercase", "judge", "judge_label", "ppl_model", "bertscore_model")
_SETTINGS = (
    *("device", "gpu_layers", "precision", "seed"),
    *("relations", "markers", "demos", "embed_demos", "decoding", "strength", "protect"),
)


@click.command("eval")
@click.argument(
    "files",
    metavar="FILE...",
    type=options.PATH,
    nargs=-1,
    required=True,
    callback=options.wildcards,
)
@options.to
@click.option("--from", "from_style", metavar="STYLE", help="The sources' style in FILE.")
@options.graph
@click.option(
    "--strategy",
    "strategies",
    type=click.Choice(STRATEGIES),
    multiple=True,
    help="Repeatable. [default: guided, unless there is a --system]",
)
@click.option("--model", "models", metavar="MODEL", multiple=True, help="Repeatable.")
@click.option("--shots", type=int, multiple=True, help="Demonstrations, 0 to 4. Repeatable.")
@click.option("--ablation", is_flag=True, help="The ten sets of relations of the SKG paper.")
@click.option(
    "--system",
    "systems",
    type=options.PATH,
    multiple=True,
    help="Outputs made elsewhere, a line for each row. Repeatable.",
)
@click.option(
    "--metrics",
    default="",
    metavar="A,B",
    callback=metric_names,
    help=f"all, or some of {', '.join(AUTOMATIC)}. [default: {','.join(DEFAULT_METRICS)}]",
)
@click.option(
    "--readings",
    type=options.PATH,
    multiple=True,
    help="A reader's labels, by digest: adds the shares of good, weak and wrong. Repeatable.",
)
@click.option("--lowercase", is_flag=True, help="Ignore case in BLEU and chrF.")
@click.option(
    "--judge", metavar="MODEL", help="A classifier for acc. [default: tuned on the graph]"
)
@click.option("--judge-label", metavar="LABEL", help="The judge's label for the target style.")
@click.option("--ppl-model", metavar="MODEL", help="For perplexity. [default: gpt2, gpt2-large]")
@click.option(
    "--bertscore-model", metavar="MODEL", default="FacebookAI/roberta-base", show_default=True
)
@click.option("--skip", type=click.IntRange(0), default=0, help="Leave out the first rows.")
@click.option("--limit", type=click.IntRange(1), help="Use at most this many rows.")
@click.option(
    "--batch-size",
    type=click.IntRange(1),
    default=16,
    show_default=True,
    help="Rows generated and saved at a time.",
)
@click.option("--fresh", is_flag=True, help="Discard these runs' stored outputs and start again.")
@options.prompting
@options.decoding
@options.guiding
@options.runtime
@reading_options.reading
@table_options
@options.db
def command(baseline: str, form: str, as_json: bool, db: Path | None, **chosen: Any) -> None:
    """Score strategies, or outputs made elsewhere, and store the runs.

    FILE is a table of sources and references, or a text file of sources followed by any files of
    references. Repeat a command to resume it, or to add metrics without generating again.
    """
    from skgtool.corpus.reading import ReadOptions
    from skgtool.evaluation import Experiment, MetricOptions, run_experiment
    from skgtool.evaluation.formats import render
    from skgtool.evaluation.report import tables
    from skgtool.strategies.settings import Settings

    def take(names: tuple[str, ...]) -> dict[str, Any]:
        return {name: chosen.pop(name) for name in names}

    settings = Settings(**take(_SETTINGS))
    scoring = MetricOptions(device=settings.device, **take(_SCORING))
    reading = ReadOptions(**take(reading_options.FIELDS))
    experiment = Experiment(settings=settings, scoring=scoring, reading=reading, **chosen)
    with open_workspace(db) as workspace:
        found = tables(workspace.database, run_experiment(workspace, experiment), baseline)
    write(render(found, "json" if as_json else form))
