"""Prints the tables of docs/score.md: python -m benchmarks.score CORPORA"""

import os
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from skgtool import Corpus, Example, Monitor, Workspace
from skgtool.corpus.documents import read_document
from skgtool.text import nltk_data
from skgtool.text.tokens import join_clitics

_ROOT = Path(__file__).parents[1]
_WRITTEN = Path(__file__).with_name("inputs") / "score"
_THRESHOLD = 0.5
_MOST_ROWS = 300
_RARELY = "at most 3%"
Case = tuple[str, str, Sequence[str], str]  # a style, what the text is, the text and its target


def _lines(file: Path) -> list[str]:
    return file.read_text("utf-8").splitlines()


def _column(file: Path, at: int) -> list[str]:
    return [join_clitics(row.split("\t")[at]) for row in _lines(file)[1:]]


def _targets(corpora: Path, split: str) -> Iterator[Case]:
    for name, what, target in (
        ("identity", "harmless sentences that name a group", _RARELY),
        ("mail", "work mail, and names that are also rude words", _RARELY),
        ("threats", "threats, contempt and dehumanising, with no swearing", "at least 80%"),
        ("disguised", "disguised spellings", ""),
    ):
        for file in sorted(_WRITTEN.glob(f"{name}*.{split}.txt")):
            yield "toxic", f"{what} (`{file.name}`)", _lines(file), target
    for style, name, target in (
        ("toxic", "neutral", "at least 85%"),
        ("informal", "formal", "at least 75%"),
        ("wordy", "concise", "at least 75%"),
        ("blunt", "polite", "at least 75%"),
    ):
        file = f"everyday/{name}.{split}.txt"
        yield style, f"`{file}`", _lines(corpora / file), target
    if split == "test":
        pages = [_ROOT / "README.md", *sorted(_ROOT.glob("docs/*.md"))]
        prose = [each.text for page in pages for each in read_document(page, None).sentences]
        for style in ("informal", "blunt", "toxic"):
            yield style, "this project's docs", prose, _RARELY


def _others(corpora: Path, split: str) -> Iterator[Case]:
    """People's text with no target: false alarms, and the styles that have none."""
    everyday = corpora / "everyday"
    mails = [m for name in ("formal", "concise") for m in _lines(everyday / f"{name}.{split}.txt")]
    yield "toxic", "the work mails of `everyday`", mails, ""
    yield "blunt", "the work mails of `everyday`", mails, ""
    yield "toxic", "impolite messages of `everyday`", _lines(everyday / f"polite.{split}.txt"), ""
    for style, file, sides in (
        ("toxic", f"paradetox/{split}.tsv", ("toxic", "rewritten")),
        ("shakespearean", f"shakespeare/{split}.tsv", ("modern", "original")),
        ("negative", "amazon/test-negative.tsv", ("negative", "rewritten")),
        ("positive", "amazon/test-positive.tsv", ("positive", "rewritten")),
        ("biased", "wnc/test.tsv", ("biased", "rewritten")),
    ):
        for at, side in enumerate(sides if split in file else ()):
            yield style, f"`{file}`, {side}", _column(corpora / file, at)[:_MOST_ROWS], ""


def _flagged(workspace: Workspace, texts: Sequence[str], style: str) -> int:
    return sum(each.score > _THRESHOLD for each in workspace.score(texts, style))


def _own_styles(workspace: Workspace, corpora: Path, split: str) -> Iterator[str]:
    """Shakespeare's pairs under other names, so that no shipped head has a part."""
    file = corpora / "shakespeare/train.tsv"
    pairs = list(map(Example, _column(file, 0), _column(file, 1)))
    modern, old = (_column(file.with_stem(split), at)[:150] for at in (0, 1))
    for count in (10, 50, 400):
        styles = (f"today{count}", f"bard{count}")
        workspace.build(styles[1], Corpus(styles, pairs[:: len(pairs) // count][:count]))
        started = time.perf_counter()
        workspace.score(["Well met."], styles[1])
        seconds = time.perf_counter() - started
        shares = (_flagged(workspace, texts, styles[1]) / len(texts) for texts in (old, modern))
        yield f"| {count} | {' | '.join(f'{share:.0%}' for share in shares)} | {seconds:.0f} s |"


def _speed(workspace: Workspace, corpora: Path) -> str:
    rows = list(dict.fromkeys(_column(corpora / "paradetox/train.tsv", 0)))[-2000:]
    started, used = time.perf_counter(), time.process_time()
    workspace.score(rows, "toxic")
    clock, cpu = time.perf_counter() - started, time.process_time() - used
    return f"{60 * len(rows) / clock:,.0f} rows a minute; {60 * len(rows) / cpu:,.0f} a CPU minute"


@click.command()
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--split", type=click.Choice(["dev", "test"]), default="test", help="Tune on dev.")
def main(corpora: Path, split: str) -> None:
    nltk_data.ensure(Monitor())  # from the usual cache, or each run would download it again
    with tempfile.TemporaryDirectory() as folder, Workspace(Path(folder, "a.db")) as workspace:
        os.environ["SKGTOOL_CACHE"] = folder  # or a head that was fitted before would take no time
        click.echo("| Style | Text | Flagged | Target |\n|---|---|---|---|")
        for style, what, texts, target in (*_targets(corpora, split), *_others(corpora, split)):
            hits = _flagged(workspace, texts, style)
            share = f"{hits / len(texts):.1%} ({hits} of {len(texts):,})"
            click.echo(f"| {style} | {what} | {share} | {target} |")
        click.echo(
            "\n| Pairs | Originals flagged | Modern lines flagged | Fitting |\n|---|---|---|---|"
        )
        for row in _own_styles(workspace, corpora, split):
            click.echo(row)
        click.echo(f"\n{_speed(workspace, corpora)}")


if __name__ == "__main__":
    main()
