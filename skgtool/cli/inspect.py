"""skgtool inspect"""

from pathlib import Path
from typing import Any

import click

from skgtool.cli import options
from skgtool.cli.console import open_workspace, write_json, write_line


@click.command("inspect")
@click.argument("text")
@options.to
@options.graph
@click.option(
    "--pairs",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="Show up to N of the corpus's pairs behind each substitution.",
)
@options.shots
@options.prompting
@options.as_json
@options.db
def command(
    text: str,
    to: str,
    graph: str | None,
    pairs: int,
    as_json: bool,
    db: Path | None,
    **settings: Any,
) -> None:
    """Show a sentence's style markers, subgraph, substitutions and skg prompt, with no model."""
    from skgtool.store.evidence import support_in_words
    from skgtool.strategies.settings import Settings
    from skgtool.text.searching import as_written

    with open_workspace(db) as workspace:
        found = workspace.inspect(text, to, Settings(**settings), graph=graph, pairs=pairs)
    if as_json:
        write_json(found.to_json())
        return
    write_line("Markers" if found.markers else "No word of this text is a node of the graph.")
    for marker in found.markers:
        polarities = ", ".join(f"{style} {value:.3g}" for style, value in marker.polarity.items())
        write_line(f"  {as_written(marker.word, text)} ({marker.pos}): {polarities}")
        for kind, words in marker.relations.items():
            write_line(f"    {kind}s: {', '.join(words)}")
    if found.hints:
        write_line("\nSubstitutions" + " (--pairs 3 shows the evidence)" * (not pairs))
    for hint in found.hints:
        choices = " | ".join(replacement or "(drop)" for replacement in hint.replacements)
        write_line(f"  {hint.phrase} -> {choices}")
        for each in (each for each in found.substitutions if pairs and each.phrase == hint.phrase):
            write_line(f"    {each.replacement or '(drop)'}: {support_in_words(each)}")
            for pair in each.pairs:
                write_line(f"      - {pair.source}")
                write_line(f"      + {pair.target}")
    write_line("\nPrompt")
    for line in found.prompt.split("\n"):
        write_line(f"  {line}".rstrip())
