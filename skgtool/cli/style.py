"""skgtool style"""

import tempfile
from dataclasses import replace as changed
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from skgtool.cli import options
from skgtool.cli.console import open_workspace, write, write_json, write_line, write_table
from skgtool.cli.style_options import contents, filled_in, is_given
from skgtool.errors import SkgError

if TYPE_CHECKING:
    from skgtool.styles.record import Style
    from skgtool.workspace import Workspace

_replace = click.option("--replace", is_flag=True, help="Take the place of a style with this name.")


@click.group("style", invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Make, show, edit, save and load your own styles."""
    context.default_map = dict.fromkeys(command.commands, context.default_map)
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


@command.command("new")
@click.argument("name")
@contents
@_replace
@options.db
def new(name: str, replace: bool, db: Path | None, **given: Any) -> None:
    """Make a style from your own writing, pairs, a description, a glossary or another style."""
    from skgtool.styles.record import Style

    if not is_given(given):
        raise click.UsageError("Say what the style is, as with --like, --pairs or --describe.")
    with open_workspace(db) as workspace:
        empty = Style(name)
        if not replace and empty.name in map(str.lower, workspace.styles()):
            raise SkgError(
                f"A style named {empty.name!r} exists.",
                "Add to it with `skgtool style edit`, or pass --replace.",
            )
        _store(workspace, filled_in(empty, workspace, given), "Made", replace=replace)


@command.command("show")
@click.argument("name", required=False)
@options.as_json
@options.db
def show(name: str | None, as_json: bool, db: Path | None) -> None:
    """Print the style NAME with all that it extends, or list your styles."""
    from skgtool.styles.style_file import to_table, to_toml

    with open_workspace(db) as workspace:
        found = [workspace.style(name, whole=True)] if name else workspace.own_styles()
    if as_json:
        write_json(to_table(found[0]) if name else list(map(to_table, found)))
    elif name:
        write(to_toml(found[0]))
    elif found:
        write_table([("Style", "Has"), *((each.name, _summary(each)) for each in found)])
    else:
        write_line("You have no styles of your own. `skgtool graphs` lists the starters.")


@command.command("edit")
@click.argument("name")
@contents
@options.db
def edit(name: str, db: Path | None, **given: Any) -> None:
    """Change the style NAME, or add to a starter.

    Terms, examples and pairs are added to those that it has. With no options, the style opens in
    your editor.
    """
    with open_workspace(db) as workspace:
        style = workspace.style(name)
        if is_given(given):
            _store(workspace, filled_in(style, workspace, given), "Changed", replace=True)
        else:
            _edit_as_text(workspace, style)


@command.command("save")
@click.argument("name")
@click.argument("file", type=options.PATH)
@click.option("--replace", is_flag=True, help="Overwrite FILE.")
@options.db
def save(name: str, file: Path, replace: bool, db: Path | None) -> None:
    """Write the style NAME to a TOML file. Of a starter, that is your additions."""
    from skgtool.files import check_no_database
    from skgtool.styles.style_file import write_style

    with open_workspace(db) as workspace:
        style = workspace.style(name)
        check_no_database(file, workspace.database.path)
        if file.exists() and not replace:
            raise SkgError(f"{file} exists.", "Pass --replace, or name another file.")
        write_style(style, file)
        if style.extends in (each.name for each in workspace.own_styles()):
            workspace.monitor.note(f"It extends your style {style.extends}: save that one too.")
    write_line(f"Saved {style.name} to {file}.")


@command.command("load")
@click.argument("file", type=options.PATH)
@click.option("--name", help="Store it under this name. [default: the file's own]")
@_replace
@options.db
def load(file: Path, name: str | None, replace: bool, db: Path | None) -> None:
    """Store the style in a TOML file, and build its graph. No language model is used."""
    from skgtool.styles.style_file import read_style

    style = read_style(file)
    with open_workspace(db) as workspace:
        style = style if name is None else changed(style, name=name)
        _store(workspace, style, "Loaded", replace=replace)


@command.command("remove")
@click.argument("name")
@options.db
def remove(name: str, db: Path | None) -> None:
    """Delete the style NAME and its own graph, or your additions to a starter."""
    with open_workspace(db) as workspace:
        workspace.remove_style(name)
    write_line(f"Removed {name}.")


def _edit_as_text(workspace: "Workspace", style: "Style") -> None:
    from skgtool.files import cache_folder
    from skgtool.styles.style_file import from_toml, to_toml

    text = click.edit(to_toml(style, blanks=True), extension=".toml", require_save=False) or ""
    try:
        edited = from_toml(text, "The edited style")
        if edited.name != style.name:
            raise SkgError("The name cannot be edited.")
        if workspace.style(style.name) != style:
            raise SkgError("The style was changed meanwhile.")
        _store(workspace, edited, "Changed" if edited != style else "Kept", replace=True)
    except SkgError as error:
        with tempfile.NamedTemporaryFile(suffix=".toml", dir=cache_folder(), delete=False) as kept:
            kept.write(text.encode())
        remedy = f"Your text is in {kept.name}: correct it, then `skgtool style load --replace` it."
        raise SkgError(str(error), remedy) from None


def _store(workspace: "Workspace", style: "Style", verb: str, *, replace: bool) -> None:
    workspace.save_style(style, replace=replace)
    write_line(f"{verb} {style.name}: {_summary(style)}.")


def _summary(style: "Style") -> str:
    lists = {
        "term": style.glossary,
        "pinned example": style.examples,
        "correction": style.corrections,
        "pair": style.pairs,
        "sample": style.samples,
    }
    parts = [
        style.extends and f"extends {style.extends}",
        style.aim and "a description",
        style.spelling and f"{style.spelling.capitalize()} spelling",
        *(f"{len(rows):,} {noun}{'s' * (len(rows) > 1)}" for noun, rows in lists.items() if rows),
    ]
    return ", ".join(filter(None, parts)) or "no additions"
