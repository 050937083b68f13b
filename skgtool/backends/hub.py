"""Finds a model's files: in a folder, in the cache with no network, else on the Hub."""

import json
import math
import os
import re
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from skgtool.errors import SkgError, first_line
from skgtool.files import cache_folder
from skgtool.monitor import Monitor

_VOCABULARIES = ("tokenizer*", "vocab*", "*.model")
# What transformers reads. A repository may also hold training logs, which mirrors leave out.
_SMALL_FILES = (
    *_VOCABULARIES,
    "config.json",
    "generation_config.json",
    "*tokens*.json",
    "merges.txt",
    "chat_template.*",
    "*.index.json",
)
_NAMING = "Give a Hugging Face id such as google/flan-t5-base, a folder, a .gguf file or a URL."


def model_folder(name: str, monitor: Monitor) -> Path:
    """A folder with a transformers model's configuration, tokenizer and weights."""
    local = Path(name).expanduser()
    if local.is_dir():
        if not (local / "config.json").is_file():
            raise SkgError(f"{name} holds no model: it has no config.json.", _NAMING)
        return local
    return cached_folder(name) or _download(name, _transformers_files, monitor)


def cached_folder(name: str) -> Path | None:
    """The model's folder in the cache, if its download was completed."""
    config = _cached(name, "config.json")
    if config is None:
        return None
    folder = config.parent
    # Another program may have fetched the weights alone.
    if not any(file for pattern in _VOCABULARIES for file in folder.glob(pattern)):
        return None
    for weights in ("model.safetensors", "pytorch_model.bin"):
        index = folder / f"{weights}.index.json"
        needed = json.loads(index.read_bytes())["weight_map"].values() if index.exists() else []
        if all((folder / part).exists() for part in needed or [weights]):
            return folder
    return None


def gguf_file(name: str, monitor: Monitor) -> Path:
    """A local file, `owner/repo/file.gguf`, or the 4-bit file of `owner/repo-GGUF`."""
    local = Path(name).expanduser()
    if local.is_file():
        return local
    parts = name.split("/")
    repo, file = "/".join(parts[:2]), "/".join(parts[2:])
    if not (file or name.lower().endswith("-gguf")) or name.startswith(("/", ".", "~")):
        raise SkgError(f"There is no file {name}.", _NAMING)
    choice = cache_folder("gguf-choices") / repo.replace("/", "--")
    if not file and choice.exists():
        file = choice.read_text(encoding="utf-8")
    if file and (found := _cached(repo, file)) and _cached(repo, _parts(file)[-1]):
        return found

    def choose(files: Sequence[str]) -> list[str]:
        nonlocal file
        ggufs = sorted(each for each in files if each.endswith(".gguf"))
        if not ggufs:
            raise SkgError(f"{repo} holds no GGUF file.", _NAMING)
        if not file:
            file = next((each for each in ggufs if "q4_k_m" in each.lower()), "")
            choice.write_text(file, encoding="utf-8")
        if file not in ggufs:
            raise SkgError(f"Name one file of {repo}, as {repo}/FILE: {', '.join(ggufs)}.")
        return _parts(file)

    return _download(repo, choose, monitor) / file


def _parts(gguf: str) -> list[str]:
    """A large model comes as NAME-00001-of-00003.gguf and so on."""
    split = re.fullmatch(r"(.*)-\d{5}-of-(\d{5})\.gguf", gguf)
    if split is None:
        return [gguf]
    return [f"{split[1]}-{n:05}-of-{split[2]}.gguf" for n in range(1, int(split[2]) + 1)]


def revision_of(path: Path) -> str:
    """The Hub's commit, or for local files their size and date."""
    if "snapshots" in path.parts[:-1]:
        return path.parts[path.parts.index("snapshots") + 1]
    files = [each.stat() for each in (path.iterdir() if path.is_dir() else [path])]
    return f"local-{sum(f.st_size for f in files)}-{max(int(f.st_mtime) for f in files)}"


def _cached(repo: str, file: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    try:
        found = try_to_load_from_cache(repo, file)
    except ValueError:  # not a Hub id
        return None
    return Path(found) if isinstance(found, str) else None


def _transformers_files(files: Sequence[str]) -> list[str]:
    """No code, and one copy of the weights. They come last, so they mark a whole download."""
    top = [file for file in files if "/" not in file]
    weights = [file for file in top if file.startswith("model") and file.endswith(".safetensors")]
    weights = weights or [f for f in top if f.startswith("pytorch_model") and f.endswith(".bin")]
    if not weights or "config.json" not in top:
        raise SkgError("That repository holds no transformers model.", _NAMING)
    return [file for file in top if any(map(Path(file).match, _SMALL_FILES))] + weights


def _download(repo: str, choose: Callable[[Sequence[str]], list[str]], monitor: Monitor) -> Path:
    from huggingface_hub import HfApi, get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.errors import HfHubHTTPError, HFValidationError

    _set_up_the_library()
    try:
        listing = HfApi().model_info(repo, files_metadata=True, timeout=30).siblings or []
        sizes = {entry.rfilename: entry.size or 0 for entry in listing}
        files = choose(list(sizes))
        for file in files:  # mirrors list no sizes
            monitor.check()
            sizes[file] = sizes[file] or get_hf_file_metadata(hf_hub_url(repo, file)).size or 0
        total = max(1, sum(sizes[file] for file in files))
        monitor.note(f"Downloading {repo} ({math.ceil(total / 1e6):,} MB), once.")
        task, done = f"Downloading {repo}", 0
        for file in files:
            bar = _progress_bar(monitor, task, done, total)
            path = hf_hub_download(repo, file, tqdm_class=bar)
            done += sizes[file]
        monitor.show(task, total, total)
    except SkgError:
        raise
    except (HFValidationError, HfHubHTTPError) as error:
        status = getattr(getattr(error, "response", None), "status_code", 404)
        if status not in (401, 403, 404):
            raise _unreachable(repo, error) from error
        raise SkgError(f"There is no model {repo!r}, or it needs a login.", _NAMING) from error
    except Exception as error:  # the HTTP clients under the Hub's library share no base error
        monitor.check()
        raise _unreachable(repo, error) from error
    return Path(path).parents[file.count("/")]


def _set_up_the_library() -> None:
    """It reads its variables on import, which may be past. A user's own values stand."""
    from huggingface_hub import constants, logging

    if "HF_HUB_VERBOSITY" not in os.environ:
        logging.set_verbosity_error()
    # Xet reports progress through two bars, and from threads where we cannot cancel it.
    if "HF_HUB_DISABLE_XET" not in os.environ:
        constants.HF_HUB_DISABLE_XET = True


def _unreachable(repo: str, error: Exception) -> SkgError:
    return SkgError(
        f"{repo} could not be downloaded: {first_line(error).rstrip('.')}.",
        "Check the connection and the free disk space, then run the command again.",
    )


def _progress_bar(monitor: Monitor, task: str, before: int, total: int) -> Any:
    from tqdm import tqdm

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
