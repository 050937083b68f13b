"""The baselines: each library called the usual way, one request at a time."""

from collections.abc import Callable
from pathlib import Path

from skgtool import Monitor
from skgtool.backends.base import Backend, Request
from skgtool.backends.pretrained import load_pretrained
from skgtool.backends.stopping import before_stop

Plain = Callable[[Request], str]


def plain_generate(ours: Backend, dtype: str) -> tuple[Plain, str]:
    """transformers' `generate` on the same model and device, and the dtype that it runs in."""
    two_parts = ours.info.encoder_decoder
    kind = "AutoModelForSeq2SeqLM" if two_parts else "AutoModelForCausalLM"
    device = ours.info.device.split()[0]
    loaded = load_pretrained(ours.info.name, kind, Monitor(), device=device, dtype=dtype)

    def answer(request: Request) -> str:
        inputs = loaded.tokenizer(request.prompt, return_tensors="pt").to(device)
        start, decoding = 0 if two_parts else inputs.input_ids.shape[1], request.decoding

        def text_of(tokens: object) -> str:
            return loaded.tokenizer.decode(tokens[0, start:], skip_special_tokens=True)

        # Cheaper than `stop_strings`, which works through the vocabulary on each call.
        def has_stopped(tokens: object, *_: object, **__: object) -> bool:
            return before_stop(text_of(tokens), request.stop) is not None

        sampling = {"temperature": decoding.temperature, "top_p": decoding.top_p, "top_k": 0}
        tokens = loaded.model.generate(
            **inputs,
            max_new_tokens=request.max_tokens,
            do_sample=decoding.temperature > 0,
            repetition_penalty=decoding.repetition_penalty,
            no_repeat_ngram_size=decoding.no_repeat_ngram_size,
            stopping_criteria=[has_stopped],
            **(sampling if decoding.temperature else {}),
        )
        text = text_of(tokens)
        return before_stop(text, request.stop) or text

    return answer, str(loaded.model.dtype).removeprefix("torch.")


def plain_llama(file: Path, ours: Backend) -> Plain:
    """`Llama(...)` with as many threads and GPU layers as ours, and nothing cached."""
    from llama_cpp import Llama

    from skgtool.backends.llamacpp_model import ALL_LAYERS, threads

    model = Llama(
        str(file),
        n_ctx=ours.info.context,
        n_threads=threads(),
        n_threads_batch=threads(),
        n_gpu_layers=0 if ours.info.device == "cpu" else ALL_LAYERS,
        verbose=False,
    )

    def answer(request: Request) -> str:
        model.reset()
        reply = model(
            request.prompt,
            max_tokens=request.max_tokens,
            stop=list(request.stop),
            temperature=request.decoding.temperature,
            top_p=request.decoding.top_p,
            repeat_penalty=request.decoding.repetition_penalty,
        )
        return reply["choices"][0]["text"]

    return answer
