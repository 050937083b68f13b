import threading
from contextlib import suppress
from pathlib import Path

import click

from skgtool.cli import options


@click.command("browse")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8001,
    show_default=True,
    help="The port on this computer; 0 takes any free one.",
)
@click.option("--no-open", is_flag=True, help="Print the address and open no browser.")
@options.db
def command(port: int, no_open: bool, db: Path | None) -> None:
    """Show graphs and evaluation runs in the browser, with Datasette."""
    import webbrowser

    from skgtool.browse.server import Server
    from skgtool.cli.console import ConsoleMonitor, write_line
    from skgtool.files import default_database, expanded

    path = expanded(db or default_database())
    server = Server(path, port)
    with suppress(KeyboardInterrupt):
        ConsoleMonitor().note(f"Serving {path}, read-only. Ctrl+C stops.")
        write_line(server.url)
        if not no_open:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.run()
