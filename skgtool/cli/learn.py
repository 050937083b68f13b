"""skgtool learn"""

from pathlib import Path

import click

from skgtool.cli import options
from skgtool.cli.console import open_workspace, write_json, write_line, write_table


@click.command("learn")
@click.argument("pair", metavar="[SOURCE REWRITE]", nargs=-1)
@click.option("--to", metavar="STYLE", required=True, help="The style that learns.")
@click.option("--list", "lists", is_flag=True, help="List its corrections, by number.")
@click.option(
    "--undo",
    type=int,
    is_flag=False,
    flag_value=-1,
    metavar="[NUMBER]",
    help="Forget that correction. [default: the last]",
)
@options.as_json
@options.db
def command(
    pair: tuple[str, ...], to: str, lists: bool, undo: int | None, as_json: bool, db: Path | None
) -> None:
    """Teach a style your wording of a sentence.

    From then on SOURCE gives REWRITE, and a new sentence with a phrase that you changed follows
    it. No language model is used.
    """
    if bool(pair) + lists + (undo is not None) != 1 or len(pair) not in (0, 2):
        raise click.UsageError("Give SOURCE and REWRITE, each in quotes, or --list, or --undo.")
    with open_workspace(db) as workspace:
        if pair:
            workspace.learn([(pair[0], pair[1])], to)
            message = f"Learnt. {_carried(*pair)}"
        elif undo is not None:
            old, new = workspace.unlearn(to, None if undo == -1 else undo)
            message = f"Forgot “{old}” → “{new}”."
        else:
            message = f"The style {to} has no corrections."
        rows = [(at, *each) for at, each in enumerate(workspace.style(to).corrections, 1)]
    if as_json:
        write_json([dict(zip(("number", "source", "rewrite"), row, strict=True)) for row in rows])
    elif lists and rows:
        write_table([("No.", "Source", "Rewrite"), *rows])
    else:
        write_line(message)


def _carried(source: str, rewrite: str) -> str:
    from skgtool.styles.corrections import Corrections
    from skgtool.styles.phrases import Swap

    rules = [
        f"“{rule.term.avoid}” → “{rule.term.use}”"
        if isinstance(rule, Swap)
        else f"without “{rule.phrase}”"
        for rule in Corrections([(source, rewrite)]).rules
    ]
    return (
        f"In other sentences: {', '.join(rules)}." if rules else "No phrase carries over as it is."
    )
