"""The events of ECP's demonstrations. A corpus has none, so the model derives them, once."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from skgtool.files import cache_folder, replacing
from skgtool.strategies import prompts
from skgtool.strategies.base import Context
from skgtool.strategies.papers.braced import Question, ask, delimiters_for


def events_of(texts: Iterable[str], context: Context) -> dict[str, str]:
    direction, marks = context.direction, delimiters_for(context)
    questions = {
        text: Question(text, prompts.reduction(direction.source, direction.target, text, marks))
        for text in texts
    }
    files = {text: _file(question.prompt.text, context) for text, question in questions.items()}
    new = [question for text, question in questions.items() if not files[text].exists()]
    for question, reply in zip(new, ask(new, context, None), strict=True):
        with replacing(files[question.text]) as scratch:
            scratch.write_bytes(reply.text.encode())
    return {text: file.read_bytes().decode() for text, file in files.items()}


def _file(prompt: str, context: Context) -> Path:
    model, settings = context.backend.info, context.settings
    key = repr((model.name, model.revision, model.device, settings.seed, settings.decoding, prompt))
    return cache_folder("events") / hashlib.sha256(key.encode()).hexdigest()[:32]
