"""Words inside quotation marks, which are someone else's."""

import re

from skgtool.text.limits import LONGEST_PART

_ELISION = r"(?i:em|til|till|tis|twas|cause|cos|bout|n|\d\d)s?\b"
_INNER = f"{{1,{LONGEST_PART}}}"
_QUOTATION = re.compile(
    rf'“([^“”"]{_INNER}+)[”"]|«([^«»]{_INNER}+)»|„([^„“”]{_INNER}+)[“”]'
    rf'|(?<![\w"=])"(?![\s,;:)])([^"“”]{_INNER}+)(?<!\s)["”](?!\w)'
    rf"|(?<![^\s(\[—:])['‘](?!\s|{_ELISION})((?:[^'‘’]|(?<=\w)['’](?=\w)){_INNER}+)(?<!\s)['’](?!\w)"
)
_CLOSING_MARKS = ".,;:!?"


def quoted_ranges(text: str) -> list[tuple[int, int]]:
    """Each quotation, with its marks."""
    return [found.span() for found in _QUOTATION.finditer(text)]


def quoted_words(text: str) -> list[str]:
    """The words of each quotation. Styles differ on which side of its mark a full stop goes."""
    return [text[start:end] for start, end in _word_ranges(text)]


def lost_quotations(source: str, output: str) -> list[str]:
    return [
        words
        for words in quoted_words(source)
        if not re.search(rf"(?<!\w){re.escape(words)}(?!\w)", output)
    ]


def with_quotations_of(source: str, output: str) -> str:
    """Put the source's words back into the output's quotation marks, if they pair off."""
    own, places = quoted_words(source), _word_ranges(output)
    if len(own) == len(places) and sorted(own) != sorted(quoted_words(output)):
        for (start, end), words in reversed(list(zip(places, own, strict=True))):
            output = output[:start] + words + output[end:]
    return output


def _word_ranges(text: str) -> list[tuple[int, int]]:
    inner = ((start + 1, text[start + 1 : end - 1]) for start, end in quoted_ranges(text))
    ranges = ((start, start + len(words.rstrip(_CLOSING_MARKS))) for start, words in inner)
    return [(start, end) for start, end in ranges if start < end]
