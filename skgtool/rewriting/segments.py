"""The units of the default strategy: sentences, the passages they are drafted in, and segments."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from skgtool.rewriting.checker import Verdict
from skgtool.strategies.base import Item
from skgtool.strategies.results import Demonstration
from skgtool.styles.wording import Required
from skgtool.text.language import is_english
from skgtool.text.quotations import quoted_words
from skgtool.text.sentences import sentence_ranges

_PASSAGE_WORDS = 70  # a little over the longest messages that the adapter was trained on


@dataclass(frozen=True)
class Sentence:
    item: int  # an item may be a whole message, such as a table's row
    text: str
    markup: tuple[str, ...]
    required: tuple[Required, ...] = ()


@dataclass
class Candidate:
    text: str
    origin: str  # edit, model or trained; empty for the source
    fault: str | None = None  # of an exact guard, which rules it out
    steered: tuple[str, ...] = ()
    verdict: Verdict | None = None


@dataclass
class Segment:
    """What is checked and chosen as one: a sentence, or several that a draft merged."""

    sentences: Sequence[Sentence]
    may_go: bool = False  # others of its paragraph remain if it is left out
    candidates: dict[str, Candidate] = field(default_factory=dict)
    prompts: list[str] = field(default_factory=list)
    demonstrations: list[Demonstration] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    @property
    def markup(self) -> tuple[str, ...]:
        return tuple(mark for sentence in self.sentences for mark in sentence.markup)

    @property
    def required(self) -> tuple[Required, ...]:
        return tuple(term for sentence in self.sentences for term in sentence.required)

    @property
    def quotations(self) -> tuple[str, ...]:
        """The quoted phrases that a draft must keep. A single word may be in scare quotes."""
        return tuple(words for words in quoted_words(self.text) if " " in words)


def passages_of(items: Sequence[Item], *, whole_paragraphs: bool) -> Iterator[list[Sentence]]:
    """Sentences that are drafted together. Markup cannot move, so a sentence with any is alone."""
    passage: list[Sentence] = []
    for sentence in _english_sentences(items):
        if passage:
            last = passage[-1]
            paragraph = items[last.item].paragraph
            follows = last.item == sentence.item or (
                paragraph is not None
                and (paragraph, last.item + 1) == (items[sentence.item].paragraph, sentence.item)
            )
            fits = sum(len(each.text.split()) for each in (*passage, sentence)) <= _PASSAGE_WORDS
            if not (whole_paragraphs and follows and fits) or last.markup or sentence.markup:
                yield passage
                passage = []
        passage.append(sentence)
    if passage:
        yield passage


def _english_sentences(items: Sequence[Item]) -> Iterator[Sentence]:
    for at, item in enumerate(items):
        if is_english(item.text):
            text = item.tidy_text
            ranges = [] if item.protected else list(sentence_ranges(text))
            if "".join(text.split()) != "".join("".join(text[a:b].split()) for a, b in ranges):
                ranges = [(0, len(text))]  # the splitter leaves out what is not prose
            for start, end in ranges:
                yield Sentence(at, text[start:end], item.protected, item.required)
