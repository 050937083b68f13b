"""What `skgtool check` looks at. It downloads nothing and loads no model."""

import shlex
import shutil
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from skgtool.backends import devices, hub, model_name
from skgtool.errors import SkgError, first_line
from skgtool.files import expanded, resolved
from skgtool.graph.parts import BUILDER_VERSION
from skgtool.resident.record import private_folder, running
from skgtool.rewriting.shipped import CHECKER_BASE
from skgtool.store.database import Database, current_format
from skgtool.store.graphs import list_graphs
from skgtool.strategies import embedding
from skgtool.text import nltk_data

_RESCUE = (
    "Restore a copy. Or save the graphs that are whole with `skgtool export`, and import them "
    "into a new database."
)
_REINSTALL = "pip install --force-reinstall --no-deps --no-cache-dir llama-cpp-python=={}"


@dataclass(frozen=True)
class Finding:
    subject: str
    status: Literal["ok", "note", "problem"]  # a note stops nothing from working
    detail: str
    remedy: str = ""


def check_everything(path: Path) -> Iterator[Finding]:
    yield from check_database(path)
    yield check_nltk_data()
    yield from check_models()
    faults = {gpu: devices.fault_of(gpu) for gpu in devices.gpus()}
    yield check_devices(faults)
    yield check_offload(list(faults))
    yield check_resident()


def check_database(path: Path) -> Iterator[Finding]:
    subject = "database"
    try:
        if not resolved(path).exists():
            yield Finding(subject, "ok", f"{path} will be made on first use.")
            return
        if path.is_file() and path.stat().st_size == 0:
            remedy = "If it held graphs, restore a copy. Else its first use makes it a database."
            yield Finding(subject, "problem", f"{path} is empty.", remedy)
            return
        with closing(Database(path)) as database:
            if problems := database.problems():
                detail = f"{path} is damaged: {problems[0]}."
                yield Finding(subject, "problem", detail, _RESCUE)
                return
            graphs, read_only = list_graphs(database), database.read_only
    except SkgError as error:
        yield Finding(subject, "problem", error.cause, error.remedy)
        return
    size = f"format {current_format()}, {_size(path.stat().st_size)}, graphs: {len(graphs)}"
    yield Finding(subject, "ok", f"{path} is whole ({size}).")
    if read_only:
        remedy = "Rewriting works. To build or evaluate, make the file and its folder writable."
        yield Finding(subject, "note", f"{path} is read-only.", remedy)
    for graph in graphs:
        if graph.builder < BUILDER_VERSION and not graph.starter:
            remedy = f"Run `skgtool build {shlex.quote(graph.name)} --rebuild`."
            yield Finding(subject, "note", f"An older skgtool built {graph.name!r}.", remedy)


def check_nltk_data() -> Finding:
    from skgtool.text.lexicon import relatives
    from skgtool.text.tagging import tag

    subject = "NLTK data"
    if missing := nltk_data.missing():
        names = ", ".join(Path(resource).name for resource in missing)
        remedy = f"The first build or rewrite downloads it. If that fails: {nltk_data.REMEDY}"
        return Finding(subject, "note", f"Not here yet: {names}.", remedy)
    try:
        tag("it works")
        relatives("work", "verb")
    except Exception as error:  # damaged files fail in NLTK's readers in many ways
        import nltk

        folders = ", ".join(str(root) for root in nltk.data.path if Path(root).is_dir())
        remedy = f"Delete its tagger and WordNet from {folders}; they are downloaded again."
        return Finding(subject, "problem", f"It cannot be read: {first_line(error)}", remedy)
    return Finding(subject, "ok", "The tagger and WordNet load.")


