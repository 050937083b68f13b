"""Event-centered prompting: reduce a text to its event (Eq. 2), then write that anew (Eq. 3)."""

from collections.abc import Sequence
from functools import partial

from skgtool.backends.base import OnText
from skgtool.strategies import prompts
from skgtool.strategies.base import Context, Item, Strategy
from skgtool.strategies.demonstrations import Demonstrations
from skgtool.strategies.papers.braced import Question, ask, delimiters_for
from skgtool.strategies.papers.events import events_of
from skgtool.strategies.results import SentenceRewrite
from skgtool.strategies.subgraph import subgraph


def rewrite(
    items: Sequence[Item], context: Context, on_text: OnText | None, *, with_subgraph: bool = False
) -> list[SentenceRewrite]:
    direction, marks = context.direction, delimiters_for(context)
    demonstrations = Demonstrations(context)
    pairs = [demonstrations.nearest(item.text, context.settings.shots) for item in items]
    known = events_of((pair.source for each in pairs for pair in each), context)
    reduction = partial(prompts.reduction, direction.source, direction.target, marks=marks)

    def synthesis(text: str, event: str) -> prompts.BracedPrompt:
        markers = subgraph(text, direction, context.settings) if with_subgraph else ()
        return prompts.synthesis(direction.source, direction.target, text, event, marks, markers)

    to_reduce = {
        at: Question(
            item.text,
            reduction(item.text),
            [reduction(pair.source).answered(known[pair.source]) for pair in pairs[at]],
        )
        for at, item in enumerate(items)
        if item.event is None
    }
    reduced = dict(zip(to_reduce, ask(list(to_reduce.values()), context, None), strict=True))
    events = [reduced[at].text if at in reduced else i.event or "" for at, i in enumerate(items)]
    to_write = [
        Question(
            item.text,
            synthesis(item.text, events[at]),
            [synthesis(p.source, known[p.source]).answered(p.target) for p in pairs[at]],
        )
        for at, item in enumerate(items)
    ]
    return [
        SentenceRewrite(
            items[at].text,
            reply.text,
            (reduced[at].prompt, reply.prompt) if at in reduced else (reply.prompt,),
            tuple(pairs[at][: reply.shots]),
            events[at],
        )
        for at, reply in enumerate(ask(to_write, context, on_text))
    ]


STRATEGY = Strategy(rewrite)
