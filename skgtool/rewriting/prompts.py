"""The default strategy's prompts: texts to continue, so that a model does not reply or obey."""

from collections.abc import Sequence
from dataclasses import dataclass

from skgtool.strategies.prompts import one_line
from skgtool.strategies.results import Hint

# The shipped adapter was trained on these very words, so a change means training it again.
_INSTRUCTIONS = {
    "formal": "Rewrite the message in formal, professional English, with no slang or typos.",
    "polite": "Rewrite the message so that it is polite and courteous, but still firm.",
    "concise": "Rewrite the message concisely, with no padding or roundabout phrases.",
    "neutral": "Rewrite the message so that it is civil, with no insults or swearing.",
    "impartial": "Rewrite the message impartially, with no loaded words or opinion.",
    "shakespearean": "Rewrite the message in the Early Modern English of Shakespeare.",
    "positive": "Rewrite the message so that each complaint becomes the opposite praise.",
    "negative": "Rewrite the message so that all praise becomes the opposite complaint.",
}


@dataclass(frozen=True)
class AdapterPrompt:
    """The prompt for a tuned model: a style that it has learnt, a description or examples."""

    style: str = "new"
    description: str = ""
    examples: tuple[tuple[str, str], ...] = ()

    @property
    def instruction(self) -> str:
        aim = _INSTRUCTIONS.get(self.style, f"Rewrite the message in the {self.style} style.")
        if self.description:
            aim = f"Rewrite the message in this style: {one_line(self.description).rstrip('.')}."
        shown = "".join(f"{self.answered(*pair)}\n\n" for pair in self.examples)
        return f"{aim} Keep the rest of its meaning.\n\n{shown}"

    def answered(self, text: str, rewrite: str) -> str:
        return f"{self.question(text)} {one_line(rewrite)}"

    def question(self, text: str) -> str:
        return f"Message: {one_line(text)}\n{self.style.capitalize()} version:"


def few_shot_heading(aim: str, keeps_meaning: bool) -> str:
    same = "means exactly the same" if keeps_meaning else "is about the same things"
    return (
        f"An editor rewrote each sentence below. The aim: {one_line(aim).rstrip('.')}. "
        f"Each rewrite is grammatical and {same}. It keeps every name, number and detail, and "
        "adds nothing. A sentence that needs no change is repeated as it is.\n\n"
    )


def hint_text(hint: Hint) -> str:
    return f"{hint.phrase} -> {hint.replacements[0] or '(drop)'}"


def few_shot_turn(source: str, target: str, text: str, hints: Sequence[Hint]) -> str:
    advice = f"Hints: {'; '.join(map(hint_text, hints))}\n" if hints else ""
    return f"{source.capitalize()}: {one_line(text)}\n{advice}{target.capitalize()}:"


def described_turn(description: str, text: str) -> str:
    return f"Sentence: {one_line(text)}\nStyle: {one_line(description)}\nRewrite:"


# With no pairs, these show what a description is for.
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


def seq2seq_input(text: str) -> str:
    return f"Rewrite: {one_line(text)}"
