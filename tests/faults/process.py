"""Runs the real command line in a process that is killed, interrupted or short of disk.

A command can be stopped at every one of its moments: each SQL write, each commit and each change
to a file.
"""

import os
import resource
import signal
import sqlite3
import sys
import tempfile
from dataclasses import dataclass
from functools import partial

from tests.forking import run_forked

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
    with tempfile.NamedTemporaryFile("r") as log:
        fault = _Fault(str(watch), stop_at, by, largest_file)
        environment = {**os.environ, **(env or {})}
        arm = partial(_arm, fault, log.name)
        done = run_forked(list(map(str, arguments)), environment, prepare=arm)
        moments = log.read().splitlines()
    return Ended(done.returncode, done.stdout.decode(), done.stderr.decode(), moments)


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


def _arm(fault, log):
    fault.log = os.open(log, os.O_WRONLY)
    if fault.largest_file is not None:
        sys.dont_write_bytecode = True  # Python would keep a .pyc file that was cut short
        resource.setrlimit(resource.RLIMIT_FSIZE, (fault.largest_file, fault.largest_file))
    sqlite3.connect = partial(sqlite3.connect, factory=_watched_connection(fault))
    sys.addaudithook(fault.audit)
