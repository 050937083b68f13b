import sys
from types import SimpleNamespace

import psutil
import pytest

from skgtool import Cancelled, Monitor, SkgError
from skgtool.backends import llamacpp
from skgtool.backends.base import Decoding, ModelOptions, Request
from tests.backends.watching import Listener, load, plain_generate, texts
from tests.models import CAUSAL

with_extra = pytest.mark.usefixtures("llama_extra")


def fresh(name, monitor=None, **options):
    return llamacpp.load(str(name), ModelOptions(**options), monitor or Monitor())


def counting_after(word, repeats=3):
    prefix = f"{word} " * repeats + "\n"
    return Request(prefix + "1, 2, 3, 4, 5,", max_tokens=2, shared=len(prefix))


def test_without_the_extra_the_install_command_is_given(monkeypatch):
    monkeypatch.setitem(sys.modules, "llama_cpp", None)
    with pytest.raises(SkgError, match=r'pip install "\.\[llama\]"'):
        load("model.gguf")


@with_extra
@pytest.mark.model
def test_it_writes_what_transformers_writes_and_prints_nothing(gguf, capfd):
    paper = Decoding(repetition_penalty=2.0, no_repeat_ngram_size=2)
    requests = [Request("The days are Monday, Tuesday,", 6), Request("1, 2, 3,", 4, decoding=paper)]
    written = texts(fresh(gguf), requests)
    assert capfd.readouterr() == ("", "")
    assert written == plain_generate(CAUSAL, requests)


@with_extra
@pytest.mark.model
def test_three_prefixes_are_kept_and_a_fourth_replaces_the_oldest(gguf, monkeypatch):
    backend, read = fresh(gguf), []
    step = backend.step

    def watched(feeds):
        read.extend(backend.decode(feed.tokens[:1]) for feed in feeds if feed.position == 0)
        return step(feeds)

    monkeypatch.setattr(backend, "step", watched)
    for word in ["red", "blue", "red", "green", "blue", "pink", "green", "red"]:
        assert texts(backend, [counting_after(word)]) == [" 6"]
    assert [word[0] for word in read] == list("rbgpr")


@with_extra
@pytest.mark.model
def test_a_full_cache_gives_up_old_prefixes_and_queues_requests(gguf, monkeypatch):
    monkeypatch.setattr("skgtool.backends.llamacpp_model.CELLS", 256)
    backend = fresh(gguf)
    requests = [counting_after("red", 100), *[counting_after("blue", 170)] * 7]
    assert texts(backend, requests) == [" 6"] * 8
    assert len(backend._prefixes) == 1


@with_extra
def test_all_layers_are_offloaded_when_the_build_can(llama_extra, monkeypatch):
    from skgtool.backends.llamacpp_model import ALL_LAYERS, layers_to_offload

    listener = Listener()
    choices = ModelOptions(), ModelOptions(gpu_layers=5), ModelOptions(device="cpu")
    monkeypatch.setattr(llama_extra, "llama_supports_gpu_offload", lambda: True)
    assert [layers_to_offload(options, listener) for options in choices] == [ALL_LAYERS, 5, 0]
    monkeypatch.setattr(llama_extra, "llama_supports_gpu_offload", lambda: False)
    assert [layers_to_offload(options, listener) for options in choices] == [0, 0, 0]
    assert len(listener.warnings) == 1


@with_extra
@pytest.mark.parametrize("size", [0, 100, 5_000_000])
def test_a_file_cut_short_is_one_line(gguf, tmp_path, capfd, size):
    with gguf.open("rb") as whole:
        (tmp_path / "cut.gguf").write_bytes(whole.read(size))
    with pytest.raises(SkgError, match=r"\A.*could not be loaded.*is whole.*\Z"):
        fresh(tmp_path / "cut.gguf")
    assert capfd.readouterr() == ("", "")


@with_extra
def test_a_missing_file_too_little_memory_and_cancelling(gguf, tmp_path, monkeypatch):
    with pytest.raises(SkgError, match="There is no file"):
        fresh(tmp_path / "absent.gguf")
    cancelled = Monitor()
    cancelled.cancel()
    with pytest.raises(Cancelled):
        fresh(gguf, cancelled)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=1000))
    with pytest.raises(SkgError, match="not enough memory"):
        fresh(gguf)
