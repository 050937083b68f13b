"""What a process cannot change once it has started. A caller that differs needs a new one."""

import hashlib
import os
import sys

import skgtool

# Libraries read these once.
_VARIABLES = (
    *("HF_", "TRANSFORMERS_", "NLTK_", "CUDA_VISIBLE_", "PYTORCH_", "OMP_NUM_", "SSL_CERT_"),
    *("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"),
)


def code_on_disk() -> str:
    """A digest of where skgtool is, and of the size and time of its code and weights."""
    stamps = []
    for folder, folders, names in os.walk(skgtool.__path__[0]):
        folders[:] = (each for each in folders if each != "__pycache__")
        for name in names:
            if name.endswith((".py", ".json", ".safetensors")) and not name.startswith("."):
                found = os.stat(path := os.path.join(folder, name))
                stamps.append((path, found.st_size, found.st_mtime_ns))
    return _digest(sys.prefix, sorted(stamps))


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


CODE = code_on_disk()  # an editor's server may outlive an upgrade


def identity() -> str:
    variables = (each for each in os.environ.items() if each[0].upper().startswith(_VARIABLES))
    return _digest(CODE, sorted(variables))
