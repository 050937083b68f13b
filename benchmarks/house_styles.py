"""Makes four house styles in three ways, rewrites messages in them, and prints how they do.

    python -m benchmarks.house_styles WORK

WORK keeps the styles, the outputs and `unread.tsv`. Fill in that file's labels and run the command
again: nothing is made or rewritten twice. Use another WORK for another model or strategy.
"""

import csv
import json
import re
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from benchmarks.reading import LABELS, Output, append, report, stored
from skgtool import Settings, Style, Workspace, read_style
from skgtool.cli.console import ConsoleMonitor, write_table

INPUTS = Path(__file__).with_name("inputs") / "house"
STYLES = ("government", "support", "changelog", "academic")
CONDITIONS = ("pairs", "description", "like")
PARTS = (*CONDITIONS, "corrections")
NAME = "house"  # a style's name is in its prompt, where "academic" would be a description

Row = dict[str, str]


def rows(file: Path) -> list[Row]:
    lines = file.read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def written(style: str) -> Style:
    return read_style(INPUTS / style / "style.toml")


def brief(style: str) -> str:
    """What the reader is told. Only one condition has the glossary, so its swaps are optional."""
    whole = written(style)
    swaps = (f"{term.avoid}/{term.use}" for term in whole.glossary if term.avoid and term.use)
    return f"{style}: {whole.description} Either word will do: {', '.join(swaps)}."


def opened(work: Path, style: str, part: str, settings: Settings) -> Workspace:
    """A database whose one style has only what this part may know."""
    workspace = Workspace(work / f"{style}.{part}.db", monitor=ConsoleMonitor())
    if not workspace.own_styles():
        if part == "like":
            made = workspace.like(Style(NAME), INPUTS / style / "samples.txt", settings)
        elif part == "description":
            made = Style(NAME, description=written(style).description)
        else:
            made = replace(written(style), name=NAME, description="")
        workspace.save_style(made)
    return workspace


def rewrite_messages(
    work: Path, style: str, condition: str, split: str, limit: int | None, settings: Settings
) -> None:
    own, file = work / f"{condition}.jsonl", f"{style}.{split}"
    done = {each.source for each in stored(own) if each.file == file}
    messages = (INPUTS / style / f"{split}.txt").read_text(encoding="utf-8").splitlines()[:limit]
    if due := [each for each in messages if each not in done]:
        click.echo(f"{style}, {condition}: {len(due)} to rewrite", err=True)
        with opened(work, style, condition, settings) as workspace:
            made = workspace.rewriter(NAME, settings).rewrite_each(due)
        append(own, (Output(file, each.source, each.output, each.warnings) for each in made))


def try_corrections(work: Path, style: str, limit: int | None, settings: Settings) -> None:
    """Rewrite the new sentences before and after the style learns all of its corrections."""
    own = work / f"{style}.corrections.json"
    due = [row for row in rows(INPUTS / "corrections.tsv") if row["style"] == style][:limit]
    if own.exists() and len(json.loads(own.read_bytes())) >= len(due):
        return
    with opened(work, style, "corrections", settings) as workspace:

        def outputs(column: str) -> list[str]:
            made = workspace.rewriter(NAME, settings).rewrite_each(row[column] for row in due)
            return [each.output for each in made]

        while workspace.style(NAME).corrections:  # from an earlier run
            workspace.unlearn(NAME)
        before, seconds = outputs("new"), []
        for row in due:
            started = time.perf_counter()
            workspace.learn([(row["source"], row["rewrite"])], NAME)
            seconds.append(time.perf_counter() - started)
        results = zip(due, before, seconds, outputs("source"), outputs("new"), strict=True)
    keys = ("before", "seconds", "same", "after")
    tried = [row | dict(zip(keys, rest, strict=True)) for row, *rest in results]
    own.write_text(json.dumps(tried, indent=1), encoding="utf-8")


