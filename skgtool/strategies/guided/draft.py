"""A sentence on its way through `guided`, with every candidate that it has gathered."""

from dataclasses import dataclass, field

from skgtool.strategies.base import Item
from skgtool.strategies.guards import NOT_ENGLISH, left_alone
from skgtool.strategies.results import Alternative, Demonstration, SentenceRewrite
from skgtool.strategies.verifier import chance
from skgtool.text.language import is_english

SOURCE = "source"
PLAINLY_OUT_OF_STYLE = 0.3


@dataclass
class Candidate:
    text: str
    origin: str  # source, edit, model or trained
    trust: float = 0.0  # what its proposer's record is worth, in points of the score
    fault: str | None = None
    steered: bool = False  # the model was kept from its own choice of words
    style: float = 0.5
    markers: dict[str, float] = field(default_factory=dict)  # the old style's words in it
    clauses_left: int = 0  # of an opinion that was to be turned around
    insults: list[str] = field(default_factory=list)
    drift: float = 0.0
    clumsiness: float = 0.0
    surprise: float = 0.0  # to the trained model, if there is one
    score: float | None = None  # None until it is ranked


class Draft:
    def __init__(self, at: int, item: Item) -> None:
        self.at = at
        self.item = item
        self.is_english = is_english(item.text)
        self.text = item.tidy_text
        self.source = Candidate(self.text, SOURCE)
        self.candidates = {self.text: self.source}
        self.prompts: list[str] = []
        self.demonstrations: list[Demonstration] = []
        self.asked = 0  # times that the language model was asked

    def offer(self, text: str, origin: str, trust: float, fault: str | None = None) -> None:
        """A text that two proposers agree on is trusted a little more than either's."""
        known = self.candidates.get(text)
        if known is None:
            self.candidates[text] = Candidate(text, origin, trust, fault)
        elif not fault:
            seconded = known.origin != origin
            if known is not self.source and (origin == "model" or known.origin == "edit"):
                known.origin, known.clumsiness = origin, 0.0
            known.trust = max(known.trust, trust) + 0.1 * seconded
            known.score = None

    def ranked(self) -> list[Candidate]:
        safe = [each for each in self.candidates.values() if not each.fault]
        return sorted(safe, key=lambda each: -(each.score or 0))

    @property
    def best(self) -> Candidate:
        return self.ranked()[0]

    def result(self, alternatives: int) -> SentenceRewrite:
        best, *others = self.ranked()
        changed = best is not self.source
        runners_up = [
            Alternative(each.text, round(chance(each.score or 0), 3), each.origin)
            for each in others
            if each is not self.source
        ]
        return SentenceRewrite(
            source=self.item.text,
            output=best.text if changed else self.item.text,
            prompts=tuple(self.prompts),
            demonstrations=tuple(dict.fromkeys(self.demonstrations)),
            warnings=(() if changed else self._why_unchanged()) + _what_still_offends(best),
            alternatives=tuple(runners_up[:alternatives]),
            origin=best.origin if changed else "",
        )

    def _why_unchanged(self) -> tuple[str, ...]:
        if not self.is_english:
            return (NOT_ENGLISH,)
        faults = [each.fault for each in self.candidates.values() if each.fault]
        if faults and not self.source.trust and self.source.style < 0.6:
            return (left_alone(f"no rewrite was safe; one {faults[-1]}"),)
        if self.source.style < PLAINLY_OUT_OF_STYLE:
            return (left_alone("no rewrite was better"),)
        return ()


def _what_still_offends(best: Candidate) -> tuple[str, ...]:
    return (f"May still offend: {', '.join(best.insults)}.",) if best.insults else ()
