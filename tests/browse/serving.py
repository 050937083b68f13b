"""Starts the real commands on a loopback port of their own."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def serving(*arguments, env=None):
    """Runs `python -m ARGUMENTS`, and yields the process with the `origin` that it printed."""
    command = [sys.executable, "-m", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, text=True, env=env, **pipes) as process:
        try:
            said = ""
            while not (found := re.search(r"http://127\.0\.0\.1:\d+", said)):
                line = process.stdout.readline()
                assert line, said
                said += line
            process.origin = found[0]
            yield process
        finally:
            process.send_signal(signal.SIGINT)
            process.last_words = process.stdout.read()


def browsing(path):
    return serving("skgtool", "browse", "--db", path, "--port", 0, "--no-open")
