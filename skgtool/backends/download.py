"""Downloads a repository's files into Hugging Face's cache, and resumes a large one."""

import hashlib
import math
import os
import re
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout
from huggingface_hub import (
    HfApi,
    HfFileMetadata,
    constants,
    get_hf_file_metadata,
    hf_hub_download,
    hf_hub_url,
    logging,
)
from huggingface_hub.errors import GatedRepoError, HfHubHTTPError, HFValidationError
from huggingface_hub.file_download import http_get, repo_folder_name
from huggingface_hub.utils import build_hf_headers
from tqdm import tqdm

from skgtool.backends.hub import NAMING
from skgtool.errors import SkgError, first_line
from skgtool.locking import waiting_for
from skgtool.monitor import Monitor

_SHA256 = re.compile("[0-9a-f]{64}")  # the tag of a large file; a small one has git's SHA-1


def download(repo: str, choose: Callable[[Sequence[str]], list[str]], monitor: Monitor) -> Path:
    """Fetch the files that `choose` picks from the listing, and return their folder."""
    _set_up_the_library()
    try:
        listing = HfApi().model_info(repo, timeout=30).siblings or []
        files = {}
        for file in choose([entry.rfilename for entry in listing]):
            monitor.check()
            files[file] = get_hf_file_metadata(hf_hub_url(repo, file))
        total = max(1, sum(about.size or 0 for about in files.values()))
        monitor.note(f"Downloading {repo} ({math.ceil(total / 1e6):,} MB), once.")
        task, done = f"Downloading {repo}", 0
        for file, about in files.items():
            path = _fetch(repo, file, about, _progress_bar(monitor, task, done, total), monitor)
            done += about.size or 0
        _remove_partial_files(repo)
        monitor.show(task, total, total)
    except SkgError:
        raise
    except Exception as error:  # the HTTP clients under the Hub's library share no base error
        monitor.check()
        raise _explained(repo, error) from error
    return path.parents[file.count("/")]


def _fetch(repo: str, file: str, about: HfFileMetadata, bar: Any, monitor: Monitor) -> Path:
    """The library starts an interrupted file again, so it is handed a large one ready-made."""
    tag = about.etag or ""
    blob = _blobs(repo) / tag
    fetched = False
    if about.size and _SHA256.fullmatch(tag) and constants.HF_HUB_DISABLE_XET:
        with waiting_for(_lock(repo, tag), f"Waiting for another download of {repo}", monitor):
            linked = blob.parent.with_name("snapshots") / str(about.commit_hash) / file
            if fetched := not (blob.exists() or linked.exists()):
                _resume(hf_hub_url(repo, file), blob, about.size, bar)
    path = Path(hf_hub_download(repo, file, tqdm_class=bar))
    if fetched and not path.is_symlink():  # without symlinks, the library has made a copy
        blob.unlink()
    return path


def _resume(url: str, blob: Path, size: int, bar: Any) -> None:
    partial = blob.with_suffix(".incomplete")
    blob.parent.mkdir(parents=True, exist_ok=True)
    with partial.open("ab") as stream:
        kept = stream.tell()
        if kept < size:
            options = {"headers": build_hf_headers(), "expected_size": size, "tqdm_class": bar}
            http_get(url, stream, resume_size=kept, **options)
    # A crash may have spoilt what was kept.
    if partial.stat().st_size != size or (kept and _sha256(partial) != blob.name):
        partial.unlink()
        raise OSError("a file arrived damaged")
    partial.replace(blob)


def _sha256(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _remove_partial_files(repo: str) -> None:
    """Those of an older revision or a killed program. One that is being written is locked."""
    for partial in _blobs(repo).glob("*.incomplete"):
        with suppress(Timeout), _lock(repo, partial.name.partition(".")[0]).acquire(timeout=0):
            partial.unlink(missing_ok=True)


def _blobs(repo: str) -> Path:
    return Path(constants.HF_HUB_CACHE, repo_folder_name(repo_id=repo, repo_type="model"), "blobs")


def _lock(repo: str, tag: str) -> BaseFileLock:
    """The lock that the library takes for the same file."""
    return FileLock(Path(constants.HF_HUB_CACHE, ".locks", _blobs(repo).parent.name, f"{tag}.lock"))


def _set_up_the_library() -> None:
    """It reads its variables on import, which may be past. A user's own values stand."""
    if "HF_HUB_VERBOSITY" not in os.environ:
        logging.set_verbosity_error()
    # Xet reports progress through two bars, and from threads where we cannot cancel it.
    if "HF_HUB_DISABLE_XET" not in os.environ:
        constants.HF_HUB_DISABLE_XET = True


def _explained(repo: str, error: Exception) -> SkgError:
    status = error.response.status_code if isinstance(error, HfHubHTTPError) else None
    if isinstance(error, GatedRepoError):
        return SkgError(
            f"{repo} is gated.",
            f"Ask for access at https://huggingface.co/{repo}, and set HF_TOKEN to your token.",
        )
    if status == 403:
        return SkgError(
            f"Access to {repo} was refused.",
            "Check that HF_TOKEN may read it, and that no firewall or mirror bars it.",
        )
    if status in (401, 404) or isinstance(error, HFValidationError):
        return SkgError(f"There is no model {repo!r}, or it needs a login.", NAMING)
    return SkgError(
        f"{repo} could not be downloaded: {first_line(error).rstrip('.')}.",
        "Check the connection and the free disk space, then run the command again.",
    )


def _progress_bar(monitor: Monitor, task: str, before: int, total: int) -> Any:
    class Relay(tqdm):
        def __init__(self, *_: Any, initial: float = 0, **options: Any) -> None:
            super().__init__(disable=True, total=options.get("total"))
            self.received = initial

        def update(self, n: float | None = 1) -> None:
            self.received += n or 0
            monitor.progress(task, min(before + self.received, total - 1), total)

    # tqdm's default lock starts a process, which fails under the terminal UI.
    tqdm.set_lock(threading.RLock())
    return Relay
