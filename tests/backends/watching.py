"""What the back-end tests share: a monitor that keeps what it hears, and short ways to ask."""

from skgtool import Monitor
from skgtool.backends import load_backend
from skgtool.backends.base import ModelOptions


class Listener(Monitor):
    def __init__(self):
        super().__init__()
        self.warnings = []

    def warn(self, message):
        self.warnings.append(message)


def load(name, monitor=None, **options):
    return load_backend(str(name), ModelOptions(**options), monitor or Monitor())


def texts(backend, requests):
    return [completion.text for completion in backend.generate(requests, Monitor())]


def one_at_a_time(backend, requests):
    return [texts(backend, [request])[0] for request in requests]


def plain_generate(folder, requests, auto_class="AutoModelForCausalLM"):
    """What transformers' own greedy `generate` writes, on the CPU."""
    from skgtool.backends.pretrained import load_pretrained

    loaded = load_pretrained(str(folder), auto_class, Monitor(), device="cpu")
    written = []
    for request in requests:
        prompt = loaded.tokenizer(request.prompt, return_tensors="pt").input_ids
        tokens = loaded.model.generate(
            prompt,
            attention_mask=prompt >= 0,
            do_sample=False,
            max_new_tokens=request.max_tokens,
            repetition_penalty=request.decoding.repetition_penalty,
            no_repeat_ngram_size=request.decoding.no_repeat_ngram_size,
        )[0]
        start = 0 if loaded.model.config.is_encoder_decoder else prompt.shape[1]
        written.append(loaded.tokenizer.decode(tokens[start:], skip_special_tokens=True))
    return written
