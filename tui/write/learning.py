"""Adds the sentences that the writer vouched for to the style's examples."""

from skgtool.store.graphs import GraphInfo
from skgtool.tui.dialogs.question import Question
from skgtool.tui.marking import counted
from skgtool.tui.session import Session
from skgtool.tui.write.review import Review


async def offer_to_learn(session: Session, review: Review | None) -> None:
    if review is None or not (pairs := review.lessons):
        session.say("Accept or edit a changed sentence first: those are what the style learns.")
        return
    chosen, amount = review.choices, counted(len(pairs), "sentence")
    question = Question(
        f"Teach the {chosen.style} style",
        f"Add {amount} that you accepted or edited to the style's examples? Its graph is rebuilt "
        "as your own. The sentences become part of it, also if you export it.",
        ["Add"],
    )

    def learnt(graph: GraphInfo) -> None:
        session.say(f"Added {amount} to the graph “{graph.name}”.")

    if await session.jobs.app.push_screen_wait(question):
        session.jobs.start(
            "build",
            lambda workspace, _: workspace.add_examples(pairs, chosen.style, graph=chosen.graph),
            learnt,
            title="Learning",
            queue=True,
            ended=lambda: session.graphs_changed.publish(None),
        )
