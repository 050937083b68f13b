import os
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from tests.models import CAUSAL


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """The folder of a tiny LLaMA with random weights."""
    from benchmarks.random_model import save_random_model

    return save_random_model(tmp_path_factory.mktemp("tiny"))


@pytest.fixture(scope="session")
def gguf(tmp_path_factory):
    """SmolLM2-135M as a GGUF file."""
    if given := os.environ.get("SKGTOOL_TEST_GGUF"):
        return Path(given)
    from benchmarks.make_gguf import make_gguf

    return make_gguf(CAUSAL, tmp_path_factory.mktemp("gguf") / "smol.gguf")


@pytest.fixture(scope="session")
def llama_extra():
    return pytest.importorskip("llama_cpp", reason="The llama extra is not installed: make llama")


@pytest.fixture(scope="module")
def llama_server(request):
    """The address of a real llama-server with that GGUF: the one given, else one of our own."""
    if given := os.environ.get("SKGTOOL_TEST_SERVER"):
        yield once_loaded(given)
        return
    if not shutil.which("llama-server"):
        pytest.skip("llama-server is not on PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["llama-server", "--model", request.getfixturevalue("gguf"), "--host", "127.0.0.1"]
    command += ["--port", str(port), "--ctx-size", "4096", "--parallel", "2"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            yield once_loaded(f"http://127.0.0.1:{port}")
        finally:
            server.kill()


def once_loaded(address, probe="health"):
    for _ in range(600):
        with suppress(httpx.TransportError):
            if httpx.get(f"{address}/{probe}", trust_env=False).is_success:
                return address
        time.sleep(0.2)
    pytest.fail(f"No server came up at {address}")
