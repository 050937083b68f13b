"""Writes commands.md from the command line's own help: python docs/commands.py"""

from pathlib import Path

import click

from skgtool.cli import cli

PAGE = Path(__file__).with_suffix(".md")
INTRODUCTION = """\
# Commands

This page is the text of `--help`. After changing a command, run `python docs/commands.py`.

Results go to standard output; progress, notes and warnings go to standard error.

| Exit status | Meaning |
|---|---|
| 0 | Done |
| 1 | An error, with its cause and remedy on one line; or `check` found a problem |
| 2 | The command line is wrong |
| 3 | `score` found text over the threshold or a wrong term, or `rewrite --check` a change |
| 130 | Interrupted with Ctrl-C |
| 141 | The reader of the output went away, as `head` does |

| Variable | Sets |
|---|---|
| `SKGTOOL_DB` | The database, when there is no `--db` |
| `SKGTOOL_DATA` | The data folder, which holds the default database |
| `SKGTOOL_CACHE` | The folder for what can be downloaded or derived again, trained models too |
| `SKGTOOL_MODEL` | The model, when there is no `--model` |
| `SKGTOOL_RESIDENT` | With `0`, there is no [resident process](resident.md) |
"""


def page() -> str:
    root = click.Context(cli, info_name="skgtool", terminal_width=100, **cli.context_settings)
    commands = ((name, cli.get_command(root, name)) for name in cli.list_commands(root))
    contexts = [root]
    for name, command in commands:
        contexts.append(parent := click.Context(command, root, name))
        for inner, each in getattr(command, "commands", {}).items():
            contexts.append(click.Context(each, parent, inner))
    sections = (f"## {each.command_path}\n\n```text\n{each.get_help()}\n```\n" for each in contexts)
    return "\n".join([INTRODUCTION, *sections])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
