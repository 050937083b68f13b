"""These run where there is a GPU, and download nothing."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from benchmarks.random_model import save_random_model
from skgtool import Monitor
from skgtool.backends import devices, huggingface
from skgtool.backends.base import Decoding, ModelOptions, Request
from skgtool.backends.batching import Feed
from tests.backends.watching import plain_generate, texts

pytestmark = [
    pytest.mark.gpu,
    pytest.mark.skipif(devices.pick_device() == "cpu", reason="There is no GPU"),
]
SHARED = "These words come before every sentence. " * 4
REQUESTS = [Request(f"{SHARED}Number {n}", 8, shared=len(SHARED)) for n in range(0, 700, 10)]


def on(device, folder):
    return huggingface.load(str(folder), ModelOptions(device=device), Monitor())


def test_the_gpu_is_picked_with_half_precision_and_fused_attention(tiny):
    backend = on(None, tiny)
    assert backend.model.device.type in ("cuda", "mps")
    assert backend.model.dtype in (torch.bfloat16, torch.float16)
    assert backend.fused


def test_half_precision_stays_close_to_the_cpu(tiny):
    def logits(backend):
        prefix = tuple(backend.encode(SHARED))
        backend.use_prefix(prefix, Monitor())
        rows = backend.encode("one"), backend.encode("and another")
        return backend.step([Feed(n, len(prefix), row, len(row)) for n, row in enumerate(rows)])

    cpu, gpu = logits(on("cpu", tiny)), logits(on(None, tiny))
    assert np.linalg.norm(gpu - cpu) / np.linalg.norm(cpu) < 0.1


@pytest.mark.parametrize("family", ["llama", "gpt2", "t5"])
def test_in_full_precision_a_batch_matches_the_cpus_plain_generate(family, tmp_path):
    folder = save_random_model(tmp_path, family)
    backend = huggingface.load(str(folder), ModelOptions(precision="full"), Monitor())
    kind = "AutoModelForSeq2SeqLM" if family == "t5" else "AutoModelForCausalLM"
    assert texts(backend, REQUESTS) == plain_generate(folder, REQUESTS, kind)


def test_a_seed_repeats(tiny):
    backend = on(None, tiny)
    sampled = [replace(r, decoding=Decoding(0.8, 0.95), seed=n) for n, r in enumerate(REQUESTS)]
    assert texts(backend, sampled) == texts(backend, sampled)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="Only CUDA's memory can be capped")
def test_the_batch_backs_off_when_memory_runs_out(tmp_path):
    backend = on("cuda", save_random_model(tmp_path, width=1024, layers=4, spread=0.02))
    requests = [Request(f"{n} " + "long " * 80, 100) for n in range(64)]
    texts(backend, requests[:1])
    torch.cuda.empty_cache()
    allowed = torch.cuda.memory_reserved() + 64e6
    torch.cuda.set_per_process_memory_fraction(allowed / torch.cuda.mem_get_info()[1])
    try:
        assert len(texts(backend, requests)) == 64
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert backend.slots < 64
