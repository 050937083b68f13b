"""The ECP paper's way of asking: text in curly braces, and an answer sampled up to its brace."""

from collections.abc import Sequence
from dataclasses import dataclass

from skgtool.backends.base import Decoding, OnText, Request
from skgtool.strategies.base import Context
from skgtool.strategies.few_shot import answer_length, fitted
from skgtool.strategies.prompts import BracedPrompt

DECODING = Decoding(temperature=0.8, top_p=0.95)


@dataclass(frozen=True)
class Question:
    text: str  # the sentence that it is about
    prompt: BracedPrompt
    shown: Sequence[str] = ()  # answered prompts, nearest first


@dataclass(frozen=True)
class Reply:
    text: str
    prompt: str
    shots: int


def delimiters_for(context: Context) -> str:
    """The two marks that enclose a text: braces, or quotes for T5, whose vocabulary has none."""
    return '""' if context.backend.info.encoder_decoder else "{}"


def ask(questions: Sequence[Question], context: Context, on_text: OnText | None) -> list[Reply]:
    backend, marks = context.backend, delimiters_for(context)
    adapted = context.settings.decoding == "adapted"
    requests, shots = [], []
    for question in questions:
        length = answer_length(question.text, backend)
        prompt, count = fitted(question.shown, question.prompt.text, length, backend)
        # A brace of the user's own must not end the answer.
        stop = ("}", "\n") if marks == "{}" and "}" not in question.text else ("\n",)
        opening = question.prompt.opening
        requests.append(
            Request(
                prompt,
                length,
                stop,
                DECODING,
                context.seed_for(prompt),
                shared=len(opening) if prompt.startswith(opening) else 0,
                draft=question.text,
                reply_from=len(prompt) - len(question.prompt.lead) if adapted else None,
            )
        )
        shots.append(count)
    answers = backend.generate(requests, context.monitor, on_text)
    return [
        Reply(_inside(answer.text, question.text, marks), request.prompt, count)
        for question, request, answer, count in zip(
            questions, requests, answers, shots, strict=True
        )
    ]


def _inside(answer: str, source: str, marks: str) -> str:
    if marks != "{}":
        return answer.strip() if '"' in source else answer.strip().strip('"').strip()
    depth = max(0, source.count("}") - source.count("{"))
    for at, character in enumerate(answer):
        depth += (character == "{") - (character == "}")
        if depth < 0:
            return answer[:at].strip()
    return answer.strip()
