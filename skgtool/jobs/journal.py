"""The finished rows of a table, kept in the cache so that an interrupted run goes on."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from filelock import FileLock, Timeout

from skgtool.corpus.widening import Addition
from skgtool.errors import SkgError
from skgtool.files import cache_folder


class Journal:
    """One line a row. A line that a kill or a full disk cut short is dropped on opening."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.rows = size = 0
        path.touch(mode=0o600)  # it holds the user's text
        with path.open("rb+") as file:
            for line in file:
                if _parsed(line) is None:
                    break
                self.rows += 1
                size += len(line)
            file.truncate(size)

    def __iter__(self) -> Iterator[Addition]:
        with self._path.open("rb") as file:
            yield from filter(None, map(_parsed, islice(file, self.rows)))

    def extend(self, additions: Iterable[Addition]) -> None:
        lines = [json.dumps(each) + "\n" for each in additions]
        with self._path.open("ab") as file:
            file.write("".join(lines).encode())
            file.flush()
            os.fsync(file.fileno())
        self.rows += len(lines)


@contextmanager
def open_journal(key: str) -> Iterator[Journal]:
    """The journal is removed if the block succeeds, and kept if it does not."""
    path = cache_folder("journals") / f"{key}.jsonl"
    # A few locks serve all journals, because a lock's file cannot be removed safely.
    lock = FileLock(cache_folder("locks") / f"journal-{key[:4]}.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise SkgError(
            "Another skgtool is working on this table with the same settings.",
            "Wait for it, or stop it and run this command again.",
        ) from None
    try:
        yield Journal(path)
        path.unlink()
    finally:
        lock.release()


def _parsed(line: bytes) -> Addition | None:
    try:
        found = json.loads(line)
    except ValueError:
        return None
    return found if line.endswith(b"\n") and isinstance(found, dict) else None
