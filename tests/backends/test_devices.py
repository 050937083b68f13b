"""The choice of a device, with stand-ins for GPUs and for llama.cpp."""

import json
import shutil
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import psutil
import pytest
import torch
from torch.torch_version import TorchVersion

from benchmarks.random_model import save_random_model
from skgtool import Monitor, SkgError, checkup
from skgtool.backends import devices, huggingface, llamacpp, pretrained
from skgtool.backends.base import Decoding, ModelOptions, Request
from tests.backends.watching import Listener, plain_generate, texts

TOO_OLD = None


@pytest.fixture
def cards(monkeypatch):
    """Each CUDA card's free bytes, or TOO_OLD."""
    free, ones = {}, torch.ones

    def ones_on(*size, device=None, **options):
        if free.get(device, 0) is TOO_OLD:
            raise RuntimeError("CUDA error: no kernel image is available for execution")
        return ones(*size, device=None if device in (*free, "mps") else device, **options)

    monkeypatch.setattr(torch, "ones", ones_on)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: bool(free))
    monkeypatch.setattr(torch.cuda, "device_count", lambda: len(free))
    monkeypatch.setattr(torch.cuda, "mem_get_info", lambda device: (free[device], 0))
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda device: (7, 5))
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: False)
    return free


@pytest.mark.parametrize(
    ("free", "picked", "reason"),
    [
        ({}, "cpu", None),
        ({"cuda": 8e9}, "cuda", None),
        ({"cuda": 4e9}, "cpu", "cuda: 6.7 GB needed, 4.0 GB free"),
        ({"cuda": TOO_OLD}, "cpu", "cuda: this build of torch does not support the card"),
        ({"cuda": TOO_OLD, "cuda:1": 4e9, "cuda:2": 8e9}, "cuda:2", None),
    ],
)
def test_a_gpu_is_picked_only_if_it_works_and_has_room(cards, free, picked, reason):
    cards |= free
    listener = Listener()
    assert devices.pick_device(None, listener, lambda _: 6e9) == picked
    assert listener.warnings == [f"No GPU will do ({reason}), so the CPU is used."] * bool(reason)


def test_a_named_device_is_used_or_refused_and_never_swapped(cards):
    cards |= {"cuda": TOO_OLD, "cuda:1": 1}
    assert devices.pick_device("cuda:1", Monitor(), lambda _: 6e9) == "cuda:1"
    with pytest.raises(SkgError, match="'cuda' cannot be used: this build of torch"):
        devices.pick_device("cuda")
    found = checkup.check_devices({"cuda": devices.fault_of("cuda")})
    assert found.status == "note" and "cuda cannot be used" in found.detail


def test_a_model_that_is_too_large_for_the_gpu_runs_on_the_cpu(tiny, cards):
    cards["cuda"], listener = devices._WORKING_MEMORY + 1000, Listener()
    assert huggingface.load(str(tiny), ModelOptions(), listener).info.device == "cpu (float32)"
    assert pretrained.load_pretrained(str(tiny), "AutoModel", listener).device == "cpu"
    assert len(listener.warnings) == 1


@pytest.mark.parametrize(
    ("version", "picked"), [("2.8.0", "cpu"), ("2.10.0", "cpu"), ("2.11.0", "mps")]
)
def test_apples_gpu_needs_a_torch_that_computes_right_on_it(cards, monkeypatch, version, picked):
    monkeypatch.setattr(torch, "__version__", TorchVersion(version))
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)
    monkeypatch.setattr(torch.mps, "recommended_max_memory", lambda: 11e9)
    monkeypatch.setattr(torch.mps, "current_allocated_memory", lambda: 0)
    assert devices.pick_device() == picked
    assert devices.pick_device(weight_bytes=lambda _: 12e9) == "cpu"


@pytest.fixture
def halved(tiny, tmp_path):
    """The tiny model, stored in float16."""
    folder = shutil.copytree(tiny, tmp_path / "model")
    model = pretrained.load_pretrained(str(tiny), "AutoModelForCausalLM", Monitor(), device="cpu")
    model.model.half().save_pretrained(folder)
    return folder


