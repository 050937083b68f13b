"""A style's corrections: the same sentence gets their wording, and the same phrase follows it.

A sentence with none of their phrases is not touched, and neither is its prompt.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from skgtool.corpus.records import clean, straightened
from skgtool.styles.forms import role_at, with_article
from skgtool.styles.glossary import Found, Glossary, fixed_spans, is_free, replaced
from skgtool.styles.phrases import Cut, Swap, changed_phrases, rules_in
from skgtool.styles.record import Pair
from skgtool.styles.terms import Term
from skgtool.text.negation import negations
from skgtool.text.searching import spans_of
from skgtool.text.sentences import sentence_ranges
from skgtool.text.tokens import bare_words

_SHOWN = 2  # corrections in one prompt
_WORDS_LEFT = 3
# After a lead-in, these show that it was the sentence's own verb: "I think about it".
_GOES_ON = re.compile(r"(?i)(?:about|of|to|for|with|so|and|or|but)\b")


class Corrections:
    def __init__(self, pairs: Sequence[Pair]) -> None:
        """The oldest first. A later one overrules an earlier."""
        latest = {_key(old): (old, new) for pair in pairs for old, new in _with_parts(pair)}
        order = {pair: at for at, whole in enumerate(pairs) for pair in _with_parts(whole)}
        self._pairs = sorted(latest.values(), key=order.__getitem__)
        self._by_source = {key: new for key, (_, new) in latest.items()}
        self.most_sentences = max((len(_sentences(old)) for old, _ in pairs), default=0)

    def wording_of(self, source: str) -> str | None:
        return self._by_source.get(_key(source))

    def applied(self, text: str, kept: Sequence[str]) -> tuple[str, list[Term]]:
        """Apply the corrections' phrase rules. Returns the text and the swaps that were made."""
        for cut in (rule for rule in self.rules if isinstance(rule, Cut)):
            text = _without(cut, text, kept)
        places = self._places(text, kept)
        return replaced(text, places), list(dict.fromkeys(place.term for place in places))

    def restored(self, output: str, terms: Collection[Term], kept: Sequence[str]) -> str:
        """Apply these swaps again, where a draft undid one."""
        places = self._places(output, kept) if terms else []
        return replaced(output, [place for place in places if place.term in terms])

    def like(self, text: str) -> list[Pair]:
        """The latest corrections that changed a phrase which this text has."""
        found = (pair for pair, own in self._phrases if any(spans_of(each, text) for each in own))
        return list(found)[-_SHOWN:]

    @cached_property
    def rules(self) -> list[Swap | Cut]:
        """The swaps and cuts that the corrections imply.

        A later one that keeps a phrase cancels it.
        """
        rules: dict[str, Swap | Cut] = {}
        for old, new in self._pairs:
            rules = {
                phrase: rule
                for phrase, rule in rules.items()
                if not (phrase in old.lower() and spans_of(phrase, old) and spans_of(phrase, new))
            }
            for rule in rules_in(old, new):
                phrase = rule.term.key if isinstance(rule, Swap) else rule.phrase.rstrip(",")
                rules.pop(phrase, None)
                rules[phrase] = rule
        return list(rules.values())

    @cached_property
    def swaps(self) -> Glossary:
        return Glossary(rule.term for rule in self.rules if isinstance(rule, Swap))

    @cached_property
    def _phrases(self) -> list[tuple[Pair, list[str]]]:
        return [(pair, list(changed_phrases(*pair))) for pair in self._pairs]

    def _places(self, text: str, kept: Sequence[str]) -> list[Found]:
        """Where the swaps apply. A verb's ("table the motion") skips a noun ("the table")."""
        roles = {rule.term.key: rule.role for rule in self.rules if isinstance(rule, Swap)}
        return [
            place
            for place in self.swaps.find(text, kept)
            if not place.is_right
            if {roles[place.term.key], role_at(text[: place.start], text[place.end :])}
            != {"noun", "verb"}
        ]


def _key(text: str) -> str:
    return straightened(clean(text))


def _sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_ranges(text)]


def _with_parts(pair: Pair) -> Iterator[Pair]:
    """Yield the correction, and also each of its sentence pairs if the sentences align."""
    olds, news = map(_sentences, pair)
    if len(olds) == len(news) > 1:
        parts = list(zip(olds, news, strict=True))
        if all(set(bare_words(old)) & set(bare_words(new)) for old, new in parts):
            yield from parts
    yield pair


def _without(cut: Cut, text: str, kept: Sequence[str]) -> str:
    phrase = re.escape(cut.phrase).replace("'", "['’]")
    inside = rf"|, {phrase}(?:,|(?=[.!?]))|(?<=\w ){phrase} (?=\w)" if cut.anywhere else ""
    for found in reversed(list(re.finditer(rf"^{phrase},? (?=\w){inside}", text, re.I))):
        before, rest = text[: found.start()], text[found.end() :]
        is_needed = len(bare_words(before + rest)) < _WORDS_LEFT or negations(before[-12:])
        if is_needed or not (before or cut.anywhere or "," in found[0] or not _GOES_ON.match(rest)):
            continue
        if is_free(*found.span(), fixed_spans(text, kept)):
            takes_capital = not before and text[0].isupper() and rest.split()[0].islower()
            is_literal = not is_free(0, 1, fixed_spans(rest, kept))
            rest = rest[0].upper() + rest[1:] if takes_capital and not is_literal else rest
            text = with_article(before, rest)
    return text
