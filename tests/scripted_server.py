"""A scripted model behind a URL, for tests in which skgtool runs as another process."""

import json
import re
import threading
from contextlib import contextmanager
from queue import SimpleQueue

from tests.backends.loopback import serving

PATIENCE = 120  # seconds, after which a wait has failed


class Model:
    """Answers the `standard` strategy: bad becomes good. `gate` holds back "slow" sentences."""

    def __init__(self):
        self.gate = threading.Event()
        self.held = SimpleQueue()
        self.asked = []
        self.keys = []

    def wait_until_held(self):
        return self.held.get(timeout=PATIENCE)

    def __call__(self, visit):
        if visit.command == "GET":
            self.keys.append(visit.headers["Authorization"])
            return visit.reply({"data": [{"id": "scripted", "owned_by": "vllm"}]})
        text = re.findall(r"The .*?\.", visit.body["prompt"])[-1]
        self.asked.append(text)
        if "slow" in text and not self.gate.is_set():
            self.held.put(text)
            self.gate.wait(PATIENCE)
        answer = text.replace("bad", "good").replace("`x`", "x")
        event = json.dumps({"choices": [{"text": answer, "finish_reason": "stop"}]})
        stream = f"data: {event}\n\ndata: [DONE]\n\n".encode()
        return visit.reply(stream, Content_Type="text/event-stream")


@contextmanager
def scripted_server():
    model = Model()
    with serving(model) as model.url:
        model.options = ["--strategy", "standard", "--model", model.url]
        try:
            yield model
        finally:
            model.gate.set()
