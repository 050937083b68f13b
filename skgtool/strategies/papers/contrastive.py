"""The ECP paper's baseline: one prompt that names both styles."""

from collections.abc import Sequence
from functools import partial

from skgtool.backends.base import OnText
from skgtool.strategies import prompts
from skgtool.strategies.base import Context, Item, Strategy
from skgtool.strategies.demonstrations import Demonstrations
from skgtool.strategies.papers.braced import Question, ask, delimiters_for
from skgtool.strategies.results import SentenceRewrite


def rewrite(
    items: Sequence[Item], context: Context, on_text: OnText | None
) -> list[SentenceRewrite]:
    direction, marks = context.direction, delimiters_for(context)
    prompt = partial(prompts.contrastive, direction.source, direction.target, marks=marks)
    demonstrations = Demonstrations(context)
    pairs = [demonstrations.nearest(item.text, context.settings.shots) for item in items]
    questions = [
        Question(item.text, prompt(item.text), [prompt(p.source).answered(p.target) for p in ps])
        for item, ps in zip(items, pairs, strict=True)
    ]
    return [
        SentenceRewrite(item.text, reply.text, (reply.prompt,), tuple(shown[: reply.shots]))
        for item, shown, reply in zip(items, pairs, ask(questions, context, on_text), strict=True)
    ]


STRATEGY = Strategy(rewrite)
