"""The SKG paper's prompting, with or without the subgraph."""

from collections.abc import Sequence

from skgtool.backends.base import Decoding, OnText, Request
from skgtool.strategies import prompts
from skgtool.strategies.base import Context, Item
from skgtool.strategies.demonstrations import Demonstrations
from skgtool.strategies.few_shot import answer_length, fitted
from skgtool.strategies.results import Demonstration, SentenceRewrite
from skgtool.strategies.subgraph import subgraph


def question(text: str, context: Context, with_subgraph: bool) -> str:
    direction = context.direction
    markers = subgraph(text, direction, context.settings) if with_subgraph else ()
    return prompts.paraphrase(direction.source, direction.target, text, markers)


def answered(pair: Demonstration, context: Context, with_subgraph: bool) -> str:
    return f"{question(pair.source, context, with_subgraph)} {pair.target}"


def paraphrase(
    items: Sequence[Item], context: Context, on_text: OnText | None, *, with_subgraph: bool
) -> list[SentenceRewrite]:
    backend, demonstrations = context.backend, Demonstrations(context)
    adapted = context.settings.decoding == "adapted"
    # The authors ran T5, whose decoder never sees the prompt and so may reuse its words.
    decoding = Decoding(repetition_penalty=2.0, no_repeat_ngram_size=2, counts_prompt=not adapted)
    requests, used = [], []
    for item in items:
        pairs = demonstrations.nearest(item.text, context.settings.shots)
        shown = [answered(pair, context, with_subgraph) for pair in pairs]
        length = answer_length(item.text, backend)
        prompt, count = fitted(shown, question(item.text, context, with_subgraph), length, backend)
        reply_from = prompt.rindex("\n") + 1 if adapted else None
        requests.append(Request(prompt, length, ("\n",), decoding, reply_from=reply_from))
        used.append(tuple(pairs[:count]))
    answers = backend.generate(requests, context.monitor, on_text)
    return [
        SentenceRewrite(item.text, answer.text.strip(), (request.prompt,), pairs_used)
        for item, request, answer, pairs_used in zip(items, requests, answers, used, strict=True)
    ]
