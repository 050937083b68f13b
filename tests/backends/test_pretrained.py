from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError
from unittest.mock import Mock

from skgtool.backends import pretrained
from skgtool.monitor import Monitor


def test_two_threads_never_load_weights_at_once(tmp_path, monkeypatch):
    ready, loading, overlaps = Barrier(2, timeout=60), Barrier(2, timeout=0.2), []

    def load_weights(folder, **options):
        with suppress(BrokenBarrierError):  # the other thread was kept out
            overlaps.append(loading.wait())
        return Mock()

    transformers = Mock()
    # The tokenizer comes first, so both threads reach the weights together.
    transformers.AutoTokenizer.from_pretrained = lambda folder, **options: ready.wait()
    transformers.AutoModel.from_pretrained = load_weights
    monkeypatch.setattr(pretrained, "quiet_transformers", lambda: transformers)
    monkeypatch.setattr(pretrained, "model_folder", lambda *_: tmp_path)
    monkeypatch.setattr(pretrained, "pick_device", lambda *_: "cpu")
    with ThreadPoolExecutor(2) as threads:
        loads = threads.map(
            lambda name: pretrained.load_pretrained(name, "AutoModel", Monitor()), "ab"
        )
        assert len(list(loads)) == 2
    assert overlaps == []
