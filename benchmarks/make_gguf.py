"""Converts a SmolLM2 model to GGUF, so that both local back ends can run the same weights.

python -m benchmarks.make_gguf MODEL FILE [--type f32|f16|q8_0|q4_0]
"""

import argparse
import json
from pathlib import Path
from typing import Any

import gguf
from safetensors import safe_open

from skgtool.backends.hub import model_folder
from skgtool.files import replacing
from skgtool.monitor import Monitor

TYPES = ("f32", "f16", "q8_0", "q4_0")


def make_gguf(model: str, file: Path, weights: str = "f16") -> Path:
    folder = model_folder(model, Monitor())
    config = json.loads((folder / "config.json").read_bytes())
    with replacing(file) as scratch:
        writer = gguf.GGUFWriter(scratch, "llama")
        _add_shape(writer, config)
        _add_vocabulary(writer, folder, config)
        _add_weights(writer, folder, config, gguf.GGMLQuantizationType[weights.upper()])
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()
    return file


def _add_shape(writer: Any, config: dict[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def _add_vocabulary(writer: Any, folder: Path, config: dict[str, Any]) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    ids, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.get)
    kinds = gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.CONTROL if t in special else kinds.NORMAL for t in tokens])
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    if template := json.loads((folder / "tokenizer_config.json").read_bytes()).get("chat_template"):
        writer.add_chat_template(template)


def _add_weights(writer: Any, folder: Path, config: dict[str, Any], kind: Any) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    with safe_open(folder / "model.safetensors", "pt") as tensors:
        for name in tensors.keys():  # noqa: SIM118 (not a dict)
            weight = tensors.get_tensor(name).float()
            if count := heads.get(name.split(".")[-2]):
                # transformers rotates a head's two halves; llama.cpp rotates neighbours.
                weight = weight.unflatten(0, (count, 2, -1)).transpose(1, 2).flatten(0, 2)
            stored = kind if weight.ndim == 2 else gguf.GGMLQuantizationType.F32
            writer.add_tensor(
                names.get_name(name, try_suffixes=(".weight",)),
                gguf.quantize(weight.numpy(), stored),
                raw_dtype=stored,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Convert a SmolLM2 model to GGUF.")
    parser.add_argument("model")
    parser.add_argument("file", type=Path)
    parser.add_argument("--type", choices=TYPES, default="f16")
    options = parser.parse_args()
    make_gguf(options.model, options.file, options.type)
