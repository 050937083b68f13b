"""8-bit linear layers for the CPU, run by ONNX Runtime's integer kernels.

Language models have a few huge activations, which would leave no precision for the rest. So the
inputs and the weights are both turned by a Hadamard matrix, which spreads those out and leaves
their product as it was. Each token is scaled on its own, so batching changes nothing.
"""

import hashlib
import math
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import torch

from skgtool.backends.kernels import session_for, share_one_thread_pool
from skgtool.files import cache_folder, replacing
from skgtool.monitor import Monitor

_FORMAT = 1
# Activations take 7 bits: AVX2 adds pairs of products in 16 bits, which 8 would overflow.
_GRAPH = """
<ir_version: 9, opset_import: ["": 17, "com.microsoft": 1]>
linear (float[T, K] x) => (float[T, N] y) {
    blocks = Reshape(x, block_shape)
    turned_blocks = MatMul(blocks, hadamard)
    turned = Reshape(turned_blocks, row_shape)
    sizes = Abs(turned)
    largest = ReduceMax<axes = [1]>(sizes)
    row_scale = Max(largest, tiny)
    unit = Div(turned, row_scale)
    integers = QuantizeLinear(unit, step, middle)
    product = com.microsoft.MatMulIntegerToFloat(integers, weight, step, weight_scale, middle)
    y = Mul(product, row_scale)
}
"""


class Int8Linear(torch.nn.Module):
    def __init__(self, file: Path, bias: Any) -> None:
        super().__init__()
        self.session = session_for(file)
        self.bias = bias

    def forward(self, inputs: Any) -> Any:
        rows = inputs.reshape(-1, inputs.shape[-1]).numpy()
        outputs = torch.from_numpy(self.session.run(None, {"x": rows})[0])
        outputs = outputs.view(*inputs.shape[:-1], -1)
        return outputs if self.bias is None else outputs + self.bias


def quantize(model: Any, identity: str, monitor: Monitor) -> None:
    """Replace every linear layer. The converted weights are kept in the user's cache."""
    share_one_thread_pool()
    folder = cache_folder("int8", hashlib.sha256(f"{_FORMAT}{identity}".encode()).hexdigest()[:16])
    layers = {n: m for n, m in model.named_modules() if isinstance(m, torch.nn.Linear)}
    files = {name: folder / f"{name}.onnx" for name in layers}
    missing = [name for name in layers if not files[name].exists()]
    for done, name in enumerate(missing, 1):
        with replacing(files[name]) as scratch:
            scratch.write_bytes(_converted(layers[name].weight.detach().float()))
        monitor.progress("Converting the model to 8 bits, once", done, len(missing))
    with ThreadPoolExecutor(torch.get_num_threads()) as pool:
        made = pool.map(lambda name: Int8Linear(files[name], layers[name].bias), layers)
        for done, (name, layer) in enumerate(zip(layers, made, strict=True), 1):
            model.set_submodule(name, layer)
            monitor.progress("Loading the 8-bit weights", done, len(layers))
    model.float()


def _hadamard(size: int) -> Any:
    matrix = torch.ones(1, 1)
    while len(matrix) < size:
        matrix = torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]), matrix)
    return matrix / math.sqrt(size)


def _converted(weight: Any) -> bytes:
    import onnx

    width = weight.shape[1]
    hadamard = _hadamard(math.gcd(width, 128))
    turned = (weight.reshape(-1, len(hadamard)) @ hadamard).view_as(weight)
    scale = turned.abs().amax(1, keepdim=True).clamp(min=1e-12) / 127
    constants = {
        "block_shape": np.array([-1, len(hadamard)], np.int64),
        "row_shape": np.array([-1, width], np.int64),
        "hadamard": hadamard.numpy(),
        "tiny": np.array(1e-12, np.float32),
        "step": np.array(1 / 63, np.float32),
        "middle": np.array(64, np.uint8),
        "weight": turned.div_(scale).round_().to(torch.int8).T.contiguous().numpy(),
        "weight_scale": scale[:, 0].numpy(),
    }
    layer = onnx.parser.parse_model(_GRAPH)
    layer.graph.initializer.extend(onnx.numpy_helper.from_array(v, k) for k, v in constants.items())
    return bytes(layer.SerializeToString())
