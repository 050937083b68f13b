"""Runs the real command line in a process forked from a server that has done the slow imports."""

import multiprocessing
import os
import signal
import sys
import tempfile
from pathlib import Path
from subprocess import CompletedProcess

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["tests.warm"])


def run_forked(arguments, env, stdin=b"", prepare=None, script=None):
    """Like `subprocess.run` of skgtool, or of `python -c script`.

    The child calls `prepare` just before the command.
    """
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("stdin", "stdout", "stderr")]
        streams[0].write_bytes(stdin)
        process = _CONTEXT.Process(target=_main, args=(arguments, env, streams, prepare, script))
        process.start()
        process.join()
        return CompletedProcess(arguments, process.exitcode, *map(Path.read_bytes, streams[1:]))


def _main(arguments, env, streams, prepare, script):
    from skgtool.cli import main
    from tests.encoder import install_if_asked

    for descriptor, path in enumerate(streams):
        os.dup2(os.open(path, os.O_RDWR | os.O_CREAT), descriptor)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115  (multiprocessing gave it /dev/null)
    os.environ.clear()
    os.environ.update(env)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.argv = ["skgtool", *arguments]
    install_if_asked()
    if prepare:
        prepare()
    if script:
        exec(script, {"__name__": "__main__"})
    else:
        main()
