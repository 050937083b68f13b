"""skgtool stop"""

import click


@click.command("stop")
def command() -> None:
    """End the resident process, which keeps the model loaded.

    A rewrite that is using it fails. The next one starts it again.
    """
    from skgtool.resident.record import stop

    message = "Stopped the resident process." if stop() else "No resident process is running."
    click.echo(message, err=True)
