import json
import shutil
import socket
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
import torch

from benchmarks.random_model import save_random_model
from skgtool import Monitor, SkgError
from skgtool.backends import huggingface
from skgtool.backends.base import Decoding, ModelOptions, Request
from skgtool.backends.batching import Feed
from skgtool.backends.hub import model_folder
from tests.backends.watching import Listener, load, plain_generate, texts
from tests.models import CAUSAL, ENCODER_DECODER

SHARED = "These words come before every sentence. " * 4
REQUESTS = [
    Request(SHARED + text, max_tokens=6 + at, shared=len(SHARED), draft=text)
    for at, text in enumerate(["one", "a rather longer one " * 8, "", "and the last"])
]
PAPER = Decoding(repetition_penalty=2.0, no_repeat_ngram_size=2)


def fresh(name, **options):
    return huggingface.load(str(name), ModelOptions(**{"device": "cpu", **options}), Monitor())


@pytest.mark.model
@pytest.mark.parametrize("family", [*sorted(huggingface.FAMILIES), "gpt_neox"])
def test_every_family_writes_what_its_own_generate_writes(family, tmp_path):
    folder = save_random_model(tmp_path, family)
    requests = [*REQUESTS, replace(REQUESTS[0], decoding=PAPER)]
    assert texts(fresh(folder), requests) == plain_generate(folder, requests)


@pytest.mark.model
@pytest.mark.parametrize(
    ("name", "kind"), [(CAUSAL, "AutoModelForCausalLM"), (ENCODER_DECODER, "AutoModelForSeq2SeqLM")]
)
def test_a_cached_model_needs_no_network_and_matches_generate(name, kind, monkeypatch):
    model_folder(name, Monitor())
    asked = []

    def refuse(*arguments, **_):
        asked.append(arguments)
        raise OSError("no network")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    prompt = "Paraphrase from informal to formal: gonna be late, sry\nformal:"
    requests = [Request(prompt, 6), Request(prompt, 6, decoding=PAPER)]
    assert texts(fresh(name), requests) == plain_generate(name, requests, kind)
    assert asked == []


def test_the_attention_used_on_gpus_gives_the_same_text(tiny):
    backend = fresh(tiny)
    backend.fused = True
    assert texts(backend, REQUESTS) == plain_generate(tiny, REQUESTS)


def test_a_draft_saves_steps_and_a_prefix_is_read_once(tiny, monkeypatch):
    backend, steps = fresh(tiny), []
    step = backend.step
    monkeypatch.setattr(backend, "step", lambda feeds: steps.append(feeds) or step(feeds))
    request = Request(SHARED + "x", max_tokens=20, shared=len(SHARED))
    other = Request(SHARED.upper() + "x", max_tokens=1, shared=len(SHARED))
    answer = texts(backend, [request, other])[0]
    steps.clear()
    assert texts(backend, [request]) == [answer]
    assert (len(steps), steps[0][0].position) == (20, len(SHARED))
    tokens, encode = [feeds[0].tokens[0] for feeds in steps[1:]], backend.encode
    steps.clear()
    # Random bytes do not survive as text, so the draft's tokens are given directly.
    monkeypatch.setattr(backend, "encode", lambda t, start=True: encode(t) if start else tokens)
    assert texts(backend, [request]) == [answer]
    assert len(steps) <= 6


def test_int8_stays_close_to_full_precision_and_is_converted_once(tiny, tmp_path, monkeypatch):
    monkeypatch.setenv("SKGTOOL_CACHE", str(tmp_path))

    def logits(backend):
        tokens = backend.encode(SHARED)
        return backend.step([Feed(0, 0, tokens, len(tokens))])

    full, small = logits(fresh(tiny)), logits(fresh(tiny, precision="int8"))
    assert 0 < np.linalg.norm(small - full) / np.linalg.norm(full) < 0.15
    monkeypatch.delattr("skgtool.backends.int8._converted")
    assert np.array_equal(logits(fresh(tiny, precision="int8")), small)


@pytest.mark.model
def test_int8_is_refused_for_t5(tmp_path):
    with pytest.raises(SkgError, match="int8 is for"):
        fresh(save_random_model(tmp_path, "t5"), precision="int8")


def test_a_batch_that_does_not_fit_is_halved_until_it_does(tiny, monkeypatch):
    backend = fresh(tiny)
    expected, step, most = texts(backend, REQUESTS), backend.step, 2

    def limited(feeds):
        if len(feeds) > most:
            raise torch.OutOfMemoryError("CUDA out of memory.")
        return step(feeds)

    monkeypatch.setattr(backend, "step", limited)
    assert (texts(backend, REQUESTS), backend.slots) == (expected, 2)
    most = 0
    with pytest.raises(SkgError, match="not enough memory"):
        texts(backend, REQUESTS)


def test_too_little_memory_is_said_before_loading(tiny, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=1000))
    with pytest.raises(SkgError, match=r"not enough memory.*smaller --model"):
        fresh(tiny)


@pytest.mark.parametrize("device", ["abacus", "cuda:99"])
def test_a_device_that_is_not_there_is_refused(tiny, device):
    with pytest.raises(SkgError, match="cannot be used"):
        fresh(tiny, device=device)


@pytest.mark.parametrize("family", ["its_own", "llama"])
def test_a_models_own_code_is_never_run(tiny, tmp_path, family):
    folder, trace = shutil.copytree(tiny, tmp_path / "model"), tmp_path / "ran"
    (folder / "own.py").write_text(f"open({str(trace)!r}, 'w').close()\n")
    config = json.loads((folder / "config.json").read_text())
    config["model_type"] = family
    config["auto_map"] = {"AutoConfig": "own.Config", "AutoModelForCausalLM": "own.Model"}
    (folder / "config.json").write_text(json.dumps(config))
    if family == "llama":
        assert texts(fresh(folder), REQUESTS) == texts(fresh(tiny), REQUESTS)
    else:
        with pytest.raises(SkgError, match="needs its own code"):
            fresh(folder)
    assert not trace.exists()


@pytest.mark.parametrize("file", ["model.safetensors", "config.json", "tokenizer.json"])
def test_a_damaged_file_is_one_line(tiny, tmp_path, file):
    folder = shutil.copytree(tiny, tmp_path / "model")
    (folder / file).write_bytes((folder / file).read_bytes()[:100])
    with pytest.raises(SkgError, match=r"\A.*could not be loaded.*\Z"):
        fresh(folder)


def test_a_folder_without_a_model_is_refused(tmp_path):
    with pytest.raises(SkgError, match="holds no model"):
        load(tmp_path)


def test_a_model_that_cannot_bar_words_says_so(tmp_path):
    backend, listener = fresh(save_random_model(tmp_path, "gpt_neox")), Listener()
    for _ in range(2):
        backend.generate([Request("a", 1, avoid=("gonna",))], listener)
    assert listener.warnings == [f"{tmp_path} cannot honour barred words."]


def test_a_loaded_model_is_shared(tiny):
    assert load(tiny) is load(tiny)
