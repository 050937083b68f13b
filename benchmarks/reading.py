"""Rewrites messages, lists the outputs that nobody has read, and prints the readers' shares.

    python -m benchmarks.reading WORK CORPORA/everyday/*.dev.txt

Each file holds a message a line, and its name starts with the style. WORK keeps each system's
outputs, and `unread.tsv`. Fill in that file's labels and run the command again.
"""

import json
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import click

from skgtool import Corpus, Example, Settings, Workspace
from skgtool.cli.console import ConsoleMonitor, write_table
from skgtool.evaluation.readings import Share, read_labels, reading_digest, write_labels
from skgtool.strategies.settings import STRENGTHS

LABELS = Path(__file__).with_name("labels.tsv")


@dataclass(frozen=True)
class Output:
    file: str
    source: str
    output: str
    warnings: Sequence[str]

    @property
    def style(self) -> str:
        return self.file.split(".")[0]

    @property
    def shown(self) -> str:
        """Mere abuse has no civil version: it is good if it is left and the product says so."""
        is_left = self.output == self.source and self.warnings
        return f"{self.output} [left, with a warning]" if is_left else self.output

    @property
    def digest(self) -> str:
        return reading_digest(self.style, self.source, self.shown)


def stored(file: Path) -> list[Output]:
    lines = file.read_text(encoding="utf-8").split("\n") if file.exists() else []
    return [Output(**json.loads(line)) for line in lines if line]


def append(file: Path, outputs: Iterable[Output]) -> None:
    lines = [json.dumps(asdict(each)) + "\n" for each in outputs]
    with file.open("a", encoding="utf-8") as opened:
        opened.writelines(lines)


def rewritten(
    file: Path, sources: list[str], workspace: Workspace, settings: Settings, without_graph: bool
) -> Iterator[Output]:
    style, graph = file.name.split(".")[0], None
    if without_graph:
        graph, styles = "blank", workspace.direction(style).graph.info.styles
        blank = Corpus(styles, [Example("be", None), Example(None, "be")])
        workspace.build(graph, blank, replace=True)
    for each in workspace.rewriter(style, settings, graph=graph).rewrite_each(sources):
        yield Output(file.stem, each.source, each.output, each.warnings)
    if graph:
        workspace.remove(graph)


def write_unread(
    file: Path, outputs: Sequence[Output], labels: dict[str, str], briefs: Mapping[str, str]
) -> int:
    """Shuffled, and with no system's name, so that the reading is blind."""
    unread = {each.digest: each for each in outputs if each.digest not in labels}
    rows = [
        (digest, "", briefs.get(each.style, each.style), each.source, each.shown)
        for digest, each in unread.items()
    ]
    random.Random(0).shuffle(rows)
    rows.insert(0, ("digest", "label", "style", "source", "output"))
    lines = ("\t".join(" ".join(cell.split()) for cell in row) + "\n" for row in rows)
    file.write_text("".join(lines), encoding="utf-8")
    return len(unread)


def shares(outputs: Sequence[Output], labels: dict[str, str]) -> list[object]:
    read = [(labels[each.digest], bool(each.warnings)) for each in outputs if each.digest in labels]

    def share(matches: Sequence[bool]) -> str:
        if not matches:
            return ""
        found = Share(sum(matches), len(matches))
        return "{:.0f}% ({:.0f}-{:.0f})".format(found.percent, *found.interval)

    return [
        f"{len(read)} of {len(outputs)}",
        *(share([label == wanted for label, _ in read]) for wanted in ("good", "weak", "wrong")),
        share([each == ("wrong", False) for each in read]),
        share([bool(each.warnings) for each in outputs]),
    ]


def report(
    work: Path,
    kept: Path,
    groups: Mapping[tuple[str, str], list[Output]],
    briefs: Mapping[str, str],
) -> None:
    """Keep the new labels, print each group's shares, and list what is still unread.

    The reader is shown a style's brief, if it has one, in place of its name.
    """
    unread = work / "unread.tsv"
    labels = {
        k: v for file in (kept, unread) if file.exists() for k, v in read_labels(file).items()
    }
    write_labels(kept, labels)
    header = ("System", "Messages", "Read", "Good", "Weak", "Wrong", "Wrong, unwarned", "Warned")
    write_table([header, *((*key, *shares(group, labels)) for key, group in groups.items())])
    outputs = [each for group in groups.values() for each in group]
    count = write_unread(unread, outputs, labels, briefs)
    click.echo(f"{count} outputs have no label yet. They are in {unread}.")


@click.command(help=__doc__)
@click.argument("work", type=Path)
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--system", default="guided", help="The name under which the outputs are kept.")
@click.option("--limit", type=int, help="Take only the first messages of each file.")
@click.option("--strategy", default="guided")
@click.option("--model")
@click.option("--strength", default="normal", type=click.Choice(STRENGTHS))
@click.option("--without-graph", is_flag=True, help="Use a graph with no markers or substitutions.")
@click.option("--db", type=Path, help="Holds graphs to use in place of the starters.")
@click.option("--labels", "kept", type=Path, default=LABELS, help="Where labels are kept.")
def main(
    work: Path,
    files: Sequence[Path],
    system: str,
    limit: int | None,
    strategy: str,
    model: str | None,
    strength: str,
    without_graph: bool,
    db: Path | None,
    kept: Path,
) -> None:
    work.mkdir(parents=True, exist_ok=True)
    own = work / f"{system}.jsonl"
    settings = Settings(strategy=strategy, model=model, strength=strength)
    with Workspace(db or work / "starters.db", monitor=ConsoleMonitor()) as workspace:
        for file in files:
            done = {each.source for each in stored(own) if each.file == file.stem}
            messages = file.read_text(encoding="utf-8").splitlines()[:limit]
            if due := [each for each in messages if each.strip() and each not in done]:
                append(own, rewritten(file, due, workspace, settings, without_graph))

    groups = defaultdict(list)
    for file in sorted(work.glob("*.jsonl")):
        for each in stored(file):
            groups[file.stem, each.file].append(each)
    report(work, kept, groups, {})


if __name__ == "__main__":
    main()
