"""Converts a SmolLM2 or SmolLM3 model to GGUF, so that llama.cpp can run the same weights.

python -m benchmarks.make_gguf MODEL FILE [--type f32|f16|q8_0|q4_0] [--adapter FOLDER]
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
from safetensors import safe_open

from skgtool.backends.adapters import matrices_of
from skgtool.backends.hub import model_folder, weight_files
from skgtool.files import replacing
from skgtool.monitor import Monitor

TYPES = ("f32", "f16", "q8_0", "q4_0")
_PRE_TOKENIZERS = {"llama": "smollm", "smollm3": "llama-bpe"}


def make_gguf(model: str, file: Path, weights: str = "f16", adapter: Path | None = None) -> Path:
    folder = model_folder(model, Monitor())
    config = json.loads((folder / "config.json").read_bytes())
    with replacing(file) as scratch:
        writer = gguf.GGUFWriter(scratch, config["model_type"])
        _add_shape(writer, config)
        _add_vocabulary(writer, folder, config)
        kind = gguf.GGMLQuantizationType[weights.upper()]
        _add_weights(writer, _merged(folder, adapter), config, kind)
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
    special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids | special, key=(ids | special).get)
    kinds = gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_PRE_TOKENIZERS[config["model_type"]])
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.CONTROL if t in special else kinds.NORMAL for t in tokens])
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    template = json.loads((folder / "tokenizer_config.json").read_bytes()).get("chat_template")
    if (file := folder / "chat_template.jinja").exists():
        template = file.read_text("utf-8")
    if template:
        writer.add_chat_template(template)


def _merged(folder: Path, adapter: Path | None) -> Iterator[tuple[str, Any]]:
    changes = matrices_of(adapter, "cpu") if adapter else {}
    for file in weight_files(folder):
        with safe_open(file, "pt") as tensors:
            for name in tensors.keys():  # noqa: SIM118 (not a dict)
                weight = tensors.get_tensor(name).float()
                if change := changes.get(name.removesuffix(".weight")):
                    weight = weight + (change[0] @ change[1]).T
                yield name, weight


def _add_weights(
    writer: Any, weights: Iterator[tuple[str, Any]], config: dict[str, Any], kind: Any
) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, weight in weights:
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
    parser = argparse.ArgumentParser(description="Convert a SmolLM2 or SmolLM3 model to GGUF.")
    parser.add_argument("model")
    parser.add_argument("file", type=Path)
    parser.add_argument("--type", choices=TYPES, default="f16")
    parser.add_argument("--adapter", type=Path, help="merge this adapter into the weights")
    options = parser.parse_args()
    make_gguf(options.model, options.file, options.type, options.adapter)
