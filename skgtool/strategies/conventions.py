"""The capitals, apostrophes and closing mark that a style expects of a rewrite."""

import re
from collections.abc import Sequence

from skgtool.strategies.guards import asks
from skgtool.text.early_modern import agreed
from skgtool.text.natural import capitalised, with_apostrophes
from skgtool.text.protected import literal_spans, with_terms_of
from skgtool.text.tokens import bare_words

_REQUEST = re.compile(r"^((?:(?:Could|Would|Can) you|May I) [^.!?;:]*\w)\.$")


def finished(text: str, style: str, source: str = "", terms: Sequence[str] = ()) -> str:
    """Apply the style's capitals, apostrophes and closing mark.

    Terms keep the source's spelling.
    """
    text = capitalised(text if style == "informal" else with_apostrophes(text, terms))
    if style.startswith("shakespear"):
        text = agreed(text)
    elif style == "formal" and _needs_a_closing_mark(text):
        text += "?" if asks(text) else "."
    if style in ("formal", "polite"):
        text = _REQUEST.sub(r"\1?", text)
    return with_terms_of(source, text, terms)


def is_label(text: str) -> bool:
    """Whether the text is a short heading or a table's cell, which needs no closing mark."""
    return text[:1].isupper() and len(bare_words(text)) < 3


def _needs_a_closing_mark(text: str) -> bool:
    ends_in_a_literal = any(s.end == len(text) and s.kind != "number" for s in literal_spans(text))
    return text[-1:].isalnum() and not (is_label(text) or ends_in_a_literal)
