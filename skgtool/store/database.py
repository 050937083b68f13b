"""Opening the file: its identity, its format, and transactions."""

import os
import sqlite3
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from skgtool.errors import SkgError
from skgtool.files import resolved
from skgtool.store.backup import backed_up
from skgtool.store.migrations import ADD_STYLES

if TYPE_CHECKING:
    import sqlite_utils

APPLICATION_ID = 0x534B4754
# MIGRATIONS[n] is the SQL that takes format n + 1 to n + 2. Append; never edit.
MIGRATIONS: list[str] = [ADD_STYLES]
_LOCK_WAIT_SECONDS = 120


class UnusableFile(SkgError):
    """The file is damaged, read-only or not a skgtool database. The remedy names `--db`."""


def current_format() -> int:
    return len(MIGRATIONS) + 1


def explain(error: sqlite3.Error, path: Path) -> SkgError:
    """SQLite's complaint as a cause and a remedy."""
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith("SQLITE_NOTADB"):
        return _foreign(path)
    if name.startswith("SQLITE_CORRUPT"):
        return _damaged(path)
    if name.startswith("SQLITE_READONLY"):
        remedy = "Make it writable, or name another file with --db."
        return UnusableFile(f"{path} is read-only.", remedy)
    remedies = {
        "SQLITE_BUSY": ("is locked by another program", "Try again when that has finished."),
        "SQLITE_FULL": ("cannot grow: the disk is full", "Free some space and try again."),
        "SQLITE_IOERR": ("could not be read or written", "Check that the disk is not full."),
        "SQLITE_CANTOPEN": ("cannot be opened", "Check the path and its permissions."),
    }
    for prefix, (cause, remedy) in remedies.items():
        if name.startswith(prefix):
            return SkgError(f"{path} {cause}.", remedy)
    return SkgError(f"{path} could not be used: {error}.", "Run `skgtool check`.")


class Database:
    """One connection. It keeps SQLite's rollback journal, so the one file holds everything."""

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        address = resolved(path).as_uri()
        self.read_only = read_only or (path.exists() and not _writable(path))
        if not self.read_only:
            path.parent.mkdir(parents=True, exist_ok=True)
        with self._explained():
            self.connection = sqlite3.connect(
                f"{address}?mode={'ro' if self.read_only else 'rwc'}",
                uri=True,
                timeout=_LOCK_WAIT_SECONDS,
                check_same_thread=False,
            )
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise

    @cached_property
    def tables(self) -> "sqlite_utils.Database":
        """The sqlite-utils wrapper. It imports pandas, so it is made only on the first write."""
        import sqlite_utils

        return sqlite_utils.Database(self.connection, execute_plugins=False)

    def close(self) -> None:
        self.connection.close()

    def rows(self, sql: str, parameters: Sequence[Any] = ()) -> list[sqlite3.Row]:
        with self._explained():
            cursor = self.connection.execute(sql, parameters)
            cursor.row_factory = sqlite3.Row
            return cursor.fetchall()

    @contextmanager
    def writing(self) -> Iterator["sqlite_utils.Database"]:
        """One transaction. Blocks may nest."""
        connection, tables = self.connection, self.tables
        if connection.in_transaction:
            yield tables
            return
        with self._explained(), connection:
            # Taking the lock first lets a second writer wait, where an upgrade would fail.
            connection.execute("BEGIN IMMEDIATE")
            yield tables

    def refuse_damage(self) -> None:
        """Raise if the file is damaged. A large write would reuse pages that a rescue may need."""
        if self.rows("PRAGMA quick_check(1)")[0][0] != "ok" or self._is_cut_short():
            raise _damaged(self.path)

    def problems(self) -> list[str]:
        report = (row[0] for row in self.rows("PRAGMA integrity_check") if row[0] != "ok")
        found = [line for text in report for line in text.splitlines() if line[:3] != "***"]
        found += ["its end is cut off"] * self._is_cut_short()
        orphans = {row[0] for row in self.rows("PRAGMA foreign_key_check")}
        return found + [f"rows of {table} point to nothing" for table in sorted(orphans)]

    def _is_cut_short(self) -> bool:
        """Whether the file ends inside a page, which SQLite would silently fill with zeros."""
        return bool(self.path.stat().st_size % self.rows("PRAGMA page_size")[0][0])

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise explain(error, self.path) from error

    def _prepare(self) -> None:
        if self._format() < current_format():
            if self.read_only:
                self._move_to_memory()
            self._upgrade()
        self.rows("PRAGMA foreign_keys = ON")
        if self.read_only:
            self.rows("PRAGMA query_only = ON")

    def _format(self) -> int:
        """The file's format, or 0 if it is empty."""
        application, version, objects = self.rows(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        )[0]
        # SQLite takes a file of one byte for an empty database, and would overwrite it.
        if (application, version, objects) == (0, 0, 0) and self.path.stat().st_size != 1:
            return 0
        if application != APPLICATION_ID or version < 1:
            raise _foreign(self.path)
        if version > current_format():
            raise SkgError(
                f"{self.path} has format {version}; this skgtool reads up to {current_format()}.",
                "Upgrade skgtool.",
            )
        return int(version)

    def _move_to_memory(self) -> None:
        copy = sqlite3.connect(":memory:", check_same_thread=False)
        self.connection.backup(copy)
        self.connection.close()
        self.connection = copy

    def _upgrade(self) -> None:
        with self.writing() as tables:
            version = self._format()  # again: another process may have got here first
            if version:
                self.refuse_damage()
            home = sys.modules["skgtool"].__path__[-1]  # the checkout, where it has no symlinks
            schema = Path(home, "schema.sql").read_text(encoding="utf-8")
            changes_the_file = 0 < version < current_format() and not self.read_only
            with backed_up(self.path, version) if changes_the_file else nullcontext():
                for script in MIGRATIONS[version - 1 :] if version else [schema]:
                    tables.executescript(script)
            tables.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            tables.execute(f"PRAGMA user_version = {current_format()}")


def _foreign(path: Path) -> SkgError:
    return UnusableFile(f"{path} is not a skgtool database.", "Name another file with --db.")


def _damaged(path: Path) -> SkgError:
    return UnusableFile(f"{path} is damaged.", "Restore a copy, or name another file with --db.")


def _writable(path: Path) -> bool:
    # The journal is made beside the file.
    return os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)
