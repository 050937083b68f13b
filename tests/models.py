"""The models that tests run: two real small ones, and a scripted one for logic."""

from skgtool.backends.base import Completion, ModelInfo

CAUSAL = "HuggingFaceTB/SmolLM2-135M-Instruct"
ENCODER_DECODER = "google/flan-t5-small"


class Scripted:
    """Answers each request with `reply(request)`, and keeps the requests."""

    def __init__(self, reply, context=2048):
        self.reply = reply
        self.requests = []
        self.info = ModelInfo("scripted", "scripted", "cpu", "1", context)

    def count_tokens(self, text):
        return len(text.split())

    def generate(self, requests, monitor, on_text=None):
        completions = []
        for at, request in enumerate(requests):
            monitor.check()
            self.requests.append(request)
            completions.append(Completion(self.reply(request)))
            if on_text:
                on_text(at, completions[-1].text)
        return completions
