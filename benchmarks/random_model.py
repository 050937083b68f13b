"""A model made from a config, with random weights and a token for each byte. No download."""

from pathlib import Path

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers

from skgtool.backends.pretrained import quiet_transformers

END = "<|end|>"


def save_random_model(
    folder: Path, family: str = "llama", width: int = 64, layers: int = 2, spread: float = 0.2
) -> Path:
    """`spread` is that of the weights. A wide one makes the answer depend on the whole prompt."""
    transformers = quiet_transformers()
    tokens = [END, *sorted(pre_tokenizers.ByteLevel.alphabet())]
    bytewise = Tokenizer(models.BPE({token: at for at, token in enumerate(tokens)}, []))
    bytewise.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    bytewise.decoder = decoders.ByteLevel()
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=bytewise, eos_token=END, pad_token=END
    ).save_pretrained(folder)

    heads = max(4, width // 64)
    shape = {"hidden_size": width, "num_hidden_layers": layers, "num_attention_heads": heads}
    shape |= {"vocab_size": len(tokens), "bos_token_id": 0, "eos_token_id": 0, "pad_token_id": 0}
    if family == "t5":
        shape |= {"d_ff": 2 * width, "num_decoder_layers": layers, "decoder_start_token_id": 0}
    else:
        shape |= {"intermediate_size": 2 * width, "num_key_value_heads": heads // 2}
        shape |= {"max_position_embeddings": 2048}
    config = transformers.AutoConfig.for_model(family, initializer_range=spread, **shape)
    kind = "AutoModelForSeq2SeqLM" if family == "t5" else "AutoModelForCausalLM"
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        getattr(transformers, kind).from_config(config).save_pretrained(folder)
    return folder
