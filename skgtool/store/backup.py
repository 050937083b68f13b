"""The copy of a database that is kept when its format is raised."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from skgtool.files import replacing, resolved


@contextmanager
def backed_up(path: Path, version: int) -> Iterator[None]:
    """Copy the database before a migration, and remove the copy if the block fails.

    Call with the write lock held and nothing written.
    """
    names = (f"{path.name}.format-{version}{f'.{n}' * (n > 1)}.bak" for n in count(1))
    backup = next(each for each in map(resolved(path).with_name, names) if not each.exists())
    with replacing(backup) as scratch:
        scratch.touch(mode=0o600)
        # Through SQLite: closing the file after a plain copy would give up its locks.
        with (
            closing(sqlite3.connect(f"{resolved(path).as_uri()}?mode=ro", uri=True)) as source,
            closing(sqlite3.connect(scratch)) as copy,
        ):
            copy.execute("PRAGMA journal_mode = OFF")
            source.backup(copy)
        shutil.copymode(path, scratch)
        yield
