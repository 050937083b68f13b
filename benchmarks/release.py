"""Times the default strategy here and at another commit, on the same messages.

python -m benchmarks.release COMMIT CORPORA/everyday/polite.test.txt

The file holds a message a line, and its name starts with the style.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import click

_CHECKOUT = Path(__file__).parents[1]
# Only the public API, which every release has. The last message loads the models.
_TIMED = r"""
import sys, time
from skgtool import Workspace

db, style = sys.argv[1:]
*messages, warm_up = sys.stdin.read().splitlines()
with Workspace(db) as workspace:
    rewriter = workspace.rewriter(style)
    rewriter.rewrite(warm_up)
    started = time.perf_counter()
    rewriter.rewrite("\n\n".join(messages))
    print(time.perf_counter() - started)
"""


def seconds(checkout: Path, style: str, messages: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-P", "-c", _TIMED, str(Path(folder, "timed.db")), style]
        environment = {**os.environ, "PYTHONPATH": str(checkout), "PYTHONUTF8": "1"}
        given = "\n".join(messages).encode()
        return float(subprocess.check_output(command, input=given, env=environment))


@click.command()
@click.argument("commit")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--limit", default=20, show_default=True, help="Messages to time.")
def main(commit: str, file: Path, limit: int) -> None:
    style = file.name.split(".")[0]
    messages = file.read_text(encoding="utf-8").splitlines()[: limit + 1]
    with tempfile.TemporaryDirectory() as other:
        archive = subprocess.check_output(["git", "archive", commit], cwd=_CHECKOUT)
        subprocess.run(["tar", "-x", "-C", other], input=archive, check=True)
        there = seconds(Path(other), style, messages)
    here = seconds(_CHECKOUT, style, messages)
    click.echo(f"{len(messages) - 1} messages: {here:.0f} s here, {there:.0f} s at {commit}")
    click.echo(f"{here / there:.2f} times as long")


if __name__ == "__main__":
    main()
