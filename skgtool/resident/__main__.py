"""`python -m skgtool.resident FOLDER IDENTITY`, as a client starts it."""

import os
import signal
import sys
from pathlib import Path

from filelock import FileLock, Timeout


def main(folder: Path, identity: str) -> None:
    # The system frees it however the process ends.
    lock = FileLock(folder / "lock")
    try:
        lock.acquire(timeout=1)
    except Timeout:
        return
    os.chdir(folder)  # the caller's may be on a disk that is to be unmounted
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    signal.signal(signal.SIGINT, lambda *_: sys.exit())
    os.truncate("log", 0)

    from skgtool.resident.server import Server

    Server(folder, identity).run()
    os._exit(0)  # at once, so that the lock is held for as long as the memory


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
