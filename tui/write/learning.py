"""Stores the sentences that the writer vouched for as the style's corrections."""

from skgtool.tui.dialogs.question import Question
from skgtool.tui.marking import counted
from skgtool.tui.session import Session
from skgtool.tui.write.review import Review


async def offer_to_learn(session: Session, review: Review | None) -> None:
    if review is None or not (pairs := review.corrections):
        session.say("Accept or edit a changed sentence first: those are what the style learns.")
        return
    chosen, amount = review.choices, counted(len(pairs), "sentence")
    question = Question(
        f"Teach the {chosen.style} style",
        f"Learn {amount} that you accepted or edited? The same sentence will get this wording, "
        "and others with the same phrases will follow it. Edit style, in the palette, undoes it.",
        {"yes": "Learn"},
    )

    def learnt(_: None) -> None:
        session.say(f"The {chosen.style} style has learnt {amount}.")

    if await session.jobs.app.push_screen_wait(question):
        session.jobs.start(
            "build",
            lambda workspace, _: workspace.learn(pairs, chosen.style),
            learnt,
            title="Learning",
            queue=True,
            ended=lambda: session.graphs_changed.publish(None),
        )
