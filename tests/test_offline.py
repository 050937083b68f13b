"""Nothing leaves the machine. strace sees native code too, and fails every attempt to connect."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.models import CAUSAL

pytestmark = [
    pytest.mark.model,
    pytest.mark.skipif(not shutil.which("strace"), reason="strace is not on PATH"),
]
CALLS = "trace=connect,sendto,sendmsg,sendmmsg"


def network_calls(folder, *arguments, **variables):
    # A user's environment has none of the switches that ours may have.
    switches = ("ORT_", "CI", "GITHUB_", "DO_NOT_TRACK", "HF_HUB_OFFLINE", "HF_HUB_DISABLE_")
    plain = {name: value for name, value in os.environ.items() if not name.startswith(switches)}
    trace = ["strace", "--follow-forks", "--seccomp-bpf", "--output", folder / "calls"]
    trace += ["-e", CALLS, "-e", "inject=connect:error=ENETUNREACH"]
    command = [*trace, sys.executable, *arguments]
    done = subprocess.run(command, env=plain | variables, capture_output=True)
    assert done.returncode == 0, done.stderr
    return [line for line in (folder / "calls").read_text().splitlines() if "AF_INET" in line]


def test_a_connection_is_seen(tmp_path):
    script = (
        "import socket\n"
        "with socket.create_server(('127.0.0.1', 0)) as own:\n"
        "    socket.socket().connect_ex(own.getsockname())"
    )
    assert len(network_calls(tmp_path, "-c", script)) == 1


def test_onnx_runtime_keeps_no_events_to_send_later(tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    script = "import skgtool.backends.int8"
    assert network_calls(tmp_path, "-c", script, HOME=home, XDG_CACHE_HOME=home) == []
    assert list(home.rglob("*onnxruntime*")) == []


def test_a_rewrite_with_cached_models_opens_no_connection(skgtool, db, tmp_path):
    rewrite = ["rewrite", "gonna be late", "--to", "formal", "--db", db]
    rewrite += ["--model", CAUSAL, "--precision", "int8"]
    skgtool(*rewrite)
    assert network_calls(tmp_path, "-m", "skgtool", *rewrite) == []
