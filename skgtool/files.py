"""Where skgtool keeps things, and writes that are whole or absent."""

import errno
import os
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from skgtool.errors import SkgError


def data_folder() -> Path:
    return Path(os.environ.get("SKGTOOL_DATA") or platformdirs.user_data_dir("skgtool"))


def cache_folder(*parts: str) -> Path:
    """A folder, made on demand, for things that can be derived or downloaded again."""
    root = os.environ.get("SKGTOOL_CACHE") or platformdirs.user_cache_dir("skgtool")
    folder = Path(root, *parts)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def default_database() -> Path:
    return Path(os.environ.get("SKGTOOL_DB") or data_folder() / "skgtool.db")


def expanded(path: str | os.PathLike[str]) -> Path:
    """The path with ~ expanded. `Path.expanduser` fails on a name such as ~draft.txt."""
    return Path(os.path.expanduser(path))


def resolved(path: Path) -> Path:
    """Where the path leads, whether or not a file is there."""
    try:
        path.stat()
    except OSError as error:
        if error.errno == errno.ELOOP:
            raise SkgError(f"{path} is a loop of symbolic links.", "Check the path.") from None
    return path.resolve()


def check_writable(path: Path) -> None:
    """Refuse a read-only file or a device, which a rename would replace. Call before slow work."""
    folder = resolved(path).parent
    if (path.exists() and not path.is_file()) or not folder.is_dir():
        raise SkgError(f"{path} cannot be written.", "Name a file in a folder that exists.")
    if not all(os.access(each, os.W_OK) for each in (path, folder) if each.exists()):
        raise SkgError(f"{path} is read-only.", "Write the result somewhere else.")


def check_no_database(path: Path, database: Path) -> None:
    """Refuse a path that is the open database, one of its side files, or any other database."""
    own = [Path(f"{resolved(database)}{suffix}") for suffix in ("", "-journal", "-wal", "-shm")]
    if resolved(path) in own or first_bytes(path).startswith(b"SQLite format 3\0"):
        raise SkgError(f"{path} is a database.", "Write the result to another file.")


def first_bytes(path: Path) -> bytes:
    """The file's first bytes, enough to tell its kind. Empty if it is not a regular file."""
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(16)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block succeeds.

    The block may write a file there, or make a folder if `path` does not exist yet.
    """
    target = resolved(path)
    scratch = target.with_name(f".{target.name[:80]}.{uuid.uuid4().hex[:8]}.part")
    is_only_copy = False
    try:
        if target.is_file():
            scratch.touch(mode=0o600)  # the target may be private
        yield scratch
        if scratch.is_file():
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
        if target.is_file() and not _take_identity(target, scratch):
            _reserve(target, scratch.stat().st_size)
            is_only_copy = True
            _overwrite(target, scratch)
            is_only_copy = False
        else:
            scratch.replace(target)
    finally:
        if scratch.is_dir():
            shutil.rmtree(scratch)
        if not is_only_copy:
            scratch.unlink(missing_ok=True)


def _take_identity(target: Path, scratch: Path) -> bool:
    """Give `scratch` the owner, mode and attributes of `target`. False if a rename would show."""
    old, new = target.stat(), scratch.stat()
    if old.st_nlink > 1:
        return False
    if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
        try:
            os.chown(scratch, old.st_uid, old.st_gid)
        except PermissionError:
            return False
    shutil.copystat(target, scratch)
    os.utime(scratch)
    return True


def _reserve(target: Path, size: int) -> None:
    """Grow the file first, so that a full disk is met while its old bytes still stand."""
    old_size = target.stat().st_size
    try:
        with target.open("ab") as file:
            file.write(bytes(max(0, size - old_size)))
    except BaseException:
        os.truncate(target, old_size)
        raise


def _overwrite(target: Path, scratch: Path) -> None:
    with scratch.open("rb") as source, target.open("rb+") as file:
        shutil.copyfileobj(source, file)
        file.truncate()
        os.fsync(file.fileno())


@contextmanager
def rereadable(path: Path) -> Iterator[Path]:
    """The file itself or, for a pipe, a private copy that can be read more than once."""
    if not path.is_fifo():
        yield path
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, path.name)
        with path.open("rb") as pipe, copy.open("wb") as file:
            shutil.copyfileobj(pipe, file)
        with reported_as(copy, path):
            yield copy


@contextmanager
def reported_as(scratch: Path, path: Path) -> Iterator[None]:
    """Make the block's errors name the user's `path` in place of a scratch file."""
    try:
        yield
    except SkgError as error:
        error.cause = error.cause.replace(str(scratch), str(path))
        error.args = error.cause, error.remedy
        raise
