"""Keeps a user's text from becoming a formula in a spreadsheet."""

import re

_NUMBER = re.compile(r"[-+]?(?:\d++(?:[.,]\d++)*+\.?|\.\d++)(?:[eE][-+]?\d++)?%?")
# Spreadsheets skip leading white space, and some read the full-width signs too.
_FORMULA = re.compile(r"[\t\r]|[\s\ufeff]*+[-=+@＝＋－＠]")


def as_text(cell: str) -> str:
    """The cell, after an apostrophe if a spreadsheet would otherwise evaluate it."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell.strip(" ")) else cell
