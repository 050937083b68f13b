import pytest

from skgtool.monitor import Monitor

pytestmark = pytest.mark.model


def test_a_frozen_layer_passes_back_the_gradient_of_the_real_one(tmp_path, monkeypatch):
    import torch

    from skgtool.training.int8 import frozen_layers

    monkeypatch.setenv("SKGTOOL_CACHE", str(tmp_path))
    torch.manual_seed(0)
    exact = torch.nn.Linear(256, 384)
    rounded = frozen_layers({"layer": exact}, ["layer"], "test", Monitor())["layer"]
    inputs, wanted = torch.randn(1, 5, 256, requires_grad=True), torch.randn(1, 5, 384)
    real, ours = (torch.autograd.grad(each(inputs), inputs, wanted)[0] for each in (exact, rounded))
    assert (real - ours).norm() < 0.03 * real.norm()
