"""The default strategy: propose in several ways, verify, and choose."""

from collections.abc import Sequence

from skgtool.backends.base import OnText
from skgtool.strategies.base import Context, Item, Strategy
from skgtool.strategies.guided.draft import Draft
from skgtool.strategies.guided.proposing import Proposer
from skgtool.strategies.guided.ranking import Ranker
from skgtool.strategies.results import SentenceRewrite


def rewrite(
    items: Sequence[Item], context: Context, on_text: OnText | None
) -> list[SentenceRewrite]:
    drafts = [Draft(at, item) for at, item in enumerate(items)]
    ranker = Ranker(context)
    proposer = Proposer(context, ranker, on_text)
    waiting = [draft for draft in drafts if draft.is_english]
    ranker.rank(waiting)
    # Cheapest first. A sentence leaves as soon as it has a rewrite that is good enough.
    for propose in proposer.rounds():
        waiting = [draft for draft in waiting if not ranker.is_settled(draft)]
        if waiting:
            propose(waiting)
            ranker.rank(waiting)
    if stuck := [draft for draft in drafts if draft.asked and draft.best is draft.source]:
        proposer.last_resort(stuck)
        ranker.rank(stuck)
    return [draft.result(context.settings.alternatives) for draft in drafts]


STRATEGY = Strategy(rewrite, uses_shots=False)
