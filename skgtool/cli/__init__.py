"""The command line. Each command is the `command` of one module, imported when it is used."""

import atexit
import errno
import gc
import importlib
import os
import sys
from collections import Counter
from contextlib import suppress
from typing import Any

import click

from skgtool.errors import SkgError

_MODULES = {
    "rewrite": "rewrite",
    "score": "score",
    "inspect": "inspect",
    "tui": "tui",
    "style": "style",
    "learn": "learn",
    "lsp": "lsp",
    "graphs": "graphs",
    "build": "build",
    "fetch": "fetch",
    "train": "train",
    "export": "export",
    "import": "import_graph",
    "remove": "remove",
    "eval": "evaluate",
    "runs": "runs",
    "report": "report",
    "browse": "browse",
    "check": "check",
    "stop": "stop",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{_MODULES[cmd_name]}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _warn_of_repeats(self, ctx, args)
        return super().parse_args(ctx, args)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command:
            _warn_of_repeats(command, click.Context(command, ctx), rest)
        if isinstance(command, click.Group) and rest and (inner := command.commands.get(rest[0])):
            _warn_of_repeats(inner, click.Context(inner, ctx), rest[1:])
        return name, command, rest

    def invoke(self, ctx: click.Context) -> Any:
        # Left to click, Ctrl-C prints an empty line and a closed pipe looks like a failure.
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            raise click.Abort from None
        except BrokenPipeError:
            _drop_output()
            sys.exit(141)


def _warn_of_repeats(command: click.Command, context: click.Context, args: list[str]) -> None:
    """Warn of a single-value option that is given twice. click would silently keep the last."""
    with suppress(click.UsageError):  # the command reports it
        _, _, order = command.make_parser(context).parse_args(list(args))
        for option, times in Counter(order).items():
            if times > 1 and isinstance(option, click.Option) and _takes_one(option):
                name = option.opts[0]
                click.echo(f"warning: {name} takes one value; the last is used.", err=True)


def _takes_one(option: click.Option) -> bool:
    return not (option.multiple or option.is_flag)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option("--db", metavar="PATH", help="The database; may also follow the command.")
@click.version_option(package_name="skgtool")
@click.pass_context
def cli(context: click.Context, db: str | None) -> None:
    """Rewrite English text in another style and keep what it says.

    With no command, opens the terminal UI. Try: skgtool rewrite "gonna be late, sry" --to formal
    """
    context.default_map = {name: {"db": db} for name in _MODULES} if db else None
    if context.invoked_subcommand is None:
        from skgtool.cli.tui import command

        command.main(["--db", db] if db else [], "skgtool", standalone_mode=False)


def main() -> None:
    """Run a command. Whatever a user can cause ends in one line on stderr."""
    atexit.register(gc.freeze)  # or leaving would take apart every module, to free nothing
    try:
        # On Windows, click would replace a * or $NAME in the user's text.
        status = cli.main(prog_name="skgtool", standalone_mode=False, windows_expand_args=False)
        sys.stdout.flush()
    except click.UsageError as error:
        path = error.ctx.command_path if error.ctx else "skgtool"
        _stop(f"{error.format_message()} See `{path} --help`.", 2)
    except (click.Abort, KeyboardInterrupt):
        _stop("Interrupted.", 130)
    except BrokenPipeError:
        _drop_output()
        sys.exit(141)
    except (SkgError, click.ClickException) as error:
        _stop(str(error), 1)
    except MemoryError:
        _stop("There is not enough memory. Close other programs, or pick a smaller --model.", 1)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            _drop_output()
            _stop(f"The disk is full ({error.strerror}). Free some space and try again.", 1)
        where = f"{error.filename}: " if error.filename else ""
        _stop(f"{where}{error.strerror or error}.", 1)
    else:
        sys.exit(status if isinstance(status, int) else 0)


def _drop_output() -> None:
    """Point stdout at the null device, or Python's flush at exit would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _stop(message: str, status: int) -> None:
    from skgtool.text.printable import printable

    click.echo(f"skgtool: {printable(' '.join(message.split()))}", err=True)
    sys.exit(status)
