"""How to read a corpus or a test set. Each option is named after its field of ReadOptions."""

import click

from skgtool.cli import options


def _conditions(
    _context: click.Context, _option: click.Parameter, values: tuple[str, ...]
) -> tuple[tuple[str, str], ...]:
    parts = [value.partition("=") for value in values]
    if not all(column and sign for column, sign, _ in parts):
        raise click.BadParameter("Write it as COLUMN=VALUE.")
    return tuple((column, value) for column, _, value in parts)


reading = options.group(
    click.option(
        "--columns",
        nargs=2,
        metavar="A B",
        help="Each style's column, by name or by number from 1; several with commas.",
    ),
    click.option("--text-column", metavar="NAME", help="The text, in a table of labelled rows."),
    click.option("--label-column", metavar="NAME", help="The label, in a table of labelled rows."),
    click.option(
        "--labels", nargs=2, metavar="A B", help="Each style's label; several with commas."
    ),
    click.option(
        "--where",
        metavar="COLUMN=VALUE",
        multiple=True,
        callback=_conditions,
        help="Read only such rows. Repeatable.",
    ),
    click.option("--sheet", metavar="NAME", help="The sheet, when a workbook has several tables."),
    options.encoding,
)
FIELDS = ("columns", "text_column", "label_column", "labels", "where", "sheet", "encoding")
