"""8-bit linear layers for the CPU, run by ONNX Runtime's integer kernels.

Language models have a few huge activations, which would leave no precision for the rest. So the
inputs and the weights are both turned by a Hadamard matrix, which spreads those out and leaves
their product as it was. Each token is scaled on its own, whatever else is in the batch.
"""

import hashlib
import math
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import torch

from skgtool.backends.kernels import session_for, share_one_thread_pool
from skgtool.backends.memory import large_blocks_apart, page_out, trim_heap
from skgtool.files import cache_folder, replacing
from skgtool.monitor import Monitor

_FORMAT = 1
_ROWS_AT_ONCE = 256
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
    def __init__(self, session: Any, bias: Any) -> None:
        super().__init__()
        self.session = session
        self.bias = bias

    def forward(self, inputs: Any) -> Any:
        outputs = multiply(self.session, inputs)
        return outputs if self.bias is None else outputs + self.bias


def quantize(model: Any, identity: str, monitor: Monitor) -> None:
    """Replace every linear layer. The converted weights are kept in the user's cache."""
    layers = linear_layers(model)
    weights = {name: layer.weight for name, layer in layers.items()}
    for name, session in sessions_for(weights, identity, monitor).items():
        model.set_submodule(name, Int8Linear(session, layers[name].bias))
    widen(model)


def linear_layers(model: Any) -> dict[str, Any]:
    return {n: m for n, m in model.named_modules() if isinstance(m, torch.nn.Linear)}


def widen(model: Any) -> None:
    """Compute in float32, but leave the embeddings on disk, where only rows in use are read."""
    embeddings = model.get_input_embeddings()
    model.set_input_embeddings(None)
    model.float()
    model.set_input_embeddings(embeddings)
    embeddings.register_forward_hook(lambda _, __, rows: rows.float())


def sessions_for(weights: Mapping[str, Any], identity: str, monitor: Monitor) -> dict[str, Any]:
    """An integer kernel for each named matrix, converted on its first use."""
    share_one_thread_pool()
    folder = cache_folder("int8", hashlib.sha256(f"{_FORMAT}{identity}".encode()).hexdigest()[:16])
    files = {name: folder / f"{name}.onnx" for name in weights}
    missing = [name for name in weights if not files[name].exists()]
    for done, name in enumerate(missing, 1):
        with replacing(files[name]) as scratch:
            scratch.write_bytes(_converted(weights[name].detach()))
        page_out(weights[name])
        monitor.progress("Converting the model to 8 bits, once", done, len(missing))
    trim_heap()
    sessions = {}
    # Loading holds a file several times over, so the largest go while memory is still free.
    order = sorted(files, key=lambda name: -weights[name].numel())
    with large_blocks_apart(), ThreadPoolExecutor(torch.get_num_threads()) as pool:
        for name, session in zip(order, pool.map(session_for, map(files.get, order)), strict=True):
            sessions[name] = session
            monitor.progress("Loading the 8-bit weights", len(sessions), len(files))
    return sessions


def multiply(session: Any, inputs: Any) -> Any:
    rows = inputs.detach().reshape(-1, inputs.shape[-1]).contiguous().numpy()
    return torch.from_numpy(session.run(None, {"x": rows})[0]).view(*inputs.shape[:-1], -1)


def _hadamard(size: int) -> Any:
    matrix = torch.ones(1, 1)
    while len(matrix) < size:
        matrix = torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]), matrix)
    return matrix / math.sqrt(size)


def _converted(weight: Any) -> bytes:
    import onnx

    width = weight.shape[1]
    hadamard = _hadamard(math.gcd(width, 128))
    integers, scales = [], []
    for rows in weight.split(_ROWS_AT_ONCE):
        turned = (rows.float().reshape(-1, len(hadamard)) @ hadamard).view(rows.shape)
        scales.append(turned.abs().amax(1).clamp(min=1e-12) / 127)
        integers.append(turned.div_(scales[-1][:, None]).round_().to(torch.int8).T)
    constants = {
        "block_shape": np.array([-1, len(hadamard)], np.int64),
        "row_shape": np.array([-1, width], np.int64),
        "hadamard": hadamard.numpy(),
        "tiny": np.array(1e-12, np.float32),
        "step": np.array(1 / 63, np.float32),
        "middle": np.array(64, np.uint8),
        "weight": torch.cat(integers, 1).contiguous().numpy(),
        "weight_scale": torch.cat(scales).numpy(),
    }
    layer = onnx.parser.parse_model(_GRAPH)
    layer.graph.initializer.extend(onnx.numpy_helper.from_array(v, k) for k, v in constants.items())
    return bytes(layer.SerializeToString())
