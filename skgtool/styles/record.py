"""A style as it is stored, and what it is together with those that it extends."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from skgtool.corpus.plain import is_text
from skgtool.corpus.records import style_name
from skgtool.errors import SkgError
from skgtool.styles.terms import Term
from skgtool.text.limits import check_sentence

Pair = tuple[str, str]  # a source and its rewrite
ORDINARY = "ordinary"  # the other side of the graph that is built for a style
MAY_CHANGE = ("wording", "meaning")
SPELLINGS = ("british", "american")
TEXTS = ("description", "may_drop", "may_change", "spelling", "extends", "graph")
PAIRS = ("examples", "corrections", "pairs")


@dataclass(frozen=True)
class Style:
    name: str
    description: str = ""
    may_drop: str = ""  # in words, for the model
    may_change: str = ""  # "meaning" does without the checker; empty leaves it to the examples
    spelling: str = ""  # empty follows the source
    extends: str = ""
    graph: str = ""  # one that was built apart, where several have the style
    glossary: tuple[Term, ...] = ()
    examples: tuple[Pair, ...] = ()  # pinned: in every prompt
    corrections: tuple[Pair, ...] = ()  # the oldest first
    pairs: tuple[Pair, ...] = ()  # these and the samples are its own graph's corpus
    samples: tuple[str, ...] = ()  # sentences in the style

    def __post_init__(self) -> None:
        for field in ("name", "extends", "may_change", "spelling"):
            object.__setattr__(self, field, style_name(getattr(self, field)))
        if not self.name:
            raise SkgError("A style needs a name.")
        for field, choices in (("may_change", MAY_CHANGE), ("spelling", SPELLINGS)):
            if (value := getattr(self, field)) not in ("", *choices):
                raise SkgError(f"{field} cannot be {value!r}.", f"Pick {' or '.join(choices)}.")
        if self.graph and self.has_corpus:
            raise SkgError("A style with pairs or samples has its own graph, and names no other.")
        sentences = [*self.samples, *(t for f in PAIRS for pair in getattr(self, f) for t in pair)]
        if not all(map(str.strip, sentences)):
            raise SkgError("A source, a rewrite or a sample is empty.")
        terms = (term.avoid + term.use for term in self.glossary)
        for text in (self.name, *(getattr(self, field) for field in TEXTS), *sentences, *terms):
            check_sentence(text, "A text of the style")
            if not is_text(text):
                raise SkgError(f"{text!a} has a character that is not text.")

    @property
    def has_corpus(self) -> bool:
        return bool(self.pairs or self.samples)

    @property
    def aim(self) -> str:
        """What the model is told."""
        dropping = self.may_drop and f"it may leave out {self.may_drop}"
        return "; ".join(filter(None, (self.description.strip().rstrip("."), dropping)))

    @property
    def needs_a_prompt(self) -> bool:
        """Whether it has a description or examples, for which a starter's prompt has no room."""
        return bool(self.aim or self.examples)

    def digest(self) -> str:
        return hashlib.sha256(ascii(self).encode()).hexdigest()


def combined(layers: Sequence[Style]) -> Style:
    """Merge a style with those that it extends.

    Lists and descriptions add up; else the first wins.
    """
    under = layers[::-1]
    corpus = next((each for each in layers if each.has_corpus), layers[0])
    return Style(
        layers[0].name,
        description="; ".join(e.description.strip().rstrip(".") for e in under if e.description),
        may_drop=", and ".join(each.may_drop for each in under if each.may_drop),
        may_change=next((each.may_change for each in layers if each.may_change), ""),
        spelling=next((each.spelling for each in layers if each.spelling), ""),
        extends=layers[0].extends,
        glossary=tuple(term for each in under for term in each.glossary),
        examples=tuple(dict(pair for each in under for pair in each.examples).items()),
        corrections=tuple(pair for each in under for pair in each.corrections),
        pairs=corpus.pairs,
        samples=corpus.samples,
    )