def check_models() -> Iterator[Finding]:
    from huggingface_hub import CacheNotFound, scan_cache_dir

    subject = "models"
    try:
        repos = [repo for repo in scan_cache_dir().repos if repo.repo_type == "model"]
    except CacheNotFound:
        repos = []
    whole = {
        repo.repo_id: repo.size_on_disk
        for repo in repos
        if hub.cached_folder(repo.repo_id) or any(repo.repo_path.glob("snapshots/**/*.gguf"))
    }
    for name, size in sorted(whole.items()):
        yield Finding(subject, "ok", f"{name} is cached ({_size(size)}).")
    default = model_name(None)
    if default.startswith(("http://", "https://")):
        yield Finding(subject, "ok", "The default model is on a server, which was not contacted.")
    elif "/".join(default.split("/")[:2]) in whole or expanded(default).exists():
        yield Finding(subject, "ok", f"The default model, {default}, is ready.")
    else:
        remedy = "The first rewrite that needs it downloads it. --strategy edit needs no model."
        yield Finding(subject, "note", f"The default model, {default}, is not here yet.", remedy)
    if CHECKER_BASE not in whole:
        message = f"The meaning checker's base, {CHECKER_BASE}, is not here yet."
        yield Finding(subject, "note", message, "The first rewrite with guided downloads it.")
    if embedding.MODEL not in whole:
        message = f"The score's encoder, {embedding.MODEL}, is not here yet."
        yield Finding(subject, "note", message, "The first score or rewrite downloads it.")


def check_devices(faults: dict[str, str]) -> Finding:
    """`faults` has every GPU that torch sees, and why it cannot be used."""
    import psutil

    free = psutil.virtual_memory().available / 1e9
    usable = [_described(gpu) for gpu, fault in faults.items() if not fault]
    found = ", ".join([*usable, f"cpu ({free:.1f} GB of memory free)"])
    if unusable := [f"{gpu} cannot be used: {fault}." for gpu, fault in faults.items() if fault]:
        remedy = "Install a build of torch that suits it; see https://pytorch.org/get-started."
        return Finding("devices", "note", " ".join([f"{found}.", *unusable]), remedy)
    if not faults and shutil.which("nvidia-smi"):
        remedy = "Check the driver with nvidia-smi, and install a CUDA build of torch."
        return Finding("devices", "note", f"{found}. torch finds no NVIDIA GPU.", remedy)
    return Finding("devices", "ok", f"{found}.")


def check_offload(gpus: list[str]) -> Finding:
    subject = "llama.cpp"
    if find_spec("llama_cpp") is None:
        remedy = "Only GGUF models need it. In skgtool's checkout run: pip install '.[llama]'"
        return Finding(subject, "note", "Not installed.", remedy)
    installed = version("llama-cpp-python")
    name, reinstall = f"llama-cpp-python {installed}", _REINSTALL.format(installed)
    try:
        import llama_cpp
    except (ImportError, OSError, RuntimeError) as error:
        return Finding(subject, "problem", f"It does not load: {first_line(error)}", reinstall)
    if llama_cpp.llama_supports_gpu_offload():
        return Finding(subject, "ok", f"{name} can offload layers to a GPU.")
    if not gpus:
        return Finding(subject, "ok", f"{name} runs on the CPU; there is no GPU to offload to.")
    flag = "-DGGML_METAL=on" if gpus == ["mps"] else "-DGGML_CUDA=on"
    remedy = f'CMAKE_ARGS="{flag}" {reinstall}'
    return Finding(subject, "note", f"{name} was built without GPU offload.", remedy)


def check_resident() -> Finding:
    subject = "resident"
    if found := running():
        record, process = found
        model, size = record.model or "no model yet", _size(process.memory_info().rss)
        detail = f"Process {record.pid} serves {model} ({size}). `skgtool stop` ends it."
        return Finding(subject, "ok", detail)
    if private_folder():
        return Finding(subject, "ok", "Not running. The first rewrite with a model starts it.")
    remedy = "It needs SKGTOOL_RESIDENT unset, and a cache folder that can hold private files."
    return Finding(subject, "note", "Off, so each command loads its own model.", remedy)


def _described(gpu: str) -> str:
    import torch

    if gpu == "mps":
        return gpu
    card = torch.cuda.get_device_properties(gpu)
    return f"{gpu} ({card.name}, {card.total_memory / 1e9:.0f} GB)"


def _size(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.1f} MB"
