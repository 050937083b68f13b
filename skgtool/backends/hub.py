"""Finds a model's files: in a folder, in the cache with no network, else on the Hub."""

import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path

from skgtool.errors import SkgError
from skgtool.files import cache_folder, expanded
from skgtool.monitor import Monitor

NAMING = "Give a Hugging Face id such as google/flan-t5-base, a folder, a .gguf file or a URL."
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


def model_folder(name: str, monitor: Monitor) -> Path:
    """A folder with a transformers model's configuration, tokenizer and weights."""
    local = expanded(name)
    if local.is_dir():
        if not (local / "config.json").is_file():
            raise SkgError(f"{name} holds no model: it has no config.json.", NAMING)
        return local
    if cached := cached_folder(name):
        return cached
    from skgtool.backends.download import download

    return download(name, _transformers_files, monitor)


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
    local = expanded(name)
    if local.is_file():
        return local
    parts = name.split("/")
    repo, file = "/".join(parts[:2]), "/".join(parts[2:])
    if not (file or name.lower().endswith("-gguf")) or name.startswith(("/", ".", "~")):
        raise SkgError(f"There is no file {name}.", NAMING)
    choice = cache_folder("gguf-choices") / repo.replace("/", "--")
    if not file and choice.exists():
        file = choice.read_text(encoding="utf-8")
    if file and (found := _cached(repo, file)) and _cached(repo, _parts(file)[-1]):
        return found

    def choose(files: Sequence[str]) -> list[str]:
        nonlocal file
        ggufs = sorted(each for each in files if each.endswith(".gguf"))
        if not ggufs:
            raise SkgError(f"{repo} holds no GGUF file.", NAMING)
        if not file:
            file = next((each for each in ggufs if "q4_k_m" in each.lower()), "")
            choice.write_text(file, encoding="utf-8")
        if file not in ggufs:
            raise SkgError(f"Name one file of {repo}, as {repo}/FILE: {', '.join(ggufs)}.")
        return _parts(file)

    from skgtool.backends.download import download

    return download(repo, choose, monitor) / file


def _parts(gguf: str) -> list[str]:
    """A large model comes as NAME-00001-of-00003.gguf and so on."""
    split = re.fullmatch(r"(.*)-\d{5}-of-(\d{5})\.gguf", gguf)
    if split is None:
        return [gguf]
    return [f"{split[1]}-{n:05}-of-{split[2]}.gguf" for n in range(1, int(split[2]) + 1)]


def revision_of(path: Path) -> str:
    """The Hub's commit, or for local files a digest of their names, sizes and dates."""
    if cached := re.search("/models--[^/]+/snapshots/([0-9a-f]{40})(/|$)", path.as_posix()):
        return cached[1]
    files = sorted(filter(Path.is_file, path.iterdir())) if path.is_dir() else [path]
    facts = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return f"local-{hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]}"


def _cached(repo: str, file: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    try:
        found = try_to_load_from_cache(repo, file)
    except ValueError:  # not a Hub id
        return None
    return Path(found) if isinstance(found, str) else None


def weight_files(folder: Path) -> list[Path]:
    return [folder / name for name in _weights_among([file.name for file in folder.iterdir()])]


def _weights_among(files: Sequence[str]) -> list[str]:
    safe = [file for file in files if file.startswith("model") and file.endswith(".safetensors")]
    return safe or [f for f in files if f.startswith("pytorch_model") and f.endswith(".bin")]


def _transformers_files(files: Sequence[str]) -> list[str]:
    """No code, and one copy of the weights. They come last, so they mark a whole download."""
    top = [file for file in files if "/" not in file]
    weights = _weights_among(top)
    if not weights or "config.json" not in top:
        raise SkgError("That repository holds no transformers model.", NAMING)
    return [file for file in top if any(map(Path(file).match, _SMALL_FILES))] + weights
