import platform
import subprocess
import sys

import psutil
import pytest

pytestmark = pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="It acts on glibc")

# In a process of its own, whose heap has no history.
_GROWTH = """
import psutil, torch
from skgtool import Monitor
from skgtool.backends.int8 import sessions_for

matrix = torch.randn(4096, 1024)
sessions_for({"first": matrix}, "test", Monitor())
before = psutil.Process().memory_info().rss
sessions = sessions_for({str(n): matrix for n in range(30)}, "test", Monitor())
print((psutil.Process().memory_info().rss - before) / (30 * matrix.numel()))
"""


@pytest.mark.model
def test_8_bit_layers_take_little_more_than_a_byte_a_weight(tmp_path, monkeypatch):
    monkeypatch.setenv("SKGTOOL_CACHE", str(tmp_path))
    assert float(subprocess.check_output([sys.executable, "-c", _GROWTH])) < 1.15


@pytest.mark.model
def test_slots_take_memory_only_for_the_tokens_that_they_hold():
    import torch

    from skgtool.backends.attention import SlotMemory

    before = psutil.Process().memory_info().rss
    keys, _ = SlotMemory(4096).of(0, torch.ones(4, 1, 128), 16, 10)
    keys[:, :, :10] = 1
    assert keys.count_nonzero() == 4 * 16 * 10 * 128
    assert psutil.Process().memory_info().rss - before < keys.nbytes / 4