def matches(pattern: str, text: str) -> list[str]:
    return [each[0] for each in re.finditer(rf"\b(?:{pattern})\b", text, re.I)]


def is_followed(term: Row, each: Output) -> bool:
    """Judged by the patterns in `terms.tsv`, which owe nothing to the product's matcher."""
    left = matches(term["found"], each.output)
    if term["kind"] == "swap":
        return not left and bool(matches(term["wanted"], each.output))
    if term["kind"] == "keep":
        return set(left) == {term["wanted"]}
    return not left or any(matches(term["found"], w) for w in each.warnings if "bans" in w)


def report_terms(outputs: Sequence[Output]) -> None:
    terms = {style: rows(INPUTS / style / "terms.tsv") for style in STYLES}
    uses = [(t, o) for o in outputs for t in terms[o.style] if matches(t["found"], o.source)]
    table = [("Glossary terms", "Followed")]
    for kind in ("swap", "keep", "banned", "all"):
        own = [is_followed(term, each) for term, each in uses if kind in (term["kind"], "all")]
        share = f" ({sum(own) / len(own):.0%})" if own else ""
        table.append((kind, f"{sum(own)} of {len(own)}{share}"))
    click.echo()
    write_table(table)
    for term, each in uses:
        word = matches(term["found"], each.source)[0]
        if not is_followed(term, each):
            click.echo(f"Missed “{word}”: {each.output}")
        elif term["kind"] == "banned" and not matches(term["found"], each.output):
            click.echo(f"Banned “{word}” was reworded or dropped: {each.output}")


def report_corrections(work: Path) -> None:
    files = sorted(work.glob("*.corrections.json"))
    if not (tried := [row for file in files for row in json.loads(file.read_bytes())]):
        return

    def having(column: str) -> list[Row]:
        return [row for row in tried if row["expected"].lower() in row[column].lower()]

    click.echo(
        f"\nOf {len(tried)} corrections, {len(having('after'))} reach the new sentence, "
        f"where {len(having('before'))} had that wording before learning. "
        f"{sum(row['same'] == row['rewrite'] for row in tried)} hold on the same sentence. "
        f"The slowest was learnt in {max(row['seconds'] for row in tried):.3f} s."
    )
    for row in tried:
        verdict = "Carried" if row in having("after") else "Missed"
        click.echo(f"{verdict} “{row['expected']}”: {row['after']}")


@click.command(help=__doc__)
@click.argument("work", type=Path)
@click.option("--split", default="test", type=click.Choice(["dev", "test"]))
@click.option("--limit", type=int, help="Take only each style's first messages and corrections.")
@click.option("--style", "styles", multiple=True, default=STYLES, type=click.Choice(STYLES))
@click.option("--condition", "parts", multiple=True, default=PARTS, type=click.Choice(PARTS))
@click.option("--strategy", default="guided")
@click.option("--model")
@click.option("--labels", "kept", type=Path, default=LABELS, help="Where labels are kept.")
def main(
    work: Path,
    split: str,
    limit: int | None,
    styles: Sequence[str],
    parts: Sequence[str],
    strategy: str,
    model: str | None,
    kept: Path,
) -> None:
    work.mkdir(parents=True, exist_ok=True)
    settings = Settings(strategy=strategy, model=model)
    for part in parts:
        for style in styles:
            if part in CONDITIONS:
                rewrite_messages(work, style, part, split, limit, settings)
            elif split == "test":  # the corrections have no development rows
                try_corrections(work, style, limit, settings)

    groups = {}
    for condition in CONDITIONS:
        own = [e for e in stored(work / f"{condition}.jsonl") if e.file.endswith(f".{split}")]
        for style in (*STYLES, "all"):
            if group := [each for each in own if style in (each.style, "all")]:
                groups[condition, style] = group
    report(work, kept, groups, {style: brief(style) for style in STYLES})
    report_terms(groups.get(("pairs", "all"), []))
    report_corrections(work)


if __name__ == "__main__":
    main()
