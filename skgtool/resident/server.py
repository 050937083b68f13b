"""The resident process: a thread for each caller, and the main thread for the models."""

import os
import pickle
import secrets
import threading
import time
from contextlib import suppress
from dataclasses import replace
from multiprocessing import AuthenticationError
from multiprocessing.connection import Connection, Listener, answer_challenge, deliver_challenge
from pathlib import Path
from queue import Empty

from skgtool.resident.record import Record, remove_record
from skgtool.resident.turns import Job, Line
from skgtool.resident.worker import Worker

IDLE_SECONDS = 600
_POLL_SECONDS = 0.05
_PARTING_SECONDS = 5


class Server:
    """Whoever runs it holds the folder's lock."""

    def __init__(self, folder: Path, identity: str) -> None:
        self._folder, self._identity = folder, identity
        self._line = Line()
        self._talks: set[threading.Thread] = set()

    def run(self, idle_seconds: float = IDLE_SECONDS) -> None:
        remove_record(self._folder)
        # Its socket is in a new temporary folder that only this user can enter.
        listener = Listener(backlog=64)
        record = Record(os.getpid(), str(listener.address), secrets.token_hex(32))
        threading.Thread(target=self._listen, args=(listener, record.key), daemon=True).start()
        worker = Worker(lambda model: replace(record, model=model).write(self._folder))
        try:
            record.write(self._folder)
            for job in self._line.turns(idle_seconds):
                if job.order is None:
                    job.send("again")
                    break
                if not worker.turn(job, job.order):
                    self._line.join(job)
        finally:
            with suppress(OSError):  # `stop` has removed the socket
                listener.close()
            remove_record(self._folder)
        self._line.close()
        deadline = time.monotonic() + _PARTING_SECONDS
        for talk in self._talks.copy():
            talk.join(max(0, deadline - time.monotonic()))

    def _listen(self, listener: Listener, key: str) -> None:
        with suppress(OSError):  # it was closed
            while True:
                talk = threading.Thread(target=self._talk, args=(listener.accept(), key))
                talk.daemon = True
                talk.start()

    def _talk(self, connection: Connection, key: str) -> None:
        self._talks.add(threading.current_thread())
        with connection, suppress(OSError, EOFError, AuthenticationError):
            deliver_challenge(connection, key.encode())
            answer_challenge(connection, key.encode())
            identity, order = connection.recv()
            job = Job(pickle.loads(order) if identity == self._identity else None, self._line)
            self._line.join(job)
            try:
                _relay(job, connection)
            finally:
                job.cancel()
        self._talks.discard(threading.current_thread())


def _relay(job: Job, connection: Connection) -> None:
    """Until the job ends or its caller hangs up."""
    while not connection.poll():
        with suppress(Empty):
            connection.send(event := job.events.get(timeout=_POLL_SECONDS))
            if event[0] in ("done", "failed", "again"):
                return
