"""Runs the real command line in a process that is killed, interrupted or short of disk.

Each process is forked from a server that has done the slow imports, so that a command can be
stopped at every one of its moments: each SQL write, each commit and each change to a file.
"""

import multiprocessing
import os
import resource
import signal
import sqlite3
import sys
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["tests.faults.warm"])
_READS = ("SELECT", "PRAGMA", "WITH")


@dataclass(frozen=True)
class Ended:
    status: int
    stdout: str
    stderr: str
    moments: list[str]

    @property
    def last_line(self):
        assert "Traceback" not in self.stderr, self.stderr
        return self.stderr.splitlines()[-1]


def run(*arguments, watch, stop_at=None, by=signal.SIGKILL, largest_file=None, env=None):
    """`stop_at` is a moment's name, or its number from 0. Only files under `watch` have moments."""
    with tempfile.TemporaryDirectory() as folder:
        logs = [Path(folder, name) for name in ("stdout", "stderr", "moments")]
        fault = _Fault(str(watch), stop_at, by, largest_file)
        environment = {**os.environ, **(env or {})}
        process = _CONTEXT.Process(target=_main, args=(arguments, environment, logs, fault))
        process.start()
        process.join()
        stdout, stderr, moments = (log.read_text() for log in logs)
    return Ended(process.exitcode, stdout, stderr, moments.splitlines())


@dataclass
class _Fault:
    watch: str
    stop_at: int | str | None
    by: int
    largest_file: int | None
    passed: int = 0
    log: int = -1

    def moment(self, name):
        if self.largest_file is None:
            os.write(self.log, f"{name}\n".encode())
        self.passed += 1
        if self.stop_at in (name, self.passed - 1):
            os.kill(os.getpid(), self.by)

    def audit(self, event, arguments):
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        changes = writes or event in ("os.rename", "os.remove", "os.chmod", "os.rmdir")
        if changes and str(arguments[0]).startswith(self.watch):
            self.moment(event)


def _watched_connection(fault):
    class Watched(sqlite3.Connection):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            # A small graph then reaches the file before its commit, as a large one does.
            super().execute("PRAGMA cache_size = 1")

        def execute(self, sql, *parameters):
            if (verb := sql.split()[0].upper()) not in _READS:
                fault.moment(verb)
            return super().execute(sql, *parameters)

        def executemany(self, sql, rows):
            fault.moment(sql.split()[0])
            return super().executemany(sql, rows)

        def __exit__(self, *error):
            if error[0] is None:
                try:
                    fault.moment("COMMIT")
                except KeyboardInterrupt:
                    self.rollback()
                    raise
            return super().__exit__(*error)

        def close(self):
            fault.moment("close")
            super().close()

    return Watched


def _main(arguments, environment, logs, fault):
    from skgtool.cli import main

    out, err, fault.log = (os.open(log, os.O_WRONLY | os.O_CREAT) for log in logs)
    os.dup2(out, 1)
    os.dup2(err, 2)
    os.environ.clear()
    os.environ.update(environment)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if fault.largest_file is not None:
        sys.dont_write_bytecode = True  # Python would keep a .pyc file that was cut short
        resource.setrlimit(resource.RLIMIT_FSIZE, (fault.largest_file, fault.largest_file))
    sqlite3.connect = partial(sqlite3.connect, factory=_watched_connection(fault))
    sys.addaudithook(fault.audit)
    sys.argv = ["skgtool", *map(str, arguments)]
    main()
