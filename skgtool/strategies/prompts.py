"""The papers' prompts."""

from collections.abc import Sequence
from dataclasses import dataclass

from skgtool.graph.parts import RELATIONS
from skgtool.strategies.results import Marker


def one_line(text: str) -> str:
    """Collapse white space, since a line break could pass for the next field of the prompt."""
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
        f"{subgraph_lines(markers)}Paraphrase from {source} to {target}: {one_line(text)}\n"
        f"{target}:"
    )


# The ECP paper


@dataclass(frozen=True)
class BracedPrompt:
    """A prompt that encloses each text in a pair of marks, and ends on its answer's first mark."""

    opening: str  # the same for every sentence
    given: str
    lead: str  # with a chat template, it opens the model's reply
    marks: str
    hints: str = ""

    @property
    def text(self) -> str:
        return f"{self.hints}{self.opening}{self.given} {self.lead}"

    def answered(self, answer: str) -> str:
        return f"{self.text}{answer}{self.marks[1]}"


def contrastive(source: str, target: str, text: str, marks: str) -> BracedPrompt:
    lead = f"Here is a rewrite of the text, which is {target}: {marks[0]}"
    return BracedPrompt(_opening(source), _enclosed(text, marks), lead, marks)


def reduction(source: str, target: str, text: str, marks: str) -> BracedPrompt:
    lead = (
        f"Here is the bare event that the text is about, with no sentiment, "
        f"neither {source} nor {target}: {marks[0]}"
    )
    return BracedPrompt(_opening(source), _enclosed(text, marks), lead, marks)


def synthesis(
    source: str, target: str, text: str, event: str, marks: str, markers: Sequence[Marker] = ()
) -> BracedPrompt:
    given = f"{_enclosed(text, marks)} The event that it is about: {_enclosed(event, marks)}"
    lead = f"Here is a rewrite of the text about the same event, which is {target}: {marks[0]}"
    return BracedPrompt(_opening(source), given, lead, marks, subgraph_lines(markers))


def _opening(source: str) -> str:
    return f"Here is a text, which is {source}: "


def _enclosed(text: str, marks: str) -> str:
    return f"{marks[0]}{one_line(text)}{marks[1]}"