def test_the_memory_check_counts_four_bytes_a_weight_however_they_are_stored(
    tiny, halved, monkeypatch
):
    needed = (tiny / "model.safetensors").stat().st_size
    shutil.copy(halved / "model.safetensors", halved / "pytorch_model.bin")
    memory = SimpleNamespace()
    monkeypatch.setattr(psutil, "virtual_memory", lambda: memory)
    for folder in (tiny, halved):
        memory.available = 1.1 * needed
        huggingface.load(str(folder), ModelOptions("cpu"), Monitor())
        memory.available = 0.9 * needed
        with pytest.raises(SkgError, match="not enough memory"):
            huggingface.load(str(folder), ModelOptions("cpu"), Monitor())


@pytest.mark.parametrize("temperature", [0, 1])
def test_an_overflow_is_an_error_and_not_a_text(tiny, temperature):
    backend = huggingface.load(str(tiny), ModelOptions("cpu"), Monitor())
    backend.model.half().model.layers[0].mlp.up_proj.weight.data *= 1e5
    with pytest.raises(SkgError, match=r"overflowed\. Try --precision full"):
        texts(backend, [Request("hello", 4, decoding=Decoding(temperature))])


@pytest.mark.parametrize("family", ["gemma2", "mistral"])
def test_a_prompt_may_be_longer_than_a_sliding_window(family, tmp_path):
    file = save_random_model(tmp_path, family) / "config.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"sliding_window": 16}))
    backend = huggingface.load(str(tmp_path), ModelOptions("cpu"), Monitor())
    requests = [Request("Many more than sixteen bytes stand in this prompt.", 8)]
    assert backend.info.context == 2048
    assert texts(backend, requests) == plain_generate(tmp_path, requests)


@pytest.mark.parametrize(("asked", "allowed", "threads"), [("", 2, 2), ("", 16, 8), ("3", 2, 3)])
def test_threads_stay_within_the_cores_that_may_be_used(monkeypatch, asked, allowed, threads):
    monkeypatch.setenv("OMP_NUM_THREADS", asked)
    monkeypatch.setattr(psutil, "cpu_count", lambda logical=True: 16 if logical else 8)
    monkeypatch.setattr(psutil.Process, "cpu_affinity", lambda _: range(allowed), raising=False)
    assert devices.threads() == threads


@pytest.fixture
def gpu_build(monkeypatch, tmp_path):
    """llama.cpp with a GPU on which only `fitting` layers fit. It keeps each load's settings."""
    library = MagicMock(LLAMA_SPLIT_MODE_NONE=0, llama_log_callback=lambda function: function)
    library.loads, library.fitting = [], (0, 5, -1)
    for kind in ("has_encoder", "is_recurrent", "is_hybrid"):
        getattr(library, f"llama_model_{kind}").return_value = False
    library.llama_n_ctx = library.llama_model_n_ctx_train = lambda _: 4096
    library.llama_model_default_params = lambda: SimpleNamespace(split_mode=1, main_gpu=0)

    def load_from_file(_, settings):
        library.loads.append((settings.n_gpu_layers, settings.split_mode, settings.main_gpu))
        if settings.n_gpu_layers in library.fitting:
            return "a model"
        library.llama_log_set.call_args[0][0](4, b"cudaMalloc failed: out of memory", None)

    library.llama_model_load_from_file = load_from_file
    (tmp_path / "m.gguf").touch()
    library.load = lambda monitor, **options: llamacpp.load(
        str(tmp_path / "m.gguf"), ModelOptions(**options), monitor
    )
    monkeypatch.setitem(sys.modules, "llama_cpp", library)
    # The module binds the library on import, so this test gets a copy of its own.
    monkeypatch.setitem(sys.modules, "skgtool.backends.llamacpp_model", None)
    monkeypatch.setattr("skgtool.backends.llamacpp_model", None, raising=False)
    del sys.modules["skgtool.backends.llamacpp_model"]
    return library


def test_llama_cpp_runs_on_the_card_that_is_named(gpu_build):
    for device in (None, "cuda", "cuda:1"):
        gpu_build.load(Monitor(), device=device)
    assert gpu_build.loads == [(-1, 1, 0), (-1, 1, 0), (-1, 0, 1)]
    with pytest.raises(SkgError, match="'abacus' cannot be used"):
        gpu_build.load(Monitor(), device="abacus")


def test_llama_cpp_leaves_a_gpu_that_is_too_small_unless_it_was_named(gpu_build):
    gpu_build.fitting, listener = (0,), Listener()
    assert gpu_build.load(listener).info.device == "cpu"
    assert "does not fit on the GPU" in listener.warnings[0]
    for options in ({"device": "cuda"}, {"gpu_layers": 5}):
        with pytest.raises(SkgError, match="not enough memory"):
            gpu_build.load(listener, **options)
