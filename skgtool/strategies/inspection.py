"""What the graph has to say about a sentence, with no model."""

from skgtool.monitor import Monitor
from skgtool.store.evidence import attested
from skgtool.strategies.base import Context
from skgtool.strategies.demonstrations import Demonstrations
from skgtool.strategies.direction import Direction
from skgtool.strategies.hints import hints_for
from skgtool.strategies.papers.paraphrasing import answered, question
from skgtool.strategies.results import Inspection
from skgtool.strategies.settings import Settings
from skgtool.strategies.subgraph import subgraph
from skgtool.text import nltk_data
from skgtool.text.limits import check_sentence


def inspect(
    text: str, direction: Direction, settings: Settings, monitor: Monitor, evidence: int = 0
) -> Inspection:
    check_sentence(text)
    nltk_data.ensure(monitor)
    context = Context(direction, settings, monitor)
    pairs = Demonstrations(context).nearest(text, settings.shots)
    shown = [answered(pair, context, True) for pair in reversed(pairs)]
    hints = tuple(hints_for(text, direction, settings.protect))
    offered = dict.fromkeys((hint.phrase, each) for hint in hints for each in hint.replacements)
    known = direction.graph.substitutions((hint.phrase for hint in hints), direction.side)
    by_words = {(found.phrase, found.replacement): found for found in known}
    return Inspection(
        text=text,
        graph=direction.graph.info.name,
        markers=subgraph(text, direction, settings),
        hints=hints,
        demonstrations=tuple(pairs),
        prompt="\n\n".join([*shown, question(text, context, True)]),
        substitutions=tuple(attested(direction.graph, by_words[k], evidence) for k in offered),
    )
