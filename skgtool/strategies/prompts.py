"""Every prompt that a strategy sends."""

from collections.abc import Sequence

from skgtool.graph.parts import RELATIONS
from skgtool.strategies.results import Hint, Marker


def _one_line(text: str) -> str:
    """A line break in a user's text could pass for the next field of the prompt."""
    return " ".join(text.split())


# The SKG paper


def subgraph_lines(markers: Sequence[Marker]) -> str:
    lines = {"Style Markers": [marker.word for marker in markers]}
    for kind in RELATIONS:
        lines[f"{kind.title()}s"] = [w for m in markers for w in m.relations.get(kind, ())]
    filled = {name: words for name, words in lines.items() if words}
    return "".join(f"{name}: {', '.join(dict.fromkeys(words))}\n" for name, words in filled.items())


def paraphrase(source: str, target: str, text: str, markers: Sequence[Marker] = ()) -> str:
    return (
        f"{subgraph_lines(markers)}Paraphrase from {source} to {target}: {_one_line(text)}\n"
        f"{target}:"
    )


# The ECP paper. Each ends on the opening mark of its answer.


def contrastive(source: str, target: str, text: str, marks: str) -> str:
    return (
        f"Here is a text, which is {source}: {_enclosed(text, marks)} "
        f"Here is a rewrite of the text, which is {target}: {marks[0]}"
    )


def reduction(source: str, target: str, text: str, marks: str) -> str:
    return (
        f"Here is a text, which is {source}: {_enclosed(text, marks)} "
        f"Here is the bare event that the text is about, with no sentiment, "
        f"neither {source} nor {target}: {marks[0]}"
    )


def synthesis(
    source: str, target: str, text: str, event: str, marks: str, markers: Sequence[Marker] = ()
) -> str:
    return (
        f"{subgraph_lines(markers)}Here is a text, which is {source}: {_enclosed(text, marks)} "
        f"The event that it is about: {_enclosed(event, marks)} "
        f"Here is a rewrite of the text about the same event, which is {target}: {marks[0]}"
    )


def _enclosed(text: str, marks: str) -> str:
    return f"{marks[0]}{_one_line(text)}{marks[1]}"


# guided. These are texts to continue, not chats, so a model neither answers nor obeys a sentence.


DROP = "(drop)"


def lesson_heading(aim: str, keeps_meaning: bool) -> str:
    same = "means exactly the same" if keeps_meaning else "is about the same things"
    return (
        f"An editor rewrote each sentence below. The aim: {_one_line(aim).rstrip('.')}. "
        f"Each rewrite is grammatical and {same}. It keeps every name, number and detail, and "
        "adds nothing. A sentence that needs no change is repeated as it is.\n\n"
    )


def lesson_turn(source: str, target: str, text: str, hints: Sequence[Hint] = ()) -> str:
    swaps = (f"{hint.phrase} -> {hint.replacements[0] or DROP}" for hint in hints)
    advice = f"Hints: {'; '.join(swaps)}\n" if hints else ""
    return f"{source.capitalize()}: {_one_line(text)}\n{advice}{target.capitalize()}:"


def described_turn(description: str, text: str) -> str:
    return f"Sentence: {_one_line(text)}\nStyle: {_one_line(description)}\nRewrite:"


# With no graph, these show what a description is for.
DESCRIBED_EXAMPLES = (
    (
        "formal",
        "cant make it on the 14th, can u ask Mira instead?",
        "I cannot attend on the 14th; could you ask Mira instead?",
    ),
    (
        "simple enough for a child",
        "Precipitation is anticipated subsequent to midday.",
        "It will probably rain after lunch.",
    ),
    ("like a pirate", "Give me the map, my friend.", "Hand over the map, matey."),
    (
        "warm and friendly",
        "Your 3 books are not ready for collection.",
        "Sorry, your 3 books aren't quite ready to pick up yet!",
    ),
    (
        "brief and direct",
        "I was just wondering whether you might possibly know when the shop opens?",
        "When does the shop open?",
    ),
)


def trained_input(text: str) -> str:
    return f"Rewrite: {_one_line(text)}"
