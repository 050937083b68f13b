"""ONNX Runtime's sessions, which share one pool of threads, and attention as one of them."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import torch

# Read as the library loads. Without it, it makes a device id and reports to Microsoft.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

_OVER_PREFIX = """
<ir_version: 9, opset_import: ["": 17]>
over_prefix (
    float[H, T, W] query, float[H, W, P] keys, float[H, P, W] values, float[H, T, L] own_scores
) => (float[H, T, W] drawn, float[H, T, L] own_weights) {
    prefix_scores = MatMul(query, keys)
    scores = Concat<axis = 2>(prefix_scores, own_scores)
    weights = Softmax<axis = 2>(scores)
    prefix_length = Shape<start = 2>(keys)
    own_length = Shape<start = 2>(own_scores)
    lengths = Concat<axis = 0>(prefix_length, own_length)
    prefix_weights, own_weights = Split<axis = 2>(weights, lengths)
    drawn = MatMul(prefix_weights, values)
}
"""


@cache
def share_one_thread_pool() -> None:
    """A pool for each of a model's hundreds of layers would be hundreds of pools."""
    onnxruntime.disable_telemetry_events()  # some builds for Windows ignore the variable
    onnxruntime.set_global_thread_pool_sizes(torch.get_num_threads(), 1)


def session_for(graph: Path | bytes, *, keeps_memory: bool = False) -> Any:
    share_one_thread_pool()
    options = onnxruntime.SessionOptions()
    options.use_per_session_threads = False
    options.enable_cpu_mem_arena, options.enable_mem_pattern = keeps_memory, False
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


def over_prefix_on_every_core(query: Any, keys: Any, values: Any, own_scores: Any) -> Sequence[Any]:
    inputs = {"query": query, "keys": keys, "values": values, "own_scores": own_scores}
    arrays = {name: tensor.contiguous().numpy() for name, tensor in inputs.items()}
    return [torch.from_numpy(each) for each in _over_prefix_session().run(None, arrays)]


@cache
def _over_prefix_session() -> Any:
    import onnx

    graph = onnx.parser.parse_model(_OVER_PREFIX).SerializeToString()
    return session_for(graph, keeps_memory=True)
