"""Frozen 8-bit layers that pass gradients back, which makes training on a CPU twice as quick.

The forward pass uses the very kernels that rewrite later, so an adapter learns their rounding.
"""

from collections.abc import Collection
from typing import Any

import torch

from skgtool.backends.int8 import Int8Linear, multiply, sessions_for
from skgtool.monitor import Monitor


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Any, session: Any, transposed: Any) -> Any:
        context.transposed = transposed
        return multiply(session, inputs)

    @staticmethod
    def backward(context: Any, gradient: Any) -> tuple[Any, None, None]:
        return multiply(context.transposed, gradient), None, None


class FrozenInt8Linear(Int8Linear):
    def __init__(self, session: Any, transposed: Any, bias: Any) -> None:
        super().__init__(session, bias)
        self.transposed = transposed

    def forward(self, inputs: Any) -> Any:
        outputs = _Product.apply(inputs, self.session, self.transposed)
        return outputs if self.bias is None else outputs + self.bias


def frozen_layers(
    layers: dict[str, Any], with_gradient: Collection[str], identity: str, monitor: Monitor
) -> dict[str, FrozenInt8Linear]:
    """An 8-bit twin of each linear layer. Those that a gradient crosses get their transpose too."""
    weights = {name: layer.weight for name, layer in layers.items()}
    weights |= {f"{name}.T": weights[name].T for name in with_gradient}
    sessions = sessions_for(weights, identity, monitor)
    return {
        name: FrozenInt8Linear(sessions[name], sessions.get(f"{name}.T"), layer.bias)
        for name, layer in layers.items()
    }
