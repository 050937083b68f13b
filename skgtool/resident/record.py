"""How the resident process is found: a record in a folder that only its user can read."""

import json
import os
import socket
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from skgtool.files import cache_folder, replacing

if TYPE_CHECKING:
    import psutil

MODULE = "skgtool.resident"
_GRACE_SECONDS = 3


@dataclass(frozen=True)
class Record:
    pid: int
    address: str  # a Unix socket, or a named pipe
    key: str  # each side proves that it has this before anything is unpickled
    model: str | None = None

    def write(self, folder: Path) -> None:
        with replacing(folder / "record.json") as scratch:
            scratch.write_text(json.dumps(asdict(self)), "ascii")


def private_folder() -> Path | None:
    """None if there is to be no resident process, or it could not be kept to this user."""
    return None if os.environ.get("SKGTOOL_RESIDENT") == "0" else _folder(make=True)


def _folder(*, make: bool) -> Path | None:
    user = os.getuid() if hasattr(os, "getuid") else 0  # Windows keeps a profile private
    try:
        # A cache folder may be shared by several users or machines.
        folder = cache_folder().resolve() / f"resident-{user}-{socket.gethostname()}"
        if make:
            folder.mkdir(mode=0o700, exist_ok=True)
        found = folder.lstat()
    except OSError:
        return None
    is_private = os.name == "nt" or (found.st_uid == user and not found.st_mode & 0o077)
    return folder if is_private and os.access(folder, os.W_OK) else None


def read_record(folder: Path) -> Record | None:
    try:
        return Record(**json.loads((folder / "record.json").read_bytes()))
    except (FileNotFoundError, ValueError):
        return None


def remove_record(folder: Path) -> None:
    """With the socket and its folder, which a killed process leaves behind."""
    record = read_record(folder)
    (folder / "record.json").unlink(missing_ok=True)
    if record:
        with suppress(OSError):
            Path(record.address).unlink()
            Path(record.address).parent.rmdir()


def running() -> "tuple[Record, psutil.Process] | None":
    import psutil

    folder = _folder(make=False)
    if record := folder and read_record(folder):
        with suppress(psutil.Error):
            process = psutil.Process(record.pid)
            # After a crash or a restart, the number may be another program's.
            if {MODULE, str(folder)} <= set(process.cmdline()):
                return record, process
    return None


def has_ended(process: "psutil.Process") -> bool:
    """Not `wait`: in a container, nobody may collect the zombie."""
    import psutil

    with suppress(psutil.NoSuchProcess):
        return bool(process.status() == psutil.STATUS_ZOMBIE)
    return True


def stop() -> bool:
    """End the resident process, even in the middle of a request. False if there is none."""
    import psutil

    found, folder = running(), _folder(make=False)
    if not (found and folder):
        return False
    remove_record(folder)  # which tells its clients that this is no crash
    with suppress(psutil.NoSuchProcess):
        found[1].terminate()
        deadline = time.monotonic() + _GRACE_SECONDS
        while not has_ended(found[1]):
            if time.monotonic() > deadline:
                found[1].kill()
            time.sleep(0.02)
    return True
