"""The code that makes a run's outputs: ours by a digest, and the libraries by their versions."""

import hashlib
import platform
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
_NO_PART_IN_OUTPUTS = {"cli", "tui", "browse", "lsp", "evaluation"}
_GENERATING = ("skgtool", "torch", "transformers", "onnxruntime", "llama-cpp-python", "nltk")
_SCORING = ("sacrebleu", "numpy")


def generating_code() -> dict[str, str]:
    return {"code": code_digest(PACKAGE), **_installed(_GENERATING)}


def all_versions() -> dict[str, str]:
    return {"python": platform.python_version(), **generating_code(), **_installed(_SCORING)}


@cache
def code_digest(package: Path) -> str:
    """A digest of the code, examples and weights that can change an output."""
    digest = hashlib.sha256()
    for path in sorted(filter(Path.is_file, package.rglob("*"))):
        parts = path.relative_to(package).parts
        matters = parts[0] not in _NO_PART_IN_OUTPUTS or path.suffix == ".safetensors"
        if matters and not any(map(_is_scratch, parts)):
            with path.open("rb") as file:
                digest.update("/".join(parts).encode())
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:16]


def _is_scratch(name: str) -> bool:
    return name == "__pycache__" or name.startswith(".")


def _installed(libraries: tuple[str, ...]) -> dict[str, str]:
    found = {}
    for library in libraries:
        try:
            found[library] = version(library)
        except PackageNotFoundError:
            continue
    return found
