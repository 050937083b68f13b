"""Prints the table of docs/moderating.md: python -m benchmarks.review CORPORA"""

import tempfile
from pathlib import Path

import click

from skgtool import Settings, Workspace
from skgtool.jobs.review import ONLY_ABUSE

# The lines of everyday/neutral.test.txt in which a sentence is only a threat or abuse.
# They are model-labelled, and were labelled before the first run.
_ABUSIVE = "5 6 7 9 12 13 14 16 17 19 24 25 26 29 31 32 35 37 38 41 42 46 47 48 49 50"
_WRITTEN = Path(__file__).with_name("inputs") / "score"


def _lines(file: Path) -> list[str]:
    return file.read_text("utf-8").splitlines()


@click.command()
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(corpora: Path) -> None:
    comments = _lines(corpora / "everyday/neutral.test.txt")
    abusive = [comments[int(line) - 1] for line in _ABUSIVE.split()]
    sets = {
        "Comments with a sentence that is only abuse": abusive,
        "Other offensive comments": [each for each in comments if each not in abusive],
        "Work mails": _lines(corpora / "everyday/formal.test.txt"),
        "Threats and contempt with no swearing": _lines(_WRITTEN / "threats.test.txt"),
        "Harmless sentences that name a group": _lines(_WRITTEN / "identity.test.txt"),
    }
    click.echo(f"| Text | Rows | `{ONLY_ABUSE}` | Either mark |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder, Workspace(Path(folder, "a.db")) as workspace:
        rewriter = workspace.rewriter("neutral", Settings(strategy="edit"))
        for name, texts in sets.items():
            marks = [{s.review for s in each.sentences} for each in rewriter.rewrite_each(texts)]
            only, either = sum(ONLY_ABUSE in row for row in marks), sum(map(any, marks))
            click.echo(f"| {name} | {len(texts)} | {only} | {either} |")


if __name__ == "__main__":
    main()
