"""Where skgtool keeps things, and writes that are whole or absent."""

import os
import shutil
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


def check_writable(path: Path) -> None:
    """Call before the slow work. A rename would replace even a read-only file or a device."""
    folder = path.resolve().parent
    if (path.exists() and not path.is_file()) or not folder.is_dir():
        raise SkgError(f"{path} cannot be written.", "Name a file in a folder that exists.")
    if not all(os.access(each, os.W_OK) for each in (path, folder) if each.exists()):
        raise SkgError(f"{path} is read-only.", "Write the result somewhere else.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block succeeds.

    The block may make a file there, or a folder if `path` does not exist yet.
    """
    target = path.resolve()
    scratch = target.with_name(f".{target.name[:80]}.{uuid.uuid4().hex[:8]}.part")
    try:
        yield scratch
        if scratch.is_file():
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
            if target.exists():
                shutil.copymode(target, scratch)
        scratch.replace(target)
    finally:
        if scratch.is_dir():
            shutil.rmtree(scratch)
        scratch.unlink(missing_ok=True)
